"""One language's words for a wordnet's synsets, with their order and counts.

An entry is a lemma with one part of speech. Senses are numbered by entry, then in the lexicon's order.
"""

import re
from functools import cached_property
from itertools import product

import numpy as np

from sensewalk.core import Floats, Integers, NamedArrays, ranges
from sensewalk.lang.language import Language, Morphology
from sensewalk.wordnet.strings import SortedStrings, Strings

NO_ENTRY = -1
LOWER_CASE, CAPITALISED, ACRONYM = range(3)  # How a sense's word is written.
_MAX_PHRASE_WORDS = 9  # WordNet's longest lemma.
_SEPARATORS = re.compile(r"[\s_-]+")


def entry_of[NumbersT: (int, Integers)](lemma: NumbersT, pos: NumbersT | int) -> NumbersT:
    return lemma << 2 | pos


def lemma_of[NumbersT: (int, Integers)](entry: NumbersT) -> NumbersT:
    return entry >> 2


def pos_of[NumbersT: (int, Integers)](entry: NumbersT) -> NumbersT:
    return entry & 3


class Lexicon:
    def __init__(self, arrays: NamedArrays, language: Language, digest: str) -> None:
        self.language, self.digest = language, digest
        self.lemmas, self.entry_starts = SortedStrings(arrays, "lemmas"), arrays["entry_starts"]
        self.sense_synsets, self.sense_counts = arrays["sense_synsets"], arrays["sense_counts"]
        self.sense_spellings, self.sense_keys = arrays["sense_spellings"], Strings(arrays, "sense_keys")
        self._exceptions = Strings(arrays, "exceptions")
        # Indexing a memoryview gives plain ints, several times faster than indexing an array.
        self._entry_starts, self._sense_synsets = self.entry_starts.data, self.sense_synsets.data

    def __len__(self) -> int:
        """How many entries there are room for. Most have no sense."""
        return len(self.entry_starts) - 1

    @cached_property
    def morphology(self) -> Morphology:
        return self.language.morphology(self._exceptions.all)

    @cached_property
    def sense_entries(self) -> Integers:
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.entry_starts))

    def sense_shares(self, by_order: bool) -> Floats:
        """Each sense's share of its lemma's use. Its count gets 1 more or, `by_order`, 1 over its sense number."""
        owners, places = lemma_of(self.sense_entries), np.arange(len(self.sense_entries))
        uses = self.sense_counts + (1 / (1 + places - self.entry_starts[self.sense_entries]) if by_order else 1.0)
        shares: Floats = uses / np.bincount(owners, uses)[owners]
        return shares

    def lemma(self, entry: int) -> str:
        return self.lemmas[lemma_of(entry)]

    def entry(self, lemma: str, pos: int) -> int | None:
        """The number of a lower-case lemma with a part of speech, if it has any senses."""
        if (number := self.lemmas.number(lemma)) is None:
            return None
        entry = entry_of(number, pos)
        return entry if self._entry_starts[entry] < self._entry_starts[entry + 1] else None

    def entry_senses(self, entry: int) -> range:
        return range(self._entry_starts[entry], self._entry_starts[entry + 1])

    def senses_of_entries(self, entries: Integers) -> tuple[Integers, Integers]:
        """The senses of all these entries, and how many each has."""
        starts = self.entry_starts[entries]
        sizes = self.entry_starts[entries + 1] - starts
        return ranges(starts, sizes), sizes

    def senses(self, lemma: str, pos: int) -> range:
        number = self.lemmas.number(lemma)
        return range(0) if number is None else self.entry_senses(entry_of(number, pos))

    def synsets_of(self, lemma: str, pos: int) -> list[int]:
        senses = self.senses(lemma, pos)
        return self._sense_synsets[senses.start : senses.stop].tolist()

    def analyses(self, form: str) -> dict[int, str]:
        """The entries that a lower-case word can be a form of, with their lemmas. Its own spelling comes first."""
        found, starts = {}, self._entry_starts
        if (number := self.lemmas.number(form)) is not None:
            first = entry_of(number, 0)
            found = {entry: form for entry in range(first, first + 4) if starts[entry] < starts[entry + 1]}
        for base, pos in self.morphology.bases(form):
            if (entry := self.entry(base, pos)) is not None:
                found[entry] = base
        if found or form.isascii() or (other := self.language.second_spelling(form)) == form:
            return found
        return self.analyses(other)

    def phrase_entries(self, phrase: str) -> list[int]:
        """As `analyses`, for a word or a phrase, however its words are joined."""
        found, words = list(self.analyses("_".join(phrase.split()))), _SEPARATORS.split(phrase)
        if not 1 < len(words) <= _MAX_PHRASE_WORDS:
            return found
        # At most one word of a phrase inflects: "guinea pigs", "gave up", "mothers in law".
        variants = [
            ([*words[:at], base, *words[at + 1 :]], pos)
            for at, word in enumerate(words)
            for base, pos in (*((word, pos) for pos in range(4)), *self.morphology.bases(word))
            if pos not in map(pos_of, found)
        ]
        spellings = product(variants, ("_", "-", ""), (str, self.language.second_spelling))
        entries = (self.entry(spell(joint.join(variant)), pos) for (variant, pos), joint, spell in spellings)
        return list(dict.fromkeys([*found, *(entry for entry in entries if entry is not None)]))
