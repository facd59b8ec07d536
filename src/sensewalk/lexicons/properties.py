"""Ranking senses by any property, from a few words that have it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeAlias, cast

import numpy as np

from sensewalk.core import Array, Floats, InputError, Integers, checked, checked_count, checked_items, digest
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.graphs.weighted import LiftedGraph, likeness_graph, topical_graph
from sensewalk.lang.language import POS_LETTERS, POS_OF_LETTER
from sensewalk.lexicons.paths import PathFinder, SeedPath, checked_synset
from sensewalk.lexicons.seed_senses import SeedSense, SeedWords, choose_senses, seed_vector, weighted
from sensewalk.lexicons.seeds import Sides
from sensewalk.lexicons.words import CorpusWord, LexiconFormat, RankedWord, ScoredLexicon, corpus_words, entry_scores
from sensewalk.text import Reader
from sensewalk.walk.inputs import checked_alpha
from sensewalk.walk.rows import largest
from sensewalk.walk.system import row_normalised
from sensewalk.wordnet import pos_of

Pos: TypeAlias = str | Iterable[str]

ALPHA = 0.95
_FEEDBACK_SHARE = 1 / 120  # Of all synsets: about a thousand in WordNet.
_PROMINENCE = 0.2  # Dividing by degree alone would put the most obscure leaves first.
_STRONGER_SHARE = 0.15
_POS_NAMES = {"noun": "n", "verb": "v", "adj": "a", "adjective": "a", "adv": "r", "adverb": "r"}


@dataclass(frozen=True, slots=True)
class RankedSynset:
    """A synset and its score. `paths` come with `explain`."""

    synset: str
    name: str
    lemmas: tuple[str, ...]
    gloss: str
    score: float
    paths: tuple[SeedPath, ...] = ()


@checked
class Ranker:
    """Ranks senses by the property that some seeds share.

    >>> [one.word for one in Ranker()(["violin", "cello"]).words(3)]
    ['cello', 'violoncello', 'fiddle']
    """

    def __init__(self, *, wordnet: NetworkSource = None, alpha: float = ALPHA, threads: int | None = None) -> None:
        self.network = open_network(wordnet)
        self.alpha, self._threads = checked_alpha(alpha), threads
        self.topical: LiftedGraph = topical_graph(self.network)
        self._prominence = (self.topical.lift / len(self.topical.lift)) ** -_PROMINENCE

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Ranker, wordnet=self.network, alpha=self.alpha, threads=self._threads), ()

    def __call__(
        self, seeds: SeedWords, against: SeedWords = (), also: SeedWords = (), exclude: SeedWords = ()
    ) -> "Ranking":
        """Seeds are words or ids, or a mapping from those to weights, in which negative ones count against.

        `against` gives the property an opposite pole, `also` is a second property that results must have too, and
        `exclude` marks a branch to stay out of.
        """
        given = weighted(seeds)
        opposed = {**{word: -weight for word, weight in given.items() if weight < 0}, **weighted(against)}
        if not (favoured := {word: weight for word, weight in given.items() if weight > 0}):
            raise InputError("A ranking needs at least one seed with a weight above 0.")
        if both := set(favoured).intersection(opposed):
            raise InputError(f"{both.pop()!r} is a seed both for and against.")
        excluded = choose_senses(self.network, self.topical, {"exclude": weighted(exclude)}, self._threads)
        avoided = self._lift(excluded) if excluded else None
        taken = choose_senses(self.network, self.topical, {"for": favoured, "against": opposed}, self._threads, avoided)
        second = choose_senses(self.network, self.topical, {"and": weighted(also)}, self._threads, avoided)
        first, opposite = ([one for one in taken if one.role == role] for role in ("for", "against"))
        lift = self._lift_for_both(first, second) if second else self._lift(first)
        if avoided is not None:
            lift = lift * (lift / np.maximum(lift + avoided, 1e-300)) ** 4
        taken += second + excluded
        scores = np.log1p(lift) - np.log1p(self._lift(opposite) if opposite else 0)
        listed = ",".join(f"{one.role}={one.synset}*{one.weight:.3g}" for one in taken)
        label = listed if len(taken) <= 50 else digest([listed.encode()])
        signature = self.network.signature(alpha=self.alpha, seeds=label)
        return Ranking(self, scores / (abs(scores).max() or 1), tuple(taken), signature)

    def pipe(self, seed_lists: Iterable[SeedWords]) -> Iterator["Ranking"]:
        """A ranking for each set of seeds, lazily."""
        return map(self, checked_items(seed_lists))

    def _lift(self, seeds: list[SeedSense]) -> Floats:
        """A second walk, from the first one's best synsets, reaches the parts of a field far from the seeds."""
        graph, lift = self.topical
        first = graph.pagerank(seed_vector(seeds, len(graph)), self.alpha, 1e-2, 1, scale=lift).scores
        best, values = largest(first, int(_FEEDBACK_SHARE * len(graph)) + 1)
        wider = np.bincount(best, values**0.3 / np.sqrt(lift[best]), len(graph))
        second = graph.pagerank(wider, self.alpha, 1e-2, 1, scale=lift).scores
        return cast(Floats, np.sqrt(first * second, dtype=float) * self._prominence)

    def _lift_for_both(self, first: list[SeedSense], second: list[SeedSense]) -> Floats:
        """The weaker property decides. Two fields meet mostly in definitions, so gloss links count for more here."""
        graph, lift = likeness_graph(self.network)
        seeds = np.array([seed_vector(own, len(graph)) for own in (first, second)])
        logs = np.log1p(graph.pagerank(seeds, self.alpha, 1e-3, 1, scale=lift).scores, dtype=float)
        return cast(Floats, np.expm1(logs.min(axis=0) + _STRONGER_SHARE * logs.max(axis=0)))


