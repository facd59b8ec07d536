"""Ranking every synset by positivity and by negativity."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

import numpy as np

from sensewalk.core import Floats, InputError, Integers, Job, Results, checked, checked_count, digest
from sensewalk.formats.lexicons.entries import POLAR
from sensewalk.formats.tables.records import plain
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import Flow, Network, NetworkSource, open_network
from sensewalk.lexicons import seeds as sources
from sensewalk.lexicons import walks
from sensewalk.lexicons.export import LexiconFormat, entry_scores, form_scores, write_forms, write_senses
from sensewalk.lexicons.paths import PathFinder, SeedPath, checked_number
from sensewalk.lexicons.seeds import NEGATIVE_PARADIGM, POSITIVE_PARADIGM, Sides, committee_prior
from sensewalk.lexicons.vocabulary import vocabulary_of
from sensewalk.text import CHARACTERS_AT_ONCE, Status, text_size
from sensewalk.walk.inputs import checked_alpha
from sensewalk.walk.system import row_normalised
from sensewalk.wordnet import WordNet, ids, lemma_of
from sensewalk.wordnet.languages import LanguageSource

Method = Literal["signed", "pagerank"]

ALPHA = 0.85
_SIGNS = {"positive": 1, "negative": -1}
NAMED_SEEDS = ("vader", "paradigm", "e1", "e2", "e3", "e4")


@dataclass(frozen=True, slots=True)
class SensePolarity:
    """A sense and its two scores. `paths` come with `explain`."""

    synset: str
    name: str
    lemmas: tuple[str, ...]
    gloss: str
    positivity: float
    negativity: float
    paths: tuple[SeedPath, ...] = ()


@dataclass(frozen=True, slots=True)
class WordPolarity:
    """A row of `polarity -i`: one of a word's senses, or a status for a word that has none."""

    word: str
    status: Status
    synset: str | None = None
    name: str | None = None
    lemmas: tuple[str, ...] | None = None
    gloss: str | None = None
    positivity: float | None = None
    negativity: float | None = None
    paths: tuple[SeedPath, ...] = ()


def _word_rows(word: str, senses: tuple[SensePolarity, ...]) -> tuple[WordPolarity, ...]:
    rows = tuple(WordPolarity(word, "ok", **plain(sense)) for sense in senses)
    return rows or (WordPolarity(word, "unknown" if word.strip() else "empty"),)


def named_seeds(wordnet: WordNet, name: FilePath) -> Sides:
    match name:
        case "vader":
            return sources.of_vader(wordnet)
        case "e1":
            return Sides(np.ones(len(wordnet)), np.ones(len(wordnet)))
        case "e2":
            return sources.adjectives(wordnet, ["good"], ["bad"])
        case "e3" | "paradigm":
            return sources.adjectives(wordnet, POSITIVE_PARADIGM, NEGATIVE_PARADIGM)
        case "e4":
            return committee_prior(wordnet)
    if not Path(name).expanduser().exists():
        problem = f"The seeds {str(name)!r} are no file, and none of {', '.join(NAMED_SEEDS)}."
        raise InputError(f"{problem} For e5, give a SentiWordNet file.")
    return sources.of_file(wordnet, name)


