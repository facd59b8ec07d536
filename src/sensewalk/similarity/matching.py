"""How well each word of one text matches each word of another, by meaning and by spelling."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.lang.language import Language, Tag, fold
from sensewalk.text import NOT_PINNED, Document, Token
from sensewalk.text.quantities import quantities
from sensewalk.vectors.seeds import Terms
from sensewalk.vectors.term_walks import WordVectors
from sensewalk.walk.batch import RowProducts
from sensewalk.walk.rows import NO_ROW
from sensewalk.wordnet import NO_ENTRY, lemma_of

_NUMBER_WEIGHT, _NEGATION_WEIGHT, _FUNCTION_WEIGHT = 1.1, 0.5, 0.05
_NEGATION = "¬"
_RARITY_POWER = 1.4
COSINE_POWER = 0.7  # Cosines of related words are small.
UNITS_AT_ONCE = 256
_SPELLING_COLUMNS = 1 << 16
_SAME_STEM = 0.5  # Words that WordNet knows match by spelling only if they share this much of it.


class Unit(NamedTuple):
    """What is compared: a word, a name or a number. `term` is NO_ENTRY where there is no walk for it."""

    key: str
    term: int
    is_spelled: bool


class Bag(NamedTuple):
    """A text's distinct units, each with its weight and the first token that it came from."""

    units: list[Unit]
    weights: list[float]
    tokens: list[Token]


def unit_of(token: Token, terms: Terms, any_pos: bool = False) -> Unit:
    if not token.is_content:
        return Unit(_NEGATION if token.negator else token.lemma, NO_ENTRY, False)
    if token.pinned != NOT_PINNED:
        return Unit(str(token.pinned), terms.of_token(token), False)
    any_pos = any_pos and token.entry != NO_ENTRY and "#" not in token.text
    return Unit(fold(token.lemma), terms.first_lemma + lemma_of(token.entry) if any_pos else token.entry, True)


def bag_of(document: Document, language: Language, terms: Terms, rarity: Floats, any_pos: bool) -> Bag:
    """Rare words weigh most, and a name or word that WordNet lacks is as rare as can be."""
    found: dict[Unit, tuple[float, Token]] = {}
    for sentence in document.sentences:
        numbers = {at: one for one in quantities(sentence, language) for at in range(one.first, one.last)}
        for at, token in enumerate(sentence):
            if number := numbers.get(at):
                unit = Unit(f"#{number.value}", NO_ENTRY, False)
                found.setdefault(unit, (_NUMBER_WEIGHT, token._replace(text=number.text)))
            elif token.is_content:
                weight = 1.0 if token.entry == NO_ENTRY else float(rarity[lemma_of(token.entry)])
                found.setdefault(unit_of(token, terms, any_pos), (weight**_RARITY_POWER, token))
            elif token.tag < Tag.COMMA:
                unit = unit_of(token, terms)
                found.setdefault(unit, (_NEGATION_WEIGHT if unit.key == _NEGATION else _FUNCTION_WEIGHT, token))
    return Bag(list(found), [weight for weight, _ in found.values()], [token for _, token in found.values()])


class Matcher:
    """The vectors of a batch's units, ready to be multiplied. For one thread."""

    def __init__(self, vectors: WordVectors, units: Iterable[Unit]) -> None:
        self._numbers = {unit: number for number, unit in enumerate(dict.fromkeys(units))}
        distinct = list(self._numbers)
        known = iter(vectors([unit.term for unit in distinct if unit.term != NO_ENTRY]))
        self.meanings = [NO_ROW if unit.term == NO_ENTRY else next(known) for unit in distinct]
        spellings = [_trigrams(unit.key) if unit.is_spelled else NO_ROW for unit in distinct]
        self._products = RowProducts(self.meanings + spellings, max(len(vectors.network.wordnet), _SPELLING_COLUMNS))
        keys: dict[str, int] = {}
        self.keys = np.array([keys.setdefault(unit.key, len(keys)) for unit in distinct], np.int64)
        self._is_known = np.array([unit.term != NO_ENTRY for unit in distinct], bool)
        self._is_word = self._is_known | np.array([unit.is_spelled for unit in distinct], bool)

    def numbers(self, units: Iterable[Unit]) -> Integers:
        return np.array([self._numbers[unit] for unit in units], np.int64)

    def cosines(self, left: Integers, right: Integers) -> Floats:
        return np.minimum(self._products(left, right), 1)

    def spellings(self, left: Integers, right: Integers) -> Floats:
        """The share of trigrams in common; 1 for the same lemma or number."""
        shared = self._products(left + len(self.keys), right + len(self.keys))
        shared[np.outer(self._is_known[left], self._is_known[right]) & (shared < _SAME_STEM)] = 0
        return np.where(self.keys[left][:, None] == self.keys[right], 1, np.minimum(shared, 0.95))

    def matches(self, left: Integers, right: Integers) -> Floats:
        """From 0 to 1."""
        return np.maximum(self.cosines(left, right) ** COSINE_POWER, self.spellings(left, right))

    def best_matches(self, left: Integers, right: Integers) -> list[tuple[Floats, Integers]]:
        """For each of `left`, its best match in `right` and where that is; then the same for `right`."""
        found = [self._twins(left, right), self._twins(right, left)]
        rows, columns = (np.flatnonzero(self._is_word[side]) for side in (left, right))  # Numbers match only twins.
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


@lru_cache(maxsize=1 << 15)
def _trigrams(lemma: str) -> tuple[Integers, Floats]:
    marked = [f"<{word}>" for word in lemma[:100].replace("-", "_").split("_")]
    parts = (word[at : at + 3] for word in marked for at in range(len(word) - 2))
    grams = {crc32(part.encode(errors="replace")) % _SPELLING_COLUMNS for part in parts}
    return np.array(sorted(grams), np.int32), np.full(len(grams), max(len(grams), 1) ** -0.5, np.float32)