@checked
@dataclass(frozen=True, eq=False)
class Ranking:
    """`scores`, by synset, go up to 1 and, with an opposite pole, down to -1. `seeds` are the senses taken."""

    ranker: Ranker
    scores: Floats
    seeds: tuple[SeedSense, ...]
    signature: str

    @property
    def is_two_sided(self) -> bool:
        """Whether it has an opposite pole."""
        return any(seed.role == "against" for seed in self.seeds)

    def order(self, top: int | None = None, pos: Pos = ()) -> Integers:
        """The numbers of the synsets that `senses` gives."""
        return _order(self.scores, _has_pos(self.ranker.network.wordnet.pos, pos), top)

    def senses(self, top: int | None = None, pos: Pos = (), explain: bool = False) -> Iterator[RankedSynset]:
        """Highest first: the `top` ones, or all. `pos` lists letters or names of parts of speech."""
        return self.describe(self.order(top, pos).tolist(), explain)

    def describe(self, synsets: Iterable[int], explain: bool = False) -> Iterator[RankedSynset]:
        """The results for synsets, by number."""
        wordnet = self.ranker.network.wordnet
        for synset in map(checked_synset, synsets):
            paths = self._finders[int(self.scores[synset] < 0)](synset) if explain else ()
            yield RankedSynset(*wordnet.summary(synset), float(self.scores[synset]), paths)

    def words(self, top: int | None = None, pos: Pos = ()) -> Iterator[RankedWord]:
        """A word's score is the mean of its senses', weighted by their counts."""
        lemma, scores = self.ranker.network.wordnet.lexicon.lemma, self._entry_scores
        entries = self._entries(scores, top, pos).tolist()
        return (RankedWord(lemma(at).replace("_", " "), POS_LETTERS[pos_of(at)], float(scores[at])) for at in entries)

    def in_corpus(self, texts: Iterable[str], top: int | None = None, pos: Pos = ()) -> list[CorpusWord]:
        """The word forms that occur in `texts`, with their counts and an example each."""
        words = corpus_words(Reader(self.ranker.network.wordnet), texts, self._entry_scores)
        kept = _has_pos(np.array([POS_OF_LETTER[word.pos] for word in words], int), pos)
        return [words[at] for at in _order(np.array([word.score for word in words]), kept, top)]

    def save(self, path: FilePath | None, format: LexiconFormat, top: int | None = None, pos: Pos = ()) -> None:
        """The `top` senses or, in the word-level formats, words; from each pole if there are two."""
        poles = {"for": 1, "against": -1} if self.is_two_sided else {"for": 1}
        wordnet = self.ranker.network.wordnet
        synsets = [_order(pole * self.scores, _has_pos(wordnet.pos, pos), top) for pole in poles.values()]
        entries = np.concatenate([self._entries(pole * self._entry_scores, top, pos) for pole in poles.values()])
        names = ["_".join(next(seed.word for seed in self.seeds if seed.role == role).split()) for role in poles]
        least = float(abs(self._entry_scores[entries]).min(initial=1))
        lexicon = ScoredLexicon(wordnet, Sides.of_signed(self.scores), names, self.signature)
        lexicon.write(path, format, np.unique(np.concatenate(synsets)), least, entries)

    @cached_property
    def _entry_scores(self) -> Floats:
        return entry_scores(self.ranker.network.wordnet, self.scores)

    def _entries(self, scores: Floats, top: int | None, pos: Pos) -> Integers:
        has_senses = np.diff(self.ranker.network.wordnet.lexicon.entry_starts) > 0
        return _order(scores, has_senses & _has_pos(pos_of(np.arange(len(scores))), pos), top)

    @cached_property
    def _finders(self) -> list[PathFinder]:
        wordnet, graph, alpha = self.ranker.network.wordnet, self.ranker.topical.graph, self.ranker.alpha
        inflow = row_normalised(graph.to_scipy()).T.tocsr()
        poles = (("for", "and"), ("against",))[: 1 + self.is_two_sided]
        seeds = (seed_vector([seed for seed in self.seeds if seed.role in roles], len(graph)) for roles in poles)
        return [PathFinder(wordnet, inflow, own / own.sum(), graph.pagerank(own, alpha).scores, alpha) for own in seeds]


def _has_pos(parts_of_speech: Integers, wanted: Iterable[str]) -> Array:
    listed = [wanted] if isinstance(wanted, str) else wanted
    names = [name.strip().lower() for one in listed for name in str(one).split(",")]
    if unknown := [name for name in names if _POS_NAMES.get(name, name) not in POS_OF_LETTER]:
        raise InputError(f"A part of speech is n, v, a or r (noun, verb, adjective, adverb), not {unknown[0]!r}.")
    return np.isin(parts_of_speech, [POS_OF_LETTER[_POS_NAMES.get(name, name)] for name in names] or range(4))


def _order(scores: Floats, eligible: Array, top: int | None) -> Integers:
    places = np.flatnonzero(eligible)
    if top is not None and checked_count(top, "top") < len(places):
        places = places[scores[places] >= np.partition(scores[places], -top)[-top]]
    return places[np.argsort(-scores[places], kind="stable")][:top]