@checked
class Polarity(Job[str, tuple[SensePolarity, ...]]):
    """A sense-level polarity lexicon.

    >>> good = Polarity()("good.a.01")[0]
    >>> good.positivity > 0.5 > good.negativity
    True

    "signed" gives scores from 0 to 1 that sum to at most 1. "pagerank" is the walk of Esuli and Sebastiani, whose
    scores sum to 1 over all synsets. Seeds are one of NAMED_SEEDS or a file, or else `positive` and `negative` words.
    """

    record, _size, _batch_size = WordPolarity, text_size, CHARACTERS_AT_ONCE // 10

    def __init__(
        self,
        method: Method = "signed",
        seeds: FilePath | None = None,
        *,
        positive: str | Sequence[str] = (),
        negative: str | Sequence[str] = (),
        flow: Flow | None = None,
        explain: bool = False,
        wordnet: NetworkSource = None,
        language: LanguageSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        if seeds is not None and (positive or negative):
            raise InputError("Give either seeds or your own positive and negative words, not both.")
        if seeds == "e1" and method == "signed":
            problem = "e1 is the same for both sides, so a signed walk from it is all zero."
            raise InputError(f"{problem} Add --method pagerank.")
        self.network: Network = open_network(wordnet, None, language)
        self._method, self._alpha, self._threads, self._explain = method, checked_alpha(alpha), threads, explain
        self._flow: Flow = flow or ("direct" if method == "pagerank" else "inverse")
        self._words = [[side] if isinstance(side, str) else list(side) for side in (positive, negative)]
        if both := set(self._words[0]) & set(self._words[1]):
            raise InputError(f"{both.pop()!r} is both a positive and a negative seed.")
        self._source = None if positive or negative else seeds or "vader"
        if self._source in NAMED_SEEDS and (self._alpha, flow) == (ALPHA, None):
            cached = partial(self.network.cached, settings=[method, self._source])
            self.sides = Sides(**cached("polarity", lambda: self._rank()._asdict(), "Ranking all synsets", "lexicons"))
        else:
            self.sides = self._rank()
            for side in self.sides:
                side.flags.writeable = False
        label = self._source if self._source in NAMED_SEEDS else digest(side.tobytes() for side in self._seeds)[:12]
        self.signature = self.network.signature(
            method=method, seeds=label, flow=self._flow, alpha=alpha, explain=explain
        )

    @property
    def positivity(self) -> Floats:
        """A score for each synset, by number."""
        return self.sides.positive

    @property
    def negativity(self) -> Floats:
        """A score for each synset, by number."""
        return self.sides.negative

    def __call__(self, word: str) -> tuple[SensePolarity, ...]:
        """Every sense of a word, in WordNet's order, or the one that an id names. An unknown word has none."""
        return tuple(self.describe(ids.lookup(self.network.wordnet, word)))

    def _records(self, batch: list[str]) -> list[tuple[SensePolarity, ...]]:
        return [tuple(self.describe(ids.lookup_or_warn(self.network.wordnet, word))) for word in batch]

    def _columns(self, batch: list[str]) -> Results:
        return self._as_columns(list(map(_word_rows, batch, self._records(batch))))

    def order(self, top: int | None = None) -> Integers:
        """The synsets with words, from the most positive to the most negative; or the `top` of both rankings."""
        worded = np.flatnonzero(self.network.wordnet.has_words)
        if top is None:
            return worded[np.argsort((self.negativity - self.positivity)[worded], kind="stable")]
        orders = (worded[np.argsort(-side[worded], kind="stable")] for side in self.sides if side.any())
        tops = [order[: checked_count(top, "top")] for order in orders]
        return np.array(list(dict.fromkeys(np.concatenate(tops).tolist())))

    def describe(self, synsets: Iterable[int], explain: bool = False) -> Iterator[SensePolarity]:
        """The results for synsets, by number."""
        for synset in self._checked(synsets):
            scores = float(self.positivity[synset]), float(self.negativity[synset])
            paths = self.paths(synset) if explain or self._explain else ()
            yield SensePolarity(*self.network.wordnet.summary(synset), *scores, paths)

    def _checked(self, synsets: Iterable[int]) -> Iterator[int]:
        return (checked_number(synset, len(self.positivity)) for synset in synsets)

    def paths(self, synset: int) -> tuple[SeedPath, ...]:
        """The strongest paths from the seeds: in the signed walk, or in the paper's for the synset's stronger side."""
        return self._finders[-1 if self.negativity[synset] > self.positivity[synset] else 0](synset)

    def save(
        self, path: FilePath | None, format: LexiconFormat = "sentiwordnet", synsets: Iterable[int] | None = None
    ) -> None:
        """Write these synsets, or all, as a lexicon: to a file, or to standard output if `path` is None."""
        if self._method == "pagerank" and format != "sentiwordnet":
            problem = f"The paper's walk only orders synsets, so it gives no word ratings for {format}."
            raise InputError(f"{problem} Use --method signed.")
        wordnet = self.network.wordnet
        chosen = np.flatnonzero(wordnet.has_words) if synsets is None else np.fromiter(self._checked(synsets), int)
        if format == "sentiwordnet":
            return write_senses(path, wordnet, self.sides, chosen, self.signature)
        lexicon = wordnet.lexicon
        scores = entry_scores(lexicon, self.positivity - self.negativity)
        entries = np.unique(lexicon.sense_entries[np.isin(lexicon.sense_synsets, chosen)])
        entries = entries[(abs(scores[entries]) >= POLAR) & ~vocabulary_of(wordnet).is_name[lemma_of(entries)]]
        forms = form_scores(lexicon, entries, scores).items()
        sides = {name: {form: one for form, one in forms if sign * one >= POLAR / 2} for name, sign in _SIGNS.items()}
        return write_forms(path, format, sides, self.signature)

    @cached_property
    def _seeds(self) -> Sides:
        wordnet, source = self.network.wordnet, self._source
        seeds = sources.of_words(wordnet, *self._words) if source is None else named_seeds(wordnet.english, source)
        if not (seeds.positive.any() or seeds.negative.any()):
            raise InputError(f"The seeds give no synset of {wordnet.title} a score above 0.")
        return seeds

    def _rank(self) -> Sides:
        if self._method == "pagerank":
            return walks.esuli_sebastiani(self.network, self._seeds, self._flow, self._alpha, self._threads)
        evidence = walks.SignedWalks(self.network, self._flow, self._alpha, self._threads).evidence(self._seeds)
        is_fitted = self._source == "vader"
        return walks.calibrated(self.network.wordnet, evidence) if is_fitted else walks.uncalibrated(evidence)

    @cached_property
    def _finders(self) -> list[PathFinder]:
        wordnet, alpha = self.network.wordnet, self._alpha
        if self._method == "pagerank":
            inflow = row_normalised(self.network.glosses(self._flow).to_scipy()).T.tocsr()
            pairs = zip((side / (side.sum() or 1) for side in self._seeds), self.sides, strict=True)
            return [PathFinder(wordnet, inflow, seeds, scores, alpha, False) for seeds, scores in pairs]
        signed, values = walks.SignedWalks(self.network, self._flow, alpha, self._threads), np.subtract(*self._seeds)
        inflow, scores = row_normalised(signed.adjacency), signed.spread(values, signed=True)
        return [PathFinder(wordnet, inflow, values, scores, alpha)]
