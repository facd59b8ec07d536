"""Ranking senses by any property, from a few words that have it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from sensewalk.arrays import Array, Floats, Integers
from sensewalk.errors import InputError
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.graphs.weighted import LiftedGraph, topical_graph
from sensewalk.ranking import words as word_level
from sensewalk.ranking.export import LexiconFormat, write_lexicon
from sensewalk.ranking.paths import PathFinder, SeedPath
from sensewalk.ranking.seed_senses import SeedSense, SeedWords, choose_senses, weighted
from sensewalk.ranking.seeds import Sides
from sensewalk.streams import batches
from sensewalk.text.reader import Reader
from sensewalk.walk.inputs import checked_alpha, checked_count
from sensewalk.walk.selection import largest
from sensewalk.walk.system import row_normalised
from sensewalk.wordnet.notation import POS_OF_LETTER

ALPHA = 0.95
_FEEDBACK_SHARE = 1 / 120  # Of all synsets: about a thousand in WordNet.
_PROMINENCE = 0.2  # Dividing by degree alone would put the most obscure leaves first.
_POS_NAMES = {"noun": "n", "verb": "v", "adj": "a", "adjective": "a", "adv": "r", "adverb": "r"}


@dataclass(frozen=True, slots=True)
class RankedSynset:
    synset: str
    name: str
    lemmas: tuple[str, ...]
    gloss: str
    score: float
    paths: tuple[SeedPath, ...] = ()


class Ranker:
    """Ranks senses by the property that some seeds share.

    >>> [one.name for one in Ranker()(["violin", "cello", "flute"]).senses(3)]  # doctest: +SKIP
    ['cello.n.01', 'violin.n.01', 'flute.n.01']
    """

    def __init__(self, *, wordnet: NetworkSource = None, alpha: float = ALPHA, threads: int | None = None) -> None:
        self.network = open_network(wordnet)
        self.alpha, self._threads = checked_alpha(alpha), threads
        self.topical: LiftedGraph = topical_graph(self.network)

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
        taken = choose_senses(self.network, self.topical, {"for": favoured, "against": opposed}, self._threads)
        for role, words in (("and", also), ("exclude", exclude)):
            taken += choose_senses(self.network, self.topical, {role: weighted(words)}, self._threads)
        roles = list(dict.fromkeys(one.role for one in taken))
        vectors = np.zeros((len(roles), len(self.network.wordnet)))
        for one in taken:
            vectors[roles.index(one.role), one.number] += one.weight
        lifts = dict(zip(roles, self._lifts(vectors), strict=True))
        lift = (
            np.sqrt(lifts["for"] * lifts["and"]) * _balance(lifts["for"], lifts["and"])
            if "and" in lifts
            else lifts["for"]
        )
        if "exclude" in lifts:
            lift = lift * _share(lifts["for"], lifts["exclude"]) ** 4
        scores = np.log1p(lift) - np.log1p(lifts.get("against", 0))
        signature = self.network.signature(
            alpha=self.alpha, seeds=",".join(f"{one.role}={one.synset}" for one in taken[:50])
        )
        return Ranking(self, scores / (abs(scores).max() or 1), tuple(taken), signature)

    def pipe(self, seed_lists: Iterable[SeedWords]) -> Iterator["Ranking"]:
        return (self(seeds) for (seeds,) in batches(seed_lists, 1))

    def _lifts(self, seeds: Floats) -> Floats:
        """A second walk, from the first one's best synsets, reaches the parts of a field far from the seeds."""
        graph, lift = self.topical
        first = graph.pagerank(seeds, self.alpha, 1e-2, self._threads, scale=lift).scores
        wider = np.zeros_like(seeds)
        for row, scores in zip(wider, first, strict=True):
            best, values = largest(scores, int(_FEEDBACK_SHARE * len(graph)) + 1)
            row[best] = values**0.3 / np.sqrt(lift[best])
        lifts: Floats = np.sqrt(
            first * graph.pagerank(wider, self.alpha, 1e-2, self._threads, scale=lift).scores, dtype=float
        )
        return lifts * (lift / len(lift)) ** -_PROMINENCE


def _share(own: Floats, other: Floats) -> Floats:
    return cast(Floats, own / np.maximum(own + other, 1e-300))


def _balance(first: Floats, second: Floats) -> Floats:
    """1 where both properties are equally strong, so that a great deal of one cannot make up for the other."""
    balance: Floats = 4 * _share(first, second) * _share(second, first)
    return balance


