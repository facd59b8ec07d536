"""From words to seed vectors, as UKB makes them."""

from collections.abc import Iterable, Sequence

import numpy as np

from sensewalk.core.arrays import Floats, Integers
from sensewalk.text.readings import NO_ENTRY
from sensewalk.text.tagger import NOT_PINNED, Token
from sensewalk.walk.rows import SparseRows, ranges
from sensewalk.wordnet.database import WordNet


class Terms:
    """A term seeds a walk: an entry, one synset, or a lemma in any part of speech, numbered in that order."""

    def __init__(self, wordnet: WordNet) -> None:
        self._wordnet = wordnet
        self.first_synset = len(wordnet.entry_starts) - 1
        self.first_lemma = self.first_synset + len(wordnet)

    def of(self, token: Token) -> int:
        """A token's term, or NO_ENTRY."""
        return token.entry if token.pinned == NOT_PINNED else self.first_synset + token.pinned

    def of_content(self, tokens: Iterable[Token]) -> list[int]:
        return [self.of(token) for token in tokens if token.entry != NO_ENTRY and token.is_content]

    def senses(self, entries: Integers) -> tuple[Integers, Integers]:
        """The senses of all these entries, and how many each has."""
        starts = self._wordnet.entry_starts[entries]
        lengths = self._wordnet.entry_starts[entries + 1] - starts
        return ranges(starts, lengths), lengths

    def priors(self, terms: Sequence[int] | Integers) -> SparseRows:
        """A row for each term: its synsets, in proportion to their sense count plus one."""
        terms = np.asarray(terms, np.int64)
        is_lemma = terms >= self.first_lemma
        is_synset = (terms >= self.first_synset) & ~is_lemma
        entries = np.where(is_lemma, 4 * (terms - self.first_lemma), np.where(is_synset, 0, terms))
        starts = self._wordnet.entry_starts
        lengths = np.where(is_synset, 1, starts[entries + np.where(is_lemma, 4, 1)] - starts[entries])
        senses, rows = ranges(starts[entries], lengths), np.repeat(np.arange(len(terms)), lengths)
        synsets = np.where(is_synset[rows], terms[rows] - self.first_synset, self._wordnet.sense_synsets[senses])
        weights: Floats = self._wordnet.sense_counts[senses] + 1.0
        weights /= np.bincount(rows, weights)[rows]
        return SparseRows.of_sizes(lengths, synsets, weights, len(self._wordnet))
