"""A user's own ratings of words and phrases."""

from collections.abc import Mapping

import numpy as np

from sensewalk.core import Floats, FormatError, InputError, Integers, ranges
from sensewalk.formats.lexicons.entries import Entry, WordLexicon
from sensewalk.formats.lexicons.ratings import VADER_SCALE
from sensewalk.formats.lexicons.reading import read_lexicon
from sensewalk.formats.text import FilePath
from sensewalk.scoring.matching import Matcher
from sensewalk.text import TokenBatch
from sensewalk.wordnet import WordNet

_SIGNS = {"positive": 1, "pos": 1, "negative": -1, "neg": -1, "neutral": 0}
_LABELLED = 0.6  # The rating of a word that is only called positive.
_MOST = 5


class OwnRatings:
    """From -1 to 1 or, if any is larger, on VADER's scale. A rating of 0 silences a word."""

    def __init__(self, source: FilePath | Mapping[str, float], wordnet: WordNet) -> None:
        if isinstance(source, Mapping):
            lexicon = WordLexicon("", [], [Entry(word, None, float(rating), True) for word, rating in source.items()])
        else:
            lexicon = _rated(source)
        if not (largest := max((abs(entry.weight) for entry in lexicon.entries), default=0)) <= _MOST:
            raise InputError(f"Ratings run from -1 to 1, or from -{_MOST} to {_MOST}, but one is {largest:g}.")
        entries = [entry._replace(category="rated") for entry in lexicon.entries]
        self._match = Matcher([WordLexicon.of("", entries, lexicon.wildcards)], wordnet)
        self._ratings, self.digest = self._match.weights / (VADER_SCALE if largest > 1 else 1), self._match.digest

    def __call__(self, batch: TokenBatch) -> tuple[Integers, Floats, Integers, Integers]:
        """Each match's first token, rating and end; and all the tokens that the matches cover."""
        found = self._match(list(batch.texts))
        owners, starts, ends = found.spans
        firsts = np.searchsorted(batch.owners << 32 | batch.ends, owners << 32 | starts, side="right")
        sizes = np.searchsorted(batch.owners << 32 | batch.starts, owners << 32 | ends) - firsts
        firsts, kept = np.unique(np.where(sizes > 0, firsts, -1), return_index=True)
        firsts, kept = firsts[firsts >= 0], kept[firsts >= 0]
        return firsts, self._ratings[found.entries[kept]], ends[kept], ranges(firsts, sizes[kept])


def _rated(path: FilePath) -> WordLexicon:
    lexicon = read_lexicon(path, allows_zeros=True)
    if lexicon.has_weights and not lexicon.is_norms:
        signs = [
            -1 if _SIGNS.get((one.category or "").lower()) == -1 and one.weight > 0 else 1 for one in lexicon.entries
        ]
        return lexicon._replace(
            entries=[one._replace(weight=sign * one.weight) for one, sign in zip(lexicon.entries, signs, strict=True)]
        )
    if any(category.lower() not in _SIGNS for category in lexicon.categories):
        raise FormatError(path, None, "should give each word a rating, or the category positive, negative or neutral")
    rated = [one._replace(weight=_LABELLED * _SIGNS[(one.category or "neutral").lower()]) for one in lexicon.entries]
    return lexicon._replace(entries=rated)