@dataclass(frozen=True, eq=False)
class Ranking:
    """`scores`, by synset, go up to 1 and, with an opposite pole, down to -1. `seeds` are the senses taken."""

    ranker: Ranker
    scores: Floats
    seeds: tuple[SeedSense, ...]
    signature: str

    @property
    def is_two_sided(self) -> bool:
        return any(seed.role == "against" for seed in self.seeds)

    def order(self, top: int | None = None, pos: Iterable[str] = ()) -> Integers:
        return _order(self.scores, _has_pos(self.ranker.network.wordnet.pos, pos), top)

    def senses(self, top: int | None = None, pos: Iterable[str] = (), explain: bool = False) -> Iterator[RankedSynset]:
        """Highest first: the `top` ones, or all. `pos` lists letters or names of parts of speech."""
        return self.describe(self.order(top, pos).tolist(), explain)

    def describe(self, synsets: Iterable[int], explain: bool = False) -> Iterator[RankedSynset]:
        wordnet = self.ranker.network.wordnet
        for synset in synsets:
            paths = self._finders[int(self.scores[synset] < 0)](synset) if explain else ()
            yield RankedSynset(
                wordnet.ids[synset],
                wordnet.name(synset),
                wordnet.words(synset),
                wordnet.glosses[synset],
                float(self.scores[synset]),
                paths,
            )

    def words(self, top: int | None = None, pos: Iterable[str] = ()) -> Iterator[word_level.RankedWord]:
        """A word's score is the mean of its senses', weighted by their counts."""
        return word_level.ranked_words(
            self.ranker.network.wordnet, self._entries(self._entry_scores, top, pos), self._entry_scores
        )

    def in_corpus(
        self, texts: Iterable[str], top: int | None = None, pos: Iterable[str] = ()
    ) -> list[word_level.CorpusWord]:
        """The word forms that occur in `texts`, with their counts and an example each."""
        words = word_level.corpus_words(Reader(self.ranker.network.wordnet), texts, self._entry_scores)
        kept = _has_pos(np.array([POS_OF_LETTER[word.pos] for word in words], int), pos)
        return [words[at] for at in _order(np.array([word.score for word in words]), kept, top)]

    def save(
        self, path: FilePath | None, format: LexiconFormat, top: int | None = None, pos: Sequence[str] = ()
    ) -> None:
        """The `top` senses or, in the word-level formats, words; from each pole if there are two."""
        poles = (1, -1) if self.is_two_sided else (1,)
        wordnet = self.ranker.network.wordnet
        synsets = np.unique(
            np.concatenate([_order(pole * self.scores, _has_pos(wordnet.pos, pos), top) for pole in poles])
        )
        entries = np.concatenate([self._entries(pole * self._entry_scores, top, pos) for pole in poles])
        first_words = [
            next(seed.word for seed in self.seeds if seed.role == role) for role in ("for", "against")[: len(poles)]
        ]
        names = ["_".join(word.split()) for word in first_words]
        write_lexicon(
            path,
            format,
            wordnet,
            Sides.of_signed(self.scores),
            synsets,
            names,
            float(abs(self._entry_scores[entries]).min(initial=1)),
            self.signature,
            entries,
        )

    @cached_property
    def _entry_scores(self) -> Floats:
        return word_level.entry_scores(self.ranker.network.wordnet, self.scores)

    def _entries(self, scores: Floats, top: int | None, pos: Iterable[str]) -> Integers:
        has_senses = np.diff(self.ranker.network.wordnet.entry_starts) > 0
        return _order(scores, has_senses & _has_pos(np.arange(len(scores)) % 4, pos), top)

    @cached_property
    def _finders(self) -> list[PathFinder]:
        graph, alpha = self.ranker.topical.graph, self.ranker.alpha
        inflow, finders = row_normalised(graph.to_scipy()).T.tocsr(), []
        for roles in (("for", "and"), ("against",))[: 1 + self.is_two_sided]:
            own = [seed for seed in self.seeds if seed.role in roles]
            seeds = np.bincount([seed.number for seed in own], [seed.weight for seed in own], len(graph))
            finders.append(
                PathFinder(
                    self.ranker.network.wordnet, inflow, seeds / seeds.sum(), graph.pagerank(seeds, alpha).scores, alpha
                )
            )
        return finders


def _has_pos(parts_of_speech: Integers, wanted: Iterable[str]) -> Array:
    names = [
        name.strip().lower() for one in ([wanted] if isinstance(wanted, str) else wanted) for name in one.split(",")
    ]
    if unknown := [name for name in names if _POS_NAMES.get(name, name) not in POS_OF_LETTER]:
        raise InputError(f"A part of speech is n, v, a or r (noun, verb, adjective, adverb), not {unknown[0]!r}.")
    return np.isin(parts_of_speech, [POS_OF_LETTER[_POS_NAMES.get(name, name)] for name in names] or range(4))


def _order(scores: Floats, eligible: Array, top: int | None) -> Integers:
    places = np.flatnonzero(eligible)
    if top is not None and checked_count(top, "top") < len(places):
        places = places[scores[places] >= np.partition(scores[places], -top)[-top]]
    return places[np.argsort(-scores[places], kind="stable")][:top]
