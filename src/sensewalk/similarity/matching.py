"""How well each word of one text matches each word of another, by walks, by vectors and by spelling."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from zlib import crc32

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.encoders.quantised import of_unit_length, restored, summed
from sensewalk.encoders.synsets import synset_vectors
from sensewalk.encoders.words import word_list, word_vectors
from sensewalk.graphs.opposites import poles
from sensewalk.similarity.blend import Evidence, fitted_blend
from sensewalk.similarity.units import Unit
from sensewalk.vectors.term_walks import WordVectors
from sensewalk.walk.products import RowProducts
from sensewalk.walk.rows import NO_ROW, Row, SparseRows, memberships
from sensewalk.wordnet import NO_ENTRY

UNITS_AT_ONCE = 256
_SPELLING_COLUMNS = 1 << 16
_SAME_STEM = 0.5  # Names that WordNet knows match by spelling only if they share this much of it.


class Matcher:
    """The vectors of a batch's units, ready to be multiplied. For one thread."""

    def __init__(self, walks: Sequence[WordVectors], units: Iterable[Unit]) -> None:
        """`walks` has those of each language that the units are from."""
        distinct, wordnet = (
            sorted(dict.fromkeys(units), key=lambda unit: unit.lexicon),
            walks[0].network.english.wordnet,
        )
        self._numbers = {unit: number for number, unit in enumerate(distinct)}
        terms = [
            [one.term for one in distinct if one.term != NO_ENTRY and one.lexicon == at] for at in range(len(walks))
        ]
        self._is_known = np.array([unit.term != NO_ENTRY for unit in distinct], bool)
        self.is_content = np.array([unit.is_content for unit in distinct], bool)
        keys: dict[str, int] = {}
        self.keys = np.array([keys.setdefault(unit.key, len(keys)) for unit in distinct], np.int64)

        def for_each(known: Iterable[Row]) -> list[Row]:
            rows = iter(known)
            return [next(rows) if is_known else NO_ROW for is_known in self._is_known.tolist()]

        priors = [own.terms.priors(listed) for own, listed in zip(walks, terms, strict=True)]
        senses = SparseRows.stack([row for own in priors for row in own], len(wordnet)) if walks[1:] else priors[0]
        senses = replace(senses, data=np.sqrt(senses.data))
        self.meanings = for_each(row for own, listed in zip(walks, terms, strict=True) for row in own(listed))
        spellings = [_trigrams(unit.key) if unit.is_spelled else NO_ROW for unit in distinct]
        sides, opposites = (for_each(_merged(senses @ rows)) for rows in poles(wordnet))
        self._products = RowProducts(
            self.meanings + spellings + sides + opposites, max(len(wordnet), _SPELLING_COLUMNS)
        )
        glosses = restored(synset_vectors(wordnet)[senses.indices]) * senses.data[:, None].astype(np.float32)
        self._set_vectors([unit.word for unit in distinct], of_unit_length(summed(glosses, senses.sizes)))

    def _set_vectors(self, words: list[str], glosses: Floats) -> None:
        """Either kind of vector stands in where a word lacks the other. Its pieces would only tell its spelling."""
        static = word_vectors(words)
        self._usage, lengths = of_unit_length(static), np.linalg.norm(static, axis=1, keepdims=True)
        self._glosses = self._usage.copy()
        self._glosses[self._is_known] = glosses
        is_pieced = ~np.array(list(map(word_list().is_whole, words)), bool) & self._is_known
        self._usage[is_pieced], lengths[is_pieced] = self._glosses[is_pieced], 1
        self.vectors = self._usage * lengths

    def numbers(self, units: Iterable[Unit]) -> Integers:
        return np.array([self._numbers[unit] for unit in units], np.int64)

    def evidence(self, left: Integers, right: Integers) -> Evidence:
        """For each of `left` with each of `right`."""
        count, have_walks = len(self.keys), np.outer(self._is_known[left], self._is_known[right])
        spelling = np.minimum(self._products(left + count, right + count), 0.95)
        spelling[have_walks & (spelling < _SAME_STEM)] = 0
        spelling[self.keys[left][:, None] == self.keys[right]] = 1
        are_words = np.outer(self.is_content[left], self.is_content[right])
        usage, glosses = (table[left] @ table[right].T * are_words for table in (self._usage, self._glosses))
        opposed, agreed = (self._products(left + 2 * count, right + step * count) for step in (3, 2))
        opposition = np.sqrt((opposed - agreed).clip(0, 1))
        return Evidence(self._products(left, right), usage, glosses, have_walks, opposition, spelling)

    def matches(self, left: Integers, right: Integers) -> Floats:
        """From 0 to 1."""
        return fitted_blend().matches(self.evidence(left, right))

    def best_matches(self, left: Integers, right: Integers) -> list[tuple[Floats, Integers]]:
        """For each of `left`, its best match in `right` and where that is; then the same for `right`."""
        found = [self._twins(left, right), self._twins(right, left)]
        rows, columns = (np.flatnonzero(self.is_content[side]) for side in (left, right))  # Numbers match only twins.
        for first in range(0, len(rows) if len(columns) else 0, UNITS_AT_ONCE):
            block = rows[first : first + UNITS_AT_ONCE]
            matches = self.matches(left[block], right[columns])
            sides = zip(found, (block, columns), (columns, block), (matches, matches.T), strict=True)
            for (best, at), own, other, table in sides:
                better = (most := table.max(axis=1)) > best[own]
                best[own[better]], at[own[better]] = most[better], other[table.argmax(axis=1)[better]]
        return found

    def _twins(self, own: Integers, other: Integers) -> tuple[Floats, Integers]:
        """Which units have one with the same key among the others, and where the first is."""
        places = {key: at for at, key in reversed(list(enumerate(self.keys[other].tolist())))}
        twins = np.array([places.get(key, -1) for key in self.keys[own].tolist()], np.int64)
        return (twins >= 0).astype(float), np.maximum(twins, 0)


def _merged(rows: SparseRows) -> SparseRows:
    """With each column once in a row."""
    merged, columns = memberships(np.arange(len(rows)).repeat(rows.sizes), rows.indices, len(rows), rows.data)
    return replace(merged, indices=columns[merged.indices])


@lru_cache(maxsize=1 << 15)
def _trigrams(lemma: str) -> tuple[Integers, Floats]:
    marked = [f"<{word}>" for word in lemma[:100].replace("-", "_").split("_")]
    parts = (word[at : at + 3] for word in marked for at in range(len(word) - 2))
    grams = {crc32(part.encode(errors="replace")) % _SPELLING_COLUMNS for part in parts}
    return np.array(sorted(grams), np.int32), np.full(len(grams), max(len(grams), 1) ** -0.5, np.float32)
