"""From words to seed vectors, as UKB makes them."""

from collections.abc import Sequence

import numpy as np

from sensewalk.core import Floats, Integers, ranges
from sensewalk.lang.language import POS_LETTERS
from sensewalk.text import NOT_PINNED, Token, TokenBatch
from sensewalk.walk.rows import SparseRows
from sensewalk.wordnet import WordNet, entry_of


class Terms:
    """A term seeds a walk: an entry, one synset, or a lemma in any part of speech, numbered in that order."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.first_synset = len(wordnet.lexicon)
        self.first_lemma = self.first_synset + len(wordnet)

    def __len__(self) -> int:
        return self.first_lemma + len(self._wordnet.lexicon.lemmas)

    def of(self, batch: TokenBatch) -> Integers:
        """Each token's term, or NO_ENTRY."""
        return np.where(batch.pins == NOT_PINNED, batch.entries, self.first_synset + batch.pins)

    def of_token(self, token: Token) -> int:
        return token.entry if token.pinned == NOT_PINNED else self.first_synset + token.pinned

    def priors(self, terms: Sequence[int] | Integers) -> SparseRows:
        """A row for each term: its synsets, in proportion to their sense count plus one."""
        terms = np.asarray(terms, np.int64)
        is_lemma = terms >= self.first_lemma
        is_synset = (terms >= self.first_synset) & ~is_lemma
        entries = np.where(is_lemma, entry_of(terms - self.first_lemma, 0), np.where(is_synset, 0, terms))
        starts = self._wordnet.lexicon.entry_starts
        lengths = np.where(is_synset, 1, starts[entries + np.where(is_lemma, len(POS_LETTERS), 1)] - starts[entries])
        senses, rows = ranges(starts[entries], lengths), np.repeat(np.arange(len(terms)), lengths)
        synsets = np.where(
            is_synset[rows], terms[rows] - self.first_synset, self._wordnet.lexicon.sense_synsets[senses]
        )
        weights: Floats = self._wordnet.lexicon.sense_counts[senses] + 1.0
        weights /= np.bincount(rows, weights)[rows]
        return SparseRows.of_sizes(lengths, synsets, weights, len(self._wordnet))
