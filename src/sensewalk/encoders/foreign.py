"""Telling a text in another language from an English one, by how much commoner its words are there."""

from functools import cache

import numpy as np

from sensewalk.core import Array
from sensewalk.encoders.quantised import SHIPPED
from sensewalk.encoders.words import word_list
from sensewalk.text import LOWER, OPENS, Form, Status, TokenBatch
from sensewalk.text.forms import INITIAL
from sensewalk.wordnet import Strings

FOREIGN_WORDS = SHIPPED / "foreign_words.npz"
MOST_ODDS = 2.5  # Log odds to base 10, for one word.
_COMMON, _ENGLISH_WORD, _UNKNOWN_WORD = 3.0, -1.5, 0.6  # A Zipf frequency, and two log odds.
_LEAST_SUM, _LEAST_MEAN = 3.0, 0.6
_LAST_LATIN, _LETTERS_A_WORD = "\u024f", 4


@cache
def _common_abroad() -> dict[str, int]:
    with np.load(FOREIGN_WORDS) as arrays:
        return dict(zip(Strings(dict(arrays), "words").all, arrays["odds"].tolist(), strict=True))


def _odds(form: Form) -> tuple[int]:
    """In tenths. Scripts without spaces have many words in one form."""
    if form.shape > INITIAL or not form.key[0].isalpha():
        return (0,)
    if (listed := _common_abroad().get(form.key)) is not None:
        return (listed,)
    if form.key[0] > _LAST_LATIN:
        return (round(10 * MOST_ODDS * max(len(form.key) / _LETTERS_A_WORD, 1)),)
    zipf = word_list().frequency(form.key)
    odds = _ENGLISH_WORD if zipf >= _COMMON else 0 if zipf else _UNKNOWN_WORD
    return (round(10 * (odds if form.key.isascii() else odds + 1)),)


def is_foreign(batch: TokenBatch) -> Array:
    """For each text. A capital within a sentence may be a name's, which says nothing against English."""
    odds, size = batch.by_form(_odds)[0] / 10, len(batch.texts)
    counts = (odds < 0) | (batch.shapes == LOWER) | batch.has(OPENS)
    telling = np.flatnonzero(counts & (odds > 0))  # Each counts once, so that "ha ha ha" is not Italian.
    counts[telling] = False
    counts[telling[np.unique(batch.owners[telling] << 32 | batch.keys[telling] & 0xFFFFFFFF, return_index=True)[1]]] = (
        True
    )
    sums = np.bincount(batch.owners, odds * counts, size)
    found: Array = (sums >= _LEAST_SUM) & (sums >= _LEAST_MEAN * batch.count(counts & (batch.shapes <= INITIAL)))
    return found


def english_statuses(batch: TokenBatch) -> list[Status]:
    """For a job that can use names and numbers, but no other language."""
    found = zip(batch.loose_statuses, is_foreign(batch).tolist(), strict=True)
    return ["other_language" if is_other else status for status, is_other in found]
