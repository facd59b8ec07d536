"""Looking up many words in a polarity lexicon, where some may be unknown."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sensewalk.formats.tables.records import plain
from sensewalk.lexicons.paths import SeedPath
from sensewalk.lexicons.polarity import Polarity
from sensewalk.text.reader import Status
from sensewalk.wordnet import ids
from sensewalk.wordnet.database import WordNet

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class WordPolarity:
    word: str
    status: Status
    synset: str | None = None
    name: str | None = None
    lemmas: tuple[str, ...] | None = None
    gloss: str | None = None
    positivity: float | None = None
    negativity: float | None = None
    paths: tuple[SeedPath, ...] = ()


@dataclass(frozen=True)
class WordLookup:
    """A row for each sense of each word, and one with a status for a word that has none."""

    lexicon: Polarity

    def pipe(self, words: Iterable[str]) -> Iterator[tuple[WordPolarity, ...]]:
        for word in words:
            senses = (WordPolarity(word, "ok", **plain(sense)) for sense in self.lexicon(word))
            yield tuple(senses) or (WordPolarity(word, "unknown" if word.strip() else "empty"),)


def known_synsets(wordnet: WordNet, words: Sequence[str]) -> list[int]:
    """The words' synsets. An unknown word gets a notice, or an error if no word is known."""
    found = {word: ids.lookup(wordnet, word) for word in words}
    unknown = [ids.unknown_word(wordnet, word) for word, synsets in found.items() if not synsets]
    if len(unknown) == len(found):
        raise unknown[0]
    for error in unknown:
        log.warning("%s", error)
    return list(dict.fromkeys(synset for synsets in found.values() for synset in synsets))
