"""A wordnet's synsets and relations, by number. `compiler` says how they are numbered."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import Self

import numpy as np

from sensewalk.core import Array, NamedArrays, digest
from sensewalk.lang.en import ENGLISH
from sensewalk.lang.language import POS_LETTERS
from sensewalk.wordnet.lexicon import Lexicon
from sensewalk.wordnet.strings import Strings

PEOPLE = 18  # The lexicographer file.
_EXAMPLES = re.compile(r'(?:[;:]\s*|(?:e\.g\.|as in),? )(?=")')


class Synsets:
    """`lexicon` holds the wordnet's own words, which also name its synsets."""

    def __init__(self, arrays: NamedArrays, digest: str) -> None:
        self.digest, self.title = digest, Strings(arrays, "title")[0]
        self.lexicon = Lexicon(arrays, ENGLISH, digest)
        self.offsets, self.pos = arrays["offsets"], arrays["pos"]
        self.satellites, self.lexfiles = arrays["satellites"], arrays["lexfiles"]
        self.relation_sources, self.relation_targets = arrays["relation_sources"], arrays["relation_targets"]
        self.relation_kinds = arrays["relation_kinds"]
        self.ids, self.names = Strings(arrays, "ids"), Strings(arrays, "names")
        self.glosses, self._words = Strings(arrays, "glosses"), Strings(arrays, "words")

    def __len__(self) -> int:
        return len(self.offsets)

    def __repr__(self) -> str:
        return f"<{self.title}: {len(self):,} synsets>"

    @property
    def is_english(self) -> bool:
        """Whether it has its own words, and not those of another language's list."""
        return self.english is self

    @property
    def english(self) -> Self:
        """The wordnet with its own words, where this one has another language's."""
        return self

    @cached_property
    def has_words(self) -> Array:
        """For each synset, whether the language has a word for it."""
        return np.bincount(self.lexicon.sense_synsets, minlength=len(self)) > 0

    def pointers(self, synset: int) -> list[tuple[int, int]]:
        """The kind and target of each relation from a synset."""
        start = bisect_left(self.relation_sources.data, synset)
        span = slice(start, bisect_right(self.relation_sources.data, synset, start))
        return list(zip(self.relation_kinds[span].tolist(), self.relation_targets[span].tolist(), strict=True))

    def words(self, synset: int) -> tuple[str, ...]:
        """A synset's words, with their capitals. It has none where the language has a gap."""
        return tuple(self._words[synset].split())

    def sense(self, lemma: str, synset: int) -> int:
        """The sense that joins a lemma to one of its synsets."""
        pos = int(self.pos[synset])
        return self.lexicon.senses(lemma, pos)[self.lexicon.synsets_of(lemma, pos).index(synset)]

    def summary(self, synset: int) -> tuple[str, str, tuple[str, ...], str]:
        """What every ranking shows of a synset: its id, name, words and gloss."""
        return self.ids[synset], self.names[synset], self.words(synset), self.glosses[synset]

    def at_offset(self, offset: int, pos: int) -> int | None:
        """The synset with this offset and part of speech, if there is one."""
        start, stop = bisect_left(self.pos.data, pos), bisect_right(self.pos.data, pos)
        number = bisect_left(self.offsets.data, offset, start, stop)
        return number if number < stop and self.offsets[number] == offset else None

    @cached_property
    def pos_letters(self) -> str:
        """The parts of speech that it has. Some old copies lack their nouns."""
        return "".join(POS_LETTERS[pos] for pos in np.unique(self.pos))

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the synset ids. Copies of one version share it, however they are packed."""
        return digest([self.offsets.tobytes(), self.pos.tobytes()])

    def contested(self) -> Array:
        """For each synset, whether any of its words has another sense."""
        has_rival = np.diff(self.lexicon.entry_starts)[self.lexicon.sense_entries] > 1
        return np.bincount(self.lexicon.sense_synsets, has_rival, len(self)) > 0

    def definition(self, synset: int) -> str:
        """The gloss up to its first usage example."""
        return _EXAMPLES.split(self.glosses[synset], maxsplit=1)[0]

    def examples(self, synset: int) -> list[str]:
        """The gloss's usage examples."""
        return re.findall(r'"([^"]+)"', self.glosses[synset][len(self.definition(synset)) :])
