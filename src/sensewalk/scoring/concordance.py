"""Each match of a dictionary, in its context."""

import re
from dataclasses import dataclass

import numpy as np

from sensewalk.core import Column, Results, checked, checked_count
from sensewalk.graphs.network import NetworkSource
from sensewalk.scoring.counting import LexiconJob
from sensewalk.scoring.matching import Lexicons
from sensewalk.text import NEGATED, Reader
from sensewalk.wordnet.languages import LanguageSource

WIDTH = 60
_CUT_WORD = re.compile(r"\S*\s")


@dataclass(frozen=True, slots=True)
class ConcordanceLine:
    """`start` and `end` are the match's place in its text. `entry` is what the lexicon lists."""

    category: str
    left: str
    match: str
    right: str
    start: int
    end: int
    entry: str
    negated: bool


@checked
class Concordance(LexiconJob[tuple[ConcordanceLine, ...]]):
    """The matches that `LexiconScorer` counts, with up to `width` characters to each side.

    >>> [(line.match, line.negated) for line in Concordance({"joy": ["happy"]})("I am not happy, but he is happier.")]
    [('happy', True), ('happier', False)]
    """

    record = ConcordanceLine

    def __init__(
        self,
        lexicon: Lexicons,
        *,
        width: int = WIDTH,
        sheet: str | None = None,
        inflect: bool | None = None,
        senses: bool = False,
        wordnet: NetworkSource = None,
        language: LanguageSource = None,
        threads: int | None = None,
    ) -> None:
        self._width, self._threads = checked_count(width, "width"), threads
        self._open(lexicon, sheet, inflect, senses, wordnet, language, width=width)

    def __call__(self, text: str) -> tuple[ConcordanceLine, ...]:
        """A line for each match, in order."""
        return self._one(text)

    def _columns(self, batch: list[str]) -> Results:
        found, matcher, width = self._match(batch), self._match, self._width
        found = found.take(np.lexsort((matcher.category_of[found.entries], found.firsts)))
        owners, starts, ends = found.spans
        used, places = np.unique(owners, return_inverse=True)
        tagged = Reader(self.wordnet).read([batch[at] for at in used.tolist()])
        tokens = np.searchsorted(tagged.owners << 32 | tagged.starts, places << 32 | starts, side="right") - 1
        spans = zip(owners.tolist(), starts.tolist(), ends.tolist(), strict=True)
        lines = [sides(batch[owner], start, end, width) for owner, start, end in spans]
        columns: dict[str, Column] = {
            "category": [self.categories[at] for at in matcher.category_of[found.entries].tolist()],
            **{name: [line[at] for line in lines] for at, name in enumerate(("left", "match", "right"))},
            "start": starts.tolist(),
            "end": ends.tolist(),
            "entry": [matcher.entries[at].word for at in found.entries.tolist()],
            "negated": tagged.has(NEGATED)[tokens].tolist(),
        }
        return Results(columns, np.bincount(owners, minlength=len(batch)).tolist())


def sides(text: str, start: int, end: int, width: int = WIDTH) -> tuple[str, str, str]:
    """What stands before a match, the match, and what stands after."""
    left, right = text[max(start - width - 1, 0) : start], text[end : end + width + 1]
    return _whole_words(left, width), text[start:end], _whole_words(right[::-1], width)[::-1]


def _whole_words(context: str, width: int) -> str:
    """On one line. If it is longer than `width`, it begins within a word, which goes."""
    cut = _CUT_WORD.match(context) if len(context) > width else None
    return " ".join((context[cut.end() :] if cut else context[-width:]).split())
