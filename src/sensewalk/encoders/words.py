"""How often each English word is written, and a static vector for any word."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from sensewalk.core import Floats, NamedArrays, Ragged
from sensewalk.encoders.quantised import SHIPPED, mapped, restored, summed
from sensewalk.lang.language import fold
from sensewalk.wordnet.strings import SortedStrings

WORD_LIST, WORD_VECTORS = SHIPPED / "words.npz", SHIPPED / "word_vectors.npy"
INNER = "#"  # Before a piece that does not begin its word.
NO_VECTOR = -1
_LONGEST_PIECE, _LONGEST_WORD = 18, 60
_PARTS = re.compile(r"[^\W_]+")


class WordList:
    """Words and word pieces, each with its Zipf frequency in hundredths, and the row of its vector or NO_VECTOR."""

    def __init__(self, arrays: NamedArrays) -> None:
        self.words = SortedStrings(arrays, "words")
        self.zipfs, self.rows = arrays["zipfs"], arrays["rows"]
        self.pieces = lru_cache(1 << 16)(self._pieces)

    def frequency(self, word: str) -> float:
        """The log, to base 10, of its uses in a billion words. 0 for what is not known as a word."""
        number = self.words.number(fold(word))
        return 0.0 if number is None else int(self.zipfs[number]) / 100

    def knows(self, phrase: str) -> bool:
        """Whether it is a word that people write, or several."""
        return bool(parts := _parts(phrase)) and all(map(self.frequency, parts))

    def is_whole(self, phrase: str) -> bool:
        """Whether each of its words has a vector of its own."""
        return len(self.pieces(phrase)) == len(_parts(phrase)) and self.knows(phrase)

    def _pieces(self, phrase: str) -> list[int]:
        """The rows whose sum is a word's or a phrase's vector: each word's own, or those of its longest pieces."""
        rows = []
        for word in _parts(phrase):
            start, word = 0, word[:_LONGEST_WORD]
            while start < len(word):
                for end in range(min(len(word), start + _LONGEST_PIECE), start, -1):
                    number = self.words.number(INNER * (start > 0) + word[start:end])
                    if number is not None and self.rows[number] != NO_VECTOR:
                        rows.append(int(self.rows[number]))
                        break
                start = end
        return rows


def _parts(phrase: str) -> list[str]:
    return _PARTS.findall(fold(phrase[: 4 * _LONGEST_WORD]))


@cache
def word_list() -> WordList:
    with np.load(WORD_LIST) as arrays:
        return WordList(dict(arrays))


@cache
def _table() -> Floats:
    return mapped(WORD_VECTORS)


def word_vectors(words: Iterable[str]) -> Floats:
    """A row for each word or phrase. Its length is the word's weight, so that a text's vector is its words' sum.

    Pieces give any string a vector, so having one does not make it a word: `WordList.frequency` says that.
    """
    pieces = Ragged.of(list(map(word_list().pieces, words)), 1)
    return summed(restored(_table()[pieces.rows[:, 0]]), pieces.sizes)
