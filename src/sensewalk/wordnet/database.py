"""A wordnet: its synsets, senses and relations."""

import os
import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from sensewalk.core.arrays import Integers, NamedArrays
from sensewalk.core.cache import PACKAGE, cached, digest
from sensewalk.core.errors import FormatError
from sensewalk.formats.text import ending
from sensewalk.wordnet import ids
from sensewalk.wordnet.morphology import Morphology
from sensewalk.wordnet.notation import POS_LETTERS
from sensewalk.wordnet.relations import Relation
from sensewalk.wordnet.strings import SortedStrings, Strings

BUNDLED = PACKAGE / "data" / "bundled" / "wordnet-3.0"
BUNDLED_NAME = "3.0"
_EXAMPLES = re.compile(r'(?:[;:]\s*|(?:e\.g\.|as in),? )(?=")')
WordNetSource: TypeAlias = "WordNet | str | os.PathLike[str] | None"


@dataclass(frozen=True, slots=True)
class Synset:
    """A set of synonyms. `number` is its row in graphs and vectors; the other fields are ids and text."""

    number: int
    id: str
    name: str
    pos: str
    lemmas: tuple[str, ...]
    gloss: str
    sense_keys: tuple[str, ...]
    sense_ids: tuple[str, ...]
    sense_counts: tuple[int, ...]


