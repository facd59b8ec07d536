"""Which senses of the seed words are meant: the seeds disambiguate each other."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from numbers import Real
from typing import cast

import numpy as np

from sensewalk.core import Floats, InputError
from sensewalk.encoders.words import word_list, word_vectors
from sensewalk.graphs.network import Network
from sensewalk.graphs.weighted import topical_graph
from sensewalk.lang.language import plain
from sensewalk.lexicons.corpus import Corpus
from sensewalk.lexicons.vocabulary import nearest_synsets
from sensewalk.senses.ukb_methods import Questions, UkbMethods
from sensewalk.walk.rows import SparseRows, incidence
from sensewalk.wordnet import Relation, WordNet, ids

type SeedWords = str | Iterable[str] | Mapping[str, float]

_WORTH_TAKING = 0.15  # Of the best sense's score.
_IN_BRANCH = 3  # Times the lift from the other seeds.
_UPWARD = (Relation.HYPERNYM, Relation.INSTANCE_HYPERNYM, Relation.HOLONYM, Relation.TOPIC)
_STAND_INS, _SHARPNESS = 6, 10

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class SeedSense:
    """A sense taken for a seed word. `role` is "for", "against", "and" or "exclude"."""

    role: str
    word: str
    number: int
    synset: str
    name: str
    weight: float


def weighted(seeds: SeedWords) -> dict[str, float]:
    listed = [seeds] if isinstance(seeds, str) else list(seeds)
    pairs = list(seeds.items()) if isinstance(seeds, Mapping) else [(word, 1.0) for word in listed]
    if not all(isinstance(word, str) and isinstance(one, Real) and isfinite(one) for word, one in pairs):
        raise InputError("Each seed must be a string, and its weight a finite number.")
    return dict(pairs)


def seed_vector(seeds: list[SeedSense], size: int) -> Floats:
    return np.bincount([seed.number for seed in seeds], [seed.weight for seed in seeds], size)


def new_word_vector(word: str, corpus: Corpus | None) -> Floats | None:
    """For a word that the wordnet lacks, if the corpus or the frequency list has it."""
    if corpus is not None and plain(word) in corpus:
        return cast(Floats, corpus.vectors([plain(word)])[0])
    return cast(Floats, word_vectors([word])[0]) if word.isalpha() and word_list().is_whole(word) else None


def _known(
    wordnet: WordNet, words: Mapping[str, float], corpus: Corpus | None
) -> Iterator[tuple[str, float, dict[int, float]]]:
    """Each word, its weight, and its synsets' counts.

    A word that WordNet lacks stands for the synsets nearest to its vector, and such a phrase for its words.
    """
    lexicon = wordnet.lexicon
    for word, weight in ((word, abs(weight)) for word, weight in words.items() if weight):
        words_of_phrase = word.replace("_", " ").replace("-", " ").split()
        parts = [part for part in words_of_phrase if part.lower() not in lexicon.language.function_words]
        if ids.is_id(word):
            yield word, weight, {ids.resolve(wordnet, word): 1.0}
        elif senses := ids.word_senses(wordnet, word):
            yield word, weight, {int(lexicon.sense_synsets[at]): float(lexicon.sense_counts[at]) + 1 for at in senses}
        elif parts and wordnet.is_english and (vector := new_word_vector(word, corpus)) is not None and vector.any():
            synsets, cosines = nearest_synsets(wordnet, vector, _STAND_INS)
            yield word, weight, dict(zip(synsets.tolist(), np.exp(_SHARPNESS * cosines).tolist(), strict=True))
        elif parts and parts != [word]:
            log.warning("%s lacks %r, so it is split into %s.", wordnet.title, word, ", ".join(parts))
            yield from _known(wordnet, dict.fromkeys(parts, weight / len(parts)), corpus)
        else:
            raise ids.unknown_word(wordnet, word)


def _wholes(wordnet: WordNet, seeds: Iterable[SeedSense]) -> list[int]:
    """All that these senses are kinds, parts or topics of."""
    found, waiting = set[int](), [seed.number for seed in seeds]
    while waiting:
        above = {target for kind, target in wordnet.pointers(waiting.pop()) if kind in _UPWARD} - found
        found |= above
        waiting += above
    return list(found)


def choose_senses(
    network: Network,
    role: str,
    words: Mapping[str, float],
    corpus: Corpus | None,
    threads: int | None,
    excluded: Sequence[SeedSense] = (),
    avoided: Floats | None = None,
) -> list[SeedSense]:
    """A sense counts by how common it is and by how well the walk from the other seeds reaches it.

    `avoided` is the lift of the `excluded` senses. A sense in their branch is taken only if its word has no other.
    One that holds the branch is not in it: whoever takes dogs out of "animal" means the creature.
    """
    wordnet, topical = network.wordnet, topical_graph(network)
    seeds = list(_known(wordnet, words, corpus))
    rows = [(np.array(list(counts)), np.array(list(counts.values()))) for *_, counts in seeds]
    priors = SparseRows.stack(rows, len(wordnet))
    priors = priors.divided(priors.sums())
    synsets, support = priors.indices, np.ones(len(priors.data))
    if 1 < len(seeds) < len(synsets):
        items = np.repeat(np.arange(len(seeds)), priors.sizes)
        methods = UkbMethods(topical.graph, priors, incidence([range(len(seeds))])[0], tol=3e-2, threads=threads)
        support = methods.word_to_word(Questions(0 * items, items, synsets)) * topical.lift[synsets] + 1e-3
    scores = priors.data * support
    if avoided is not None:
        is_near = avoided[synsets] > _IN_BRANCH * support.clip(1)
        scores[is_near & ~np.isin(synsets, _wholes(wordnet, excluded))] *= 1e-9
    taken = []
    for (word, weight, _), start, stop in zip(seeds, priors.indptr, priors.indptr[1:], strict=False):
        ranked = start + np.argsort(-scores[start:stop], kind="stable")
        kept = ranked[scores[ranked] >= _WORTH_TAKING * scores[start:stop].max()]
        for synset, share in zip(synsets[kept].tolist(), (scores[kept] / scores[kept].sum()).tolist(), strict=True):
            taken.append(SeedSense(role, word, synset, wordnet.ids[synset], wordnet.names[synset], weight * share))
    return taken
