"""Which senses of the seed words are meant: the seeds disambiguate each other."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from math import isfinite
from numbers import Real
from typing import TypeAlias

import numpy as np

from sensewalk.core import Floats, InputError
from sensewalk.graphs.network import Network
from sensewalk.graphs.weighted import LiftedGraph
from sensewalk.senses.ukb_methods import Questions, UkbMethods
from sensewalk.walk.rows import SparseRows, incidence
from sensewalk.wordnet import WordNet, ids

SeedWords: TypeAlias = str | Iterable[str] | Mapping[str, float]

_WORTH_TAKING = 0.15  # Of the best sense's score.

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
    weights = (
        dict(seeds) if isinstance(seeds, Mapping) else dict.fromkeys([seeds] if isinstance(seeds, str) else seeds, 1.0)
    )
    if not all(isinstance(word, str) and isinstance(one, Real) and isfinite(one) for word, one in weights.items()):
        raise InputError("Each seed must be a string, and its weight a finite number.")
    return weights


def seed_vector(seeds: list[SeedSense], size: int) -> Floats:
    return np.bincount([seed.number for seed in seeds], [seed.weight for seed in seeds], size)


def _known(wordnet: WordNet, words: Mapping[str, float]) -> Iterator[tuple[str, float, dict[int, float]]]:
    """Each word, its weight, and its synsets' counts. A phrase that WordNet lacks stands for its words."""
    for word, weight in words.items():
        words_of_phrase = word.replace("_", " ").replace("-", " ").split()
        parts = [part for part in words_of_phrase if part.lower() not in wordnet.lexicon.language.function_words]
        if not ids.is_id(word) and (senses := ids.word_senses(wordnet, word)):
            synsets, counts = (
                wordnet.lexicon.sense_synsets[senses].tolist(),
                (wordnet.lexicon.sense_counts[senses] + 1.0).tolist(),
            )
            yield word, weight, dict(zip(synsets, counts, strict=True))
        elif ids.is_id(word):
            yield word, weight, {ids.resolve(wordnet, word): 1.0}
        elif parts and parts != [word]:
            log.warning("%s lacks %r, so it is split into %s.", wordnet.title, word, ", ".join(parts))
            yield from _known(wordnet, dict.fromkeys(parts, weight / len(parts)))
        else:
            raise ids.unknown_word(wordnet, word)


def choose_senses(
    network: Network,
    topical: LiftedGraph,
    roles: Mapping[str, Mapping[str, float]],
    threads: int | None,
    avoided: Floats | None = None,
) -> list[SeedSense]:
    """A sense counts by how common it is and by how well the walk from the other seeds reaches it.

    `avoided` is the lift of a branch to stay out of.
    """
    wordnet = network.wordnet
    seeds = [
        (role, *known)
        for role, words in roles.items()
        for known in _known(wordnet, {word: abs(weight) for word, weight in words.items() if weight})
    ]
    priors = SparseRows.stack(
        [(np.array(list(counts)), np.array(list(counts.values()))) for *_, counts in seeds], len(wordnet)
    )
    scores, synsets = priors.data.copy(), priors.indices.copy()
    if 1 < len(seeds) < len(scores):
        items = np.repeat(np.arange(len(seeds)), priors.sizes)
        methods = UkbMethods(topical.graph, priors, incidence([range(len(seeds))])[0], tol=3e-2, threads=threads)
        scores *= methods.word_to_word(Questions(0 * items, items, synsets)) * topical.lift[synsets] + 1e-3
    if avoided is not None:
        scores /= (1 + avoided[synsets]) ** 2
    taken = []
    for (role, word, weight, _), start, stop in zip(seeds, priors.indptr, priors.indptr[1:], strict=False):
        kept = [
            at
            for at in start + np.argsort(-scores[start:stop], kind="stable")
            if scores[at] >= _WORTH_TAKING * scores[start:stop].max()
        ]
        for synset, share in zip(synsets[kept].tolist(), (scores[kept] / scores[kept].sum()).tolist(), strict=True):
            taken.append(SeedSense(role, word, synset, wordnet.ids[synset], wordnet.names[synset], weight * share))
    return taken
