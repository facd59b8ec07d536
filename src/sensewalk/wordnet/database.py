"""Opening a wordnet, and looking things up in it."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from sensewalk.core import PACKAGE, FormatError, NamedArrays, NotInWordNetError, cached, checked
from sensewalk.core.cache import PREPARED
from sensewalk.formats.text import FilePath, ending
from sensewalk.lang.language import POS_LETTERS, plain
from sensewalk.wordnet import ids
from sensewalk.wordnet.notation import Relation
from sensewalk.wordnet.synsets import Synsets
from sensewalk.wordnet.word_lists import in_file

BUNDLED = PACKAGE / "data" / "bundled" / "wordnet-3.0"
BUNDLED_NAME = "3.0"
WORDNET_LAYERS = ("formats", "lang", "wordnet")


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


@checked
class WordNet(Synsets):
    """The bundled WordNet 3.0, or a Princeton-format folder or archive, a WN-LMF file, or a lexicon of `wn`.

    >>> WordNet().synset("dog#n#1").id
    '02084071-n'
    """

    def __init__(self, path: FilePath | None = None) -> None:
        self.source, digest = _located(path)
        super().__init__(cached("wordnet", digest, WORDNET_LAYERS, self._compile, "Compiling the wordnet"), digest)

    def _compile(self) -> NamedArrays:
        from sensewalk.wordnet.compiler import compile_source
        from sensewalk.wordnet.lmf import Lexicons
        from sensewalk.wordnet.princeton import read_princeton

        location = self.source or BUNDLED
        if self.source is None and not (BUNDLED / "data.noun").exists():  # A wheel has it compiled alone.
            raise FormatError(PREPARED, None, "has lost the bundled wordnet, or it is damaged; install sensewalk again")
        if isinstance(location, str):
            source = Lexicons(location).source(_bundled)
        else:
            file, chosen = in_file(location)
            source = Lexicons(file, chosen).source(_bundled) if ending(file) == ".xml" else read_princeton(file)
        if not source.records:
            raise FormatError(self.source, None, "holds no synsets")
        return compile_source(source)

    def __reduce__(self) -> tuple[Any, ...]:
        return open_wordnet, (self.source,)

    def synset(self, identifier: str | int) -> Synset:
        """The synset with this number, or any form of id: `02084071-n`, `dog.n.01`, `dog#n#1`, a sense key."""
        if not isinstance(identifier, str) and not -len(self) <= identifier < len(self):
            raise NotInWordNetError(f"{self.title} has the synsets 0 to {len(self) - 1}, and not {identifier}.")
        number = ids.resolve(self, identifier) if isinstance(identifier, str) else range(len(self))[identifier]
        (id, name, words, gloss), pos, lexicon = self.summary(number), int(self.pos[number]), self.lexicon
        lemmas = list(map(plain, words))
        senses = [self.sense(lemma, number) for lemma in lemmas]
        keys = tuple(lexicon.sense_keys[sense] for sense in senses)
        sense_ids = (f"{one}#{POS_LETTERS[pos]}#{lexicon.synsets_of(one, pos).index(number) + 1}" for one in lemmas)
        counts = tuple(int(lexicon.sense_counts[sense]) for sense in senses)
        return Synset(number, id, name, POS_LETTERS[pos], words, gloss, keys, tuple(sense_ids), counts)

    def synsets(self, word: str) -> list[Synset]:
        """Every synset of a word or phrase, inflected or not; `good#a` picks a part of speech, an id one synset."""
        return [self.synset(number) for number in ids.lookup(self, word)]

    def related(self, identifier: str | int, relation: str) -> list[Synset]:
        """The synsets that one points to by a relation, such as "hypernym" or "antonym"."""
        wanted, pointers = Relation.named(relation), self.pointers(self.synset(identifier).number)
        return [self.synset(target) for kind, target in dict.fromkeys(pointers) if kind == wanted]


type WordNetSource = WordNet | FilePath | None
_bundled = cache(WordNet)


def _located(path: FilePath | None) -> tuple[Path | str | None, str]:
    """A path, a specifier for `wn`, or None for the bundled wordnet; and a hash of what is there."""
    if path is None or path == BUNDLED_NAME:
        return None, "bundled-3.0"  # The build checked these files' hashes.
    from sensewalk.wordnet.princeton import source_digest

    location = Path(path).expanduser().absolute()
    if location.exists() or not re.fullmatch(r"[\w-]+(:[\w.+-]+)?", str(path)):
        file, chosen = in_file(location)
        return location, source_digest(file) + chosen
    from sensewalk.wordnet.lmf import installed_lexicon

    specifier = str(installed_lexicon(str(path)).specifier())
    return specifier, f"wn:{specifier}"


def open_wordnet(source: WordNetSource = None) -> WordNet:
    """A wordnet from whatever a job's `wordnet` argument holds. The bundled one is shared."""
    if isinstance(source, WordNet):
        return source
    return _bundled() if source in (None, BUNDLED_NAME) else WordNet(source)
