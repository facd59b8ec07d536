"""A project's own texts: where each word stands in them, and what they can be grouped by."""

from collections.abc import Sequence

import numpy as np

from sensewalk.core import Integers, batches
from sensewalk.scoring.concordance import sides
from sensewalk.scoring.matching import Matcher, opened
from sensewalk.text import CHARACTERS_AT_ONCE, text_size
from sensewalk.wordnet import WordNet

MOST_GROUPS = 60


class Texts:
    """`groups` has each text's value in the columns that have few."""

    def __init__(self, rows: Sequence[tuple[str, dict[str, str]]]) -> None:
        self.texts = [text for text, _ in rows]
        columns = {name: [own.get(name, "").strip() for _, own in rows] for name in (rows[0][1] if rows else ())}
        self.groups = {name: values for name, values in columns.items() if len(set(values)) <= MOST_GROUPS}


class Occurrences:
    """Of every word that can be suggested, found in one pass, so that a decision reads no text."""

    def __init__(self, words: Sequence[str], texts: Sequence[str], wordnet: WordNet) -> None:
        self._texts, self._places = texts, {word: at for at, word in enumerate(words)}
        matcher = Matcher(opened({str(at): [word] for at, word in enumerate(words)}, None), wordnet)
        parts, done = [np.zeros((4, 0), np.int32)], 0
        for batch in batches(texts, CHARACTERS_AT_ONCE, text_size):
            owners, starts, ends = (found := matcher(batch)).spans
            parts.append(np.array([matcher.category_of[found.entries], owners + done, starts, ends], np.int32))
            done += len(batch)
        matches = np.hstack(parts)
        self._matches: Integers = matches[:, np.argsort(matches[0], kind="stable")]
        self.counts = np.bincount(matches[0], minlength=len(words))
        self._firsts = np.cumsum(self.counts) - self.counts

    def __call__(self, word: str, lines: int) -> tuple[int, list[tuple[str, str, str]]]:
        """Its count, and lines from all over the texts: what stands before it, its form, and what stands after."""
        count, first = int(self.counts[self._places[word]]), self._firsts[self._places[word]]
        spread = first + np.linspace(0, count - 1, min(count, lines)).astype(int)
        return count, [
            sides(self._texts[owner], start, end) for _, owner, start, end in self._matches[:, spread].T.tolist()
        ]
