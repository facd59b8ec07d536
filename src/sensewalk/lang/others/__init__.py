"""Any other language: its words come from a lexicon, its forms from libraries, and its negators from a small file."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sensewalk.lang.en import ENGLISH
from sensewalk.lang.language import FIRST_MARK, Language, Morphology, Negation, Numbers, Shifters, Tag

_POINTS = re.compile("[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u0640]")
_ONE_LETTER = str.maketrans({"ё": "е", "œ": "oe", "æ": "ae", "β": "ss"})
_MARKS = {word: tags for word, tags in ENGLISH.function_words.items() if tags[0] >= FIRST_MARK}
_MARKS |= {mark: [Tag.BOUNDARY] for mark in "¿¡।؟؛"} | {"،": [Tag.COMMA]}
_SHORTEST_PART, _SHORTEST_HEAD, _LONGEST_LINK, _LONGEST_COMPOUND = 3, 4, 2, 45
_TAGGED = {"clauses": Tag.SUBORDINATOR, "articles": Tag.ARTICLE, "subjects": Tag.SUBJECT, "negators": Tag.NOT}
_NONE: frozenset[Any] = frozenset()
Parts = Sequence[tuple[int, str]]


def unpointed(word: str) -> str:
    """Without marks of stress and vowels, which dictionaries write and texts do not. Accented letters stay."""
    return word if word.isascii() else _POINTS.sub("", unicodedata.normalize("NFC", word))


def loose(word: str) -> str:
    """What the spellings of one word share: "straße" and "strasse", "ёж" and "еж". People type β for ß."""
    if word.isascii():
        return word
    word = unpointed(word.casefold())
    return word.translate(_ONE_LETTER) if word[:1] < "\u0370" or word[:1] >= "\u0400" else word


def words_of(code: str) -> dict[str, frozenset[str]]:
    """The lists in a language's file, if it has one. `fr.toml` says what each is."""
    path = Path(__file__).with_name(f"{code}.toml")
    given = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    return {name: frozenset(words.split()) for name, words in given.items()}


def _elision(is_word: Callable[[str], bool], key: str) -> Parts:
    """As in "l'eau" and "İzmir'de", unless the whole is a word, as "aujourd'hui" is."""
    first, apostrophe, rest = key.partition("'")
    return [(len(first) + 1, first), (len(rest), rest)] if apostrophe and first and rest and not is_word(key) else []


def compound(is_word: Callable[[str], bool], key: str, is_first: Callable[[str], bool] | None = None) -> Parts:
    """Its longest known end, if a known word and perhaps a linking letter or two stand before that."""
    for cut in range(_SHORTEST_PART, len(key) - _SHORTEST_HEAD + 1 if len(key) <= _LONGEST_COMPOUND else 0):
        if is_word(key[cut:]):
            firsts = (
                key[: cut - link] for link in range(_LONGEST_LINK + 1) if cut - link >= _SHORTEST_PART + (link > 0)
            )
            if first := next(filter(is_first or is_word, firsts), None):
                return [(cut, first), (len(key) - cut, key[cut:])]
    return []


def other_language(
    code: str, morphology: Morphology, is_word: Callable[[str], bool], frequent: Collection[str], compounds: bool
) -> Language:
    """`frequent` are its function words, and `compounds` says whether it writes those as one word."""
    listed, elision = words_of(code), partial(_elision, is_word)

    def own(name: str) -> frozenset[str]:
        return listed.get(name, _NONE)

    def is_part(key: str) -> bool:
        return key not in closed and is_word(key)

    def contraction(key: str) -> Parts:
        if "'" in key or not compounds or key in closed or is_word(key):
            return elision(key)
        return compound(is_part, key) or compound(is_part, key, lambda first: bool(compound(is_part, first)))

    tags = {Tag.PARTICLE: frequent} | {tag: own(name) for name, tag in _TAGGED.items()}
    closed = {word: [tag] for tag, words in tags.items() for word in words} | _MARKS
    signs = {sign: name for sign, name in ENGLISH.numbers.units.items() if not sign[0].isalpha()}
    return replace(
        ENGLISH,
        code=code,
        morphology=lambda exceptions: morphology,
        second_spelling=str,
        outline=str,
        contraction=contraction,
        elision=elision,
        clitics="(?!)",
        abbreviations=own("abbreviations") or {"etc."},
        titles=_NONE,
        after_number={},
        function_words=closed,
        also_content={},
        auxiliaries={},
        particles=_NONE,
        placeholders={},
        name_joiners=_NONE,
        negation=Negation(own("negators"), (), (), own("continuing"), own("disarming"), (), own("clauses"), ()),
        shifters=Shifters(own("stronger"), own("weaker"), own("contrasts"), *[_NONE] * 8),
        numbers=Numbers({}, {}, signs, {}, *[_NONE] * 6),
    )
