"""The rows of a ranking."""

from dataclasses import dataclass

from sensewalk.lexicons.paths import SeedPath


@dataclass(frozen=True, slots=True)
class RankedSynset:
    """A synset and its score. `paths` come with `explain`."""

    synset: str
    name: str
    lemmas: tuple[str, ...]
    gloss: str
    score: float
    paths: tuple[SeedPath, ...] = ()


@dataclass(frozen=True, slots=True)
class RankedWord:
    """A word, the senses that it was ranked for, and their parts of speech, of which `pos` is the first.

    A word that the wordnet lacks has none of those.
    """

    word: str
    pos: str | None
    score: float
    parts_of_speech: tuple[str, ...] = ()
    senses: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CorpusWord:
    """A word form as a user's texts have it, in its commonest reading there."""

    word: str
    pos: str | None
    score: float
    lemma: str
    count: int
    example: str
    senses: tuple[str, ...] = ()
