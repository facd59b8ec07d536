"""Tagging each word of a text with its sense."""

from dataclasses import dataclass
from functools import partial
from typing import get_args

import numpy as np

from sensewalk.core import Coded, Column, Integers, Job, Results, checked, checked_count, grouped
from sensewalk.formats.text import FilePath
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.lang.language import POS_LETTERS, POS_OF_TAG, Tag
from sensewalk.senses.choices import Choices, Chooser, Method
from sensewalk.text import CHARACTERS_AT_ONCE, FALLBACK, Reader, Status, TaggerName, TokenBatch, text_size
from sensewalk.vectors.term_walks import ALPHA
from sensewalk.walk.inputs import checked_alpha
from sensewalk.wordnet import pos_of
from sensewalk.wordnet.languages import LanguageSource

_TAG_POS = np.array([POS_OF_TAG.get(tag, 0) for tag in Tag])


@dataclass(frozen=True, slots=True)
class RankedSense:
    """One of a word's senses, with its definition."""

    synset: str
    sense_key: str
    name: str
    confidence: float
    gloss: str

    def __str__(self) -> str:
        return f"{self.confidence:.2f} {self.name}: {self.gloss}"


@dataclass(frozen=True, slots=True)
class WordSense:
    """A word and its sense. A text with no content word gives one of these with a status alone."""

    status: Status
    word: str | None = None
    start: int | None = None
    end: int | None = None
    synset: str | None = None
    sense_key: str | None = None
    name: str | None = None
    confidence: float | None = None
    lemma: str | None = None
    pos: str | None = None
    senses: tuple[RankedSense, ...] = ()


@checked
class Disambiguator(Job[str, tuple[WordSense, ...]]):
    """Word sense disambiguation. `method` is "default", "neural", UKB's "w2w", "ppr" or "static", or "first" sense.

    >>> [word.name for word in Disambiguator()("We fished from the bank of the river") if word.word == "bank"]
    ['bank.n.01']

    An id in the text, such as `bank.n.02`, stays pinned and guides the rest. With `top`, each result lists that
    many ranked senses. `encoder` is where the neural method's encoder is, if it is not to come from the hub.
    """

    record, _size, _batch_size = WordSense, text_size, CHARACTERS_AT_ONCE

    def __init__(
        self,
        method: Method = "default",
        *,
        top: int | None = None,
        encoder: FilePath | None = None,
        tagger: TaggerName = "default",
        wordnet: NetworkSource = None,
        language: LanguageSource = None,
        alpha: float = ALPHA,
        threads: int | None = None,
    ) -> None:
        self.network, self._threads, self._holds_gil = (
            open_network(wordnet, None, language),
            threads,
            method == "default",
        )
        self.reader = Reader(self.network.wordnet, tagger)
        self._choose = Chooser(self.network, method, checked_alpha(alpha), threads, encoder)
        self._top = 0 if top is None else checked_count(top, "top")
        self.signature = self.network.signature(method=method, top=top, encoder=encoder, tagger=tagger, alpha=alpha)

    def __call__(self, text: str) -> tuple[WordSense, ...]:
        """A result for each content word, multiword, main verb and number word of a text."""
        return self._one(text)

    def senses_of(self, batch: TokenBatch) -> list[tuple[WordSense, ...]]:
        """The results for each text of a batch that `reader` has read."""
        return self._as_records(self._described(self._choose(batch)))

    def _columns(self, batch: list[str]) -> Results:
        return self._described(self._choose(self.reader.read(batch)))

    def _described(self, choices: Choices) -> Results:
        batch = choices.batch
        tokens = np.flatnonzero(batch.is_known | batch.is_content)
        counts = np.bincount(batch.owners[tokens], minlength=len(batch.texts))
        rows = np.arange(len(tokens)) + np.cumsum(counts == 0)[batch.owners[tokens]]  # A text with no word has a row.
        size, is_known = len(tokens) + int((counts == 0).sum()), batch.is_known[tokens]
        kinds = np.array([2 if text.strip() else 3 for text in batch.texts], int).repeat(np.maximum(counts, 1))
        kinds[rows[is_known]] = choices.is_guess | batch.has(FALLBACK)[choices.tokens]
        parts = np.where(is_known, pos_of(batch.entries[tokens]), _TAG_POS[batch.tags[tokens]])
        of_words = {
            "word": batch.written(tokens),
            "lemma": batch.lemma_words(tokens),
            "pos": Coded([*POS_LETTERS], parts),
        }
        of_words |= {"start": Coded.of(batch.starts[tokens]), "end": Coded.of(batch.ends[tokens])}
        columns: dict[str, Column] = {name: column.scattered(rows, size) for name, column in of_words.items()}
        columns |= {
            name: one.scattered(rows[is_known], size) for name, one in self._named(choices, choices.best).items()
        }
        columns["status"] = Coded(get_args(Status), kinds)
        columns["senses"] = self._ranked(choices, rows[is_known], size) if self._top else Coded([()], 0 * kinds)
        return Results(columns, np.maximum(counts, 1).tolist())

    def _named(self, choices: Choices, chosen: Integers) -> dict[str, Coded]:
        wordnet, synsets = self.network.wordnet, choices.candidates.synsets[chosen]
        keys = Coded.of(choices.candidates.senses[chosen], wordnet.lexicon.sense_keys.take)
        ids, names = (Coded.of(synsets, strings.take) for strings in (wordnet.ids, wordnet.names))
        return {"synset": ids, "sense_key": keys, "name": names, "confidence": Coded.of(choices.confidences(chosen))}

    def _ranked(self, choices: Choices, rows: Integers, size: int) -> list[tuple[RankedSense, ...]]:
        wordnet, candidates = self.network.wordnet, choices.candidates
        order = np.lexsort((-choices.probabilities, candidates.owners))
        kept = order[np.arange(len(order)) - candidates.starts[candidates.owners] < self._top]
        glosses = Coded.of(candidates.synsets[kept], partial(map, wordnet.definition))
        ranked = map(RankedSense, *self._named(choices, kept).values(), glosses)
        return grouped(ranked, np.bincount(rows, np.minimum(candidates.sizes, self._top), size).astype(int).tolist())