class WordNet:
    """The bundled WordNet 3.0, or a Princeton-format folder or archive, a WN-LMF file, or a lexicon of `wn`.

    >>> WordNet().synset("dog#n#1").id
    '02084071-n'

    `synset`, `synsets` and `related` are for looking things up. The rest works on synset, entry and
    sense numbers, which `sensewalk.wordnet.compiler` defines, and serves the layers above.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.source, self.digest = _located(path)
        arrays = cached("wordnet", self.digest, ["wordnet"], self._compile, "Compiling the wordnet")
        self.title = Strings(arrays, "title")[0]
        self.offsets = arrays["offsets"]
        self.pos = arrays["pos"]
        self.satellites = arrays["satellites"]
        self.lexfiles = arrays["lexfiles"]
        self.relation_sources = arrays["relation_sources"]
        self.relation_targets = arrays["relation_targets"]
        self.relation_kinds = arrays["relation_kinds"]
        self.entry_starts = arrays["entry_starts"]
        self.sense_synsets = arrays["sense_synsets"]
        self.sense_counts = arrays["sense_counts"]
        self.sense_capitals = arrays["sense_capitals"]
        self.ids = Strings(arrays, "ids")
        self.lemmas = SortedStrings(arrays, "lemmas")
        self.glosses = Strings(arrays, "glosses")
        self.sense_keys = Strings(arrays, "sense_keys")
        self._words = Strings(arrays, "words")
        self._exceptions = Strings(arrays, "exceptions")
        # Indexing a memoryview gives plain ints, several times faster than indexing an array.
        self._entry_starts = self.entry_starts.data
        self._sense_synsets = self.sense_synsets.data

    def _compile(self) -> NamedArrays:
        from sensewalk.wordnet.compiler import compile_source
        from sensewalk.wordnet.lmf import read_installed, read_lmf
        from sensewalk.wordnet.princeton import read_princeton

        if isinstance(self.source, str):
            source = read_installed(self.source)
        else:
            source = (read_lmf if self.source and ending(self.source) == ".xml" else read_princeton)(
                self.source or BUNDLED
            )
        if not source.records:
            raise FormatError(self.source, None, "holds no synsets")
        return compile_source(source)

    def __reduce__(self) -> tuple[Any, ...]:
        return open_wordnet, (self.source,)

    def __len__(self) -> int:
        return len(self.offsets)

    def __repr__(self) -> str:
        return f"<{self.title}: {len(self):,} synsets>"

    def synset(self, identifier: str | int) -> Synset:
        """The synset with this number, or any form of id: `02084071-n`, `dog.n.01`, `dog#n#1`, a sense key."""
        number = ids.resolve(self, identifier) if isinstance(identifier, str) else range(len(self))[identifier]
        pos = int(self.pos[number])
        words = self.words(number)
        senses = [self.sense(word.lower(), number) for word in words]
        return Synset(
            number=number,
            id=self.ids[number],
            name=self.name(number),
            pos=POS_LETTERS[pos],
            lemmas=words,
            gloss=self.glosses[number],
            sense_keys=tuple(self.sense_keys[sense] for sense in senses),
            sense_ids=tuple(
                f"{word.lower()}#{POS_LETTERS[pos]}#{self.senses(word.lower(), pos).index(sense) + 1}"
                for word, sense in zip(words, senses, strict=True)
            ),
            sense_counts=tuple(int(self.sense_counts[sense]) for sense in senses),
        )

    def synsets(self, word: str) -> list[Synset]:
        """Every synset of a word or phrase, inflected or not; `good#a` picks a part of speech, an id one synset."""
        return [self.synset(number) for number in ids.lookup(self, word)]

    def related(self, identifier: str | int, relation: str) -> list[Synset]:
        """The synsets that one points to by a relation, such as "hypernym" or "antonym"."""
        wanted, pointers = Relation.named(relation), self.pointers(self.synset(identifier).number)
        return [self.synset(target) for kind, target in dict.fromkeys(pointers) if kind == wanted]

    def pointers(self, synset: int) -> list[tuple[int, int]]:
        """The kind and target of each relation from a synset."""
        start = bisect_left(self.relation_sources.data, synset)
        span = slice(start, bisect_right(self.relation_sources.data, synset, start))
        return list(zip(self.relation_kinds[span].tolist(), self.relation_targets[span].tolist(), strict=True))

    def words(self, synset: int) -> tuple[str, ...]:
        return tuple(self._words[synset].split(" "))

    def name(self, synset: int) -> str:
        """NLTK's name, in which a satellite is counted among the lemma's satellites alone."""
        lemma, pos = self._words[synset].partition(" ")[0].lower(), int(self.pos[synset])
        synsets, letter = self.synsets_of(lemma, pos), POS_LETTERS[pos]
        if self.satellites[synset]:
            synsets, letter = [other for other in synsets if self.satellites[other]], "s"
        return f"{lemma}.{letter}.{synsets.index(synset) + 1:02d}"

    def summary(self, synset: int) -> tuple[str, str, tuple[str, ...], str]:
        """What every ranking shows of a synset: its id, name, words and gloss."""
        return self.ids[synset], self.name(synset), self.words(synset), self.glosses[synset]

    def at_offset(self, offset: int, pos: int) -> int | None:
        start, stop = bisect_left(self.pos.data, pos), bisect_right(self.pos.data, pos)
        number = bisect_left(self.offsets.data, offset, start, stop)
        return number if number < stop and self.offsets[number] == offset else None

    def entry(self, lemma: str, pos: int) -> int | None:
        """The number of a lower-case lemma with a part of speech, if it has any senses."""
        if (number := self.lemmas.number(lemma)) is None:
            return None
        entry = 4 * number + pos
        return entry if self._entry_starts[entry] < self._entry_starts[entry + 1] else None

    def entry_senses(self, entry: int) -> range:
        return range(self._entry_starts[entry], self._entry_starts[entry + 1])

    def senses(self, lemma: str, pos: int) -> range:
        number = self.lemmas.number(lemma)
        return range(0) if number is None else self.entry_senses(4 * number + pos)

    def synsets_of(self, lemma: str, pos: int) -> list[int]:
        senses = self.senses(lemma, pos)
        return self._sense_synsets[senses.start : senses.stop].tolist()

    def sense(self, lemma: str, synset: int) -> int:
        """The sense that joins a lemma to one of its synsets."""
        pos = int(self.pos[synset])
        return self.senses(lemma, pos)[self.synsets_of(lemma, pos).index(synset)]

    @cached_property
    def sense_entries(self) -> Integers:
        sizes = np.diff(self.entry_starts)
        return np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)

    @cached_property
    def pos_letters(self) -> str:
        """The parts of speech that it has. Some old copies lack their nouns."""
        return "".join(POS_LETTERS[pos] for pos in np.unique(self.pos))

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the synset ids. Copies of one version share it, however they are packed."""
        return digest([self.offsets.tobytes(), self.pos.tobytes()])

    def definition(self, synset: int) -> str:
        """The gloss up to its first usage example."""
        return _EXAMPLES.split(self.glosses[synset], maxsplit=1)[0]

    def examples(self, synset: int) -> list[str]:
        return re.findall(r'"([^"]+)"', self.glosses[synset][len(self.definition(synset)) :])

    @cached_property
    def morphology(self) -> Morphology:
        return Morphology(self._exceptions.all, self.entry)


def _located(path: str | os.PathLike[str] | None) -> tuple[Path | str | None, str]:
    """A path, a specifier for `wn`, or None for the bundled wordnet; and a hash of what is there."""
    if path is None or path == BUNDLED_NAME:
        return None, "bundled-3.0"  # The build checked these files' hashes.
    from sensewalk.wordnet.source import source_digest

    location = Path(path).expanduser().absolute()
    if location.exists() or not re.fullmatch(r"[\w-]+(:[\w.+-]+)?", str(path)):
        return location, source_digest(location)
    from sensewalk.wordnet.lmf import installed_lexicon

    specifier = str(installed_lexicon(str(path)).specifier())
    return specifier, f"wn:{specifier}"


@lru_cache(maxsize=1)
def _bundled() -> WordNet:
    return WordNet()


def open_wordnet(source: WordNetSource = None) -> WordNet:
    """A wordnet from whatever a job's `wordnet` argument holds. The bundled one is shared."""
    if isinstance(source, WordNet):
        return source
    return _bundled() if source in (None, BUNDLED_NAME) else WordNet(source)
