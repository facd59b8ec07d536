"""What all languages share, and what each gives the text path. Words are in lower case throughout."""

import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Any, NamedTuple, Protocol

POS_LETTERS = "nvar"
NOUN, VERB, ADJECTIVE, ADVERB = range(4)
POS_OF_LETTER = {"n": NOUN, "v": VERB, "a": ADJECTIVE, "s": ADJECTIVE, "r": ADVERB}
_PLAIN_MARKS = str.maketrans("’‘ʼ´`‐‑", "'''''--", "\u00ad\u200b\u200c\u200d\ufeff")


class Tag(IntEnum):
    """Finer than WordNet's parts of speech, because inflection and function words are the tagger's context."""

    NOUN = 0
    PLURAL = 1
    NAME = 2
    VERB = 3
    VERB_S = 4
    VERB_ED = 5
    VERB_ING = 6
    ADJECTIVE = 7
    ADVERB = 8
    ARTICLE = 9
    DETERMINER = 10
    POSSESSIVE = 11
    SUBJECT = 12
    PRONOUN = 13
    PREPOSITION = 14
    OF = 15
    TO = 16
    PARTICLE = 17
    CONJUNCTION = 18
    SUBORDINATOR = 19
    MODAL = 20
    BE = 21
    HAVE = 22
    DO = 23
    NOT = 24
    NUMBER = 25
    COMMA = 26
    SYMBOL = 27
    BOUNDARY = 28


PLAIN_TAGS = (Tag.NOUN, Tag.VERB, Tag.ADJECTIVE, Tag.ADVERB)  # By part of speech.
POS_OF_TAG = {
    **dict.fromkeys((Tag.NOUN, Tag.PLURAL, Tag.NAME), NOUN),
    **dict.fromkeys((Tag.VERB, Tag.VERB_S, Tag.VERB_ED, Tag.VERB_ING), VERB),
    Tag.ADJECTIVE: ADJECTIVE,
    Tag.ADVERB: ADVERB,
}
LAST_CONTENT_TAG, FIRST_MARK = int(Tag.ADVERB), int(Tag.COMMA)


def plain(text: str) -> str:
    """Lower case, with plain apostrophes and hyphens and no ligatures. Accents stay."""
    if not text.isascii() or "`" in text:
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN_MARKS))
    return text.lower()


def fold(text: str) -> str:
    """As `plain`, and without accents."""
    if (text := plain(text)).isascii():
        return text
    return "".join(one for one in unicodedata.normalize("NFD", text) if not unicodedata.combining(one))


class Morphology(Protocol):
    def bases(self, form: str) -> list[tuple[str, int]]:
        """The other words that this may be an inflection of, with their parts of speech, be they lemmas or not."""

    def tags(self, form: str, lemma: str, pos: int) -> tuple[Tag, ...]:
        """The tags that `form` can have as a form of `lemma`."""

    def guesses(self, form: str) -> tuple[Tag, ...]:
        """The tags that an unknown word can have, the likeliest first."""

    def inflections(self, lemma: str, pos: int) -> list[str]:
        """The lemma and its forms."""


class Negation(NamedTuple):
    negators: Collection[str]
    pairs: Collection[tuple[str, str]]  # Words that negate only together.
    prefixes: Collection[str]  # Negators of the next word alone.
    continuing: Collection[str]  # Negators that do not cancel an earlier one.
    disarming: Collection[str]  # After a negator, these make it none.
    numbering: Collection[str]  # Before digits, these are none.
    clause_openers: Collection[str]
    joiners: Collection[str]  # These open a clause if a subject or a verb follows.


class Shifters(NamedTuple):
    stronger: Collection[str]
    weaker: Collection[str]
    contrasts: Collection[str]
    unreal: Collection[str]
    excess: Collection[str]
    interjections: Collection[str]  # They praise nothing where they open a clause or stand apart.
    fillers: Collection[tuple[str, str]]  # The first word praises nothing before the second.
    abilities: Collection[str]  # Negated, and with a limit or a comparative after them, these say "to the utmost".
    limits: Collection[str]
    longings: Collection[str]  # What one cannot do for eagerness.
    comparative: frozenset[str]  # Patterns.


class Numbers(NamedTuple):
    """What text2num, which reads the plain number words, leaves to us."""

    scales: Mapping[str, float]
    short_scales: Mapping[str, float]  # As in "$5m".
    units: Mapping[str, str]
    fractions: Mapping[str, float]
    minus: Collection[str]
    plus: Collection[str]  # As in "two and a half".
    links: Collection[str]  # As in "a quarter of a million".
    share: Collection[str]  # As in "a third of".
    times: Collection[str]  # Units of time.
    ordinal_endings: Collection[str]


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    tagger_model: Path
    morphology: Callable[[Iterable[str]], Morphology]  # From a lexicon's lines of "pos form lemma...".
    second_spelling: Callable[[str], str]  # What to look up where the lexicon lacks a word as it is written.
    outline: Callable[[str], str]  # What the spellings of one word have in common.
    contraction: Callable[[str], Sequence[tuple[int, str]]]  # The length and full form of each part, or nothing.
    elision: Callable[[str], Sequence[tuple[int, str]]]  # The same, for what even a dictionary counts as two words.
    clitics: str  # A pattern for the words that begin with an apostrophe.
    abbreviations: Collection[str]  # With their full stops.
    titles: Collection[str]
    after_number: Mapping[str, str]  # Words that are others after a number.
    function_words: Mapping[str, Sequence[Tag]]
    also_content: Mapping[str, Collection[int]]
    auxiliaries: Mapping[Tag, str]
    particles: Collection[str]  # Those that a verb's object can stand before.
    placeholders: Mapping[str, str]
    name_joiners: Collection[str]
    definition_lead_ins: Sequence[str]
    definition_frames: Sequence[str]
    negation: Negation
    shifters: Shifters
    numbers: Numbers


def load_language(folder: Path, *functions: Any) -> Language:
    """From a folder that is named by the language's code, and holds its `words.toml` and `tagger.npz`."""
    given = tomllib.loads((folder / "words.toml").read_text(encoding="utf-8"))

    def listed(words: Any) -> Any:
        return (
            frozenset(tuple(one.split("+")) if "+" in one else one for one in words.split())
            if isinstance(words, str)
            else words
        )

    closed: dict[str, list[Tag]] = {}
    for name, words in given["function_words"].items():
        for word in words.split():
            closed.setdefault(word, []).append(Tag[name])
    given |= {name: listed(given[name]) for name in ("abbreviations", "titles", "particles", "name_joiners")}
    for name, kind in (("negation", Negation), ("shifters", Shifters), ("numbers", Numbers)):
        given[name] = kind(**{part: listed(words) for part, words in given[name].items()})
    also = {word: letters for letters, words in given["also_content"].items() for word in words.split()}
    given["also_content"] = {word: list(map(POS_LETTERS.index, letters)) for word, letters in also.items()}
    given["placeholders"] = {word: key for key, words in given["placeholders"].items() for word in words.split()}
    given |= {
        "function_words": closed,
        "auxiliaries": {Tag[name]: lemma for name, lemma in given["auxiliaries"].items()},
    }
    return Language(folder.name, folder / "tagger.npz", *functions, **given)
