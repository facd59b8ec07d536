"""Counting a dictionary's matches in texts, as LIWC and quanteda do."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from sensewalk.core import Coded, Column, Job, Results, checked, grouped, numbered, signature
from sensewalk.graphs.network import Network, NetworkSource, open_network
from sensewalk.scoring.matching import Lexicons, Matcher, opened
from sensewalk.scoring.patterns import word_counts
from sensewalk.scoring.totals import GroupTotal, TermTotal, group_totals, term_totals
from sensewalk.text import CHARACTERS_AT_ONCE, Status, text_size
from sensewalk.wordnet import open_wordnet
from sensewalk.wordnet.languages import LanguageSource

_MOST_CELLS = 400_000  # Of a batch: texts times categories.


@dataclass(frozen=True, slots=True)
class CategoryCount:
    """No match is a true 0. Only a text with no words has no rate. `mean` is of the matches' weights."""

    category: str
    n_words: int
    hits: int
    per_100_words: float | None
    matched: tuple[str, ...]
    status: Status
    weight: float = 0.0
    mean: float | None = None


class LexiconJob[ResultT](Job[str, ResultT]):
    """What counting and concordances share."""

    _size = text_size

    def _open(
        self,
        lexicon: Lexicons,
        sheet: str | None,
        inflect: bool | None,
        senses: bool,
        wordnet: NetworkSource,
        language: LanguageSource,
        **more: object,
    ) -> None:
        wordnet = open_network(wordnet, None, language) if language else wordnet  # Plain counting needs no network.
        self.wordnet = wordnet.wordnet if isinstance(wordnet, Network) else open_wordnet(wordnet)
        lexicons, network = opened(lexicon, sheet), open_network(wordnet) if senses else None
        self._match = Matcher(lexicons, self.wordnet, inflect, network)
        self.categories, self.has_scales = self._match.categories, any(one.is_norms for one in lexicons)
        self.has_weights = bool((self._match.weights[self._match.category_of >= 0] != 1).any())
        self._batch_size = min(CHARACTERS_AT_ONCE, text_size(" " * 100) * _MOST_CELLS // max(len(self.categories), 1))
        settings = {"lexicon": self._match.digest, "inflect": inflect, "senses": network and network.digest[:12]}
        self.signature = signature(wordnet=self.wordnet.title, **settings, **more)


@checked
class LexiconScorer(LexiconJob[tuple[CategoryCount, ...]]):
    """`lexicon` is a file, a mapping from categories to their words, phrases and patterns such as `happ*`, or several.

    >>> LexiconScorer({"pets": ["dog", "guinea pig"]})("Two dogs and a guinea pig")[0].matched
    ('dogs', 'guinea pig')

    Words match in any inflection unless the format lists its own forms; `inflect` overrules either. The longest match
    in a category wins. With `senses`, a word counts only in the senses that the lexicon lists for it.
    """

    record = CategoryCount

    def __init__(
        self,
        lexicon: Lexicons,
        *,
        sheet: str | None = None,
        inflect: bool | None = None,
        senses: bool = False,
        wordnet: NetworkSource = None,
        language: LanguageSource = None,
        threads: int | None = None,
    ) -> None:
        self._threads = threads
        self._open(lexicon, sheet, inflect, senses, wordnet, language)

    def __call__(self, text: str) -> tuple[CategoryCount, ...]:
        """A count for each category."""
        return self._one(text)

    def totals(self, texts: Iterable[str], groups: Iterable[str] | None = None) -> list[GroupTotal]:
        """Each category's counts over each group's texts, or over all. `groups` has a name for each text."""
        return group_totals(self._match, self._in_batches(self._match, texts), groups)

    def terms(self, texts: Iterable[str], groups: Iterable[str] | None = None) -> list[TermTotal]:
        """What was matched in each category, the commonest first; with `groups`, for each of those."""
        return term_totals(self._match, self._in_batches(self._match, texts), groups)

    def _columns(self, batch: list[str]) -> Results:
        """Most cells have no match, and share their values."""
        found, width = self._match(batch), len(self.categories)
        cells = found.spans[0] * width + self._match.category_of[found.entries]
        order = np.argsort(cells, kind="stable")
        filled, places, hits = np.unique(cells[order], return_inverse=True, return_counts=True)
        counts, weights = word_counts(found.words), np.bincount(places, self._match.weights[found.entries[order]])
        words, has_words = counts[filled // width], np.minimum(counts, 1)

        def column(distinct: Coded, otherwise: object) -> Coded:
            codes = np.full(len(batch) * width, len(distinct.values), np.int32)
            codes[filled] = distinct.codes
            return Coded([*distinct.values, otherwise], codes)

        rates = column(Coded.of(100 * hits / np.maximum(words, 1)), 0.0)
        rates.codes[(counts == 0).repeat(width)] = -1
        columns: dict[str, Column] = {
            "category": Coded(self.categories, np.tile(np.arange(width, dtype=np.int32), len(batch))),
            "n_words": Coded(counts.tolist(), np.arange(len(batch), dtype=np.int32).repeat(width)),
            "hits": column(Coded.of(hits), 0),
            "per_100_words": rates,
            "matched": column(Coded(*numbered(grouped(found.take(order).written(), hits.tolist()))), ()),
            "status": Coded(("empty", "ok"), has_words.repeat(width)),
            "weight": column(Coded.of(weights.round(10)), 0.0),
            "mean": column(Coded.of((weights / hits).round(10)), None),
        }
        return Results(columns, [width] * len(batch))
