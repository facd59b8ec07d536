"""Splitting text into sentences and words, with offsets into the original."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from sensewalk.errors import InputError
from sensewalk.wordnet.morphology import fold

MAX_TEXT_CHARACTERS = 50_000_000
NO_POS = -1

_APOSTROPHES = "'’‘ʼ´`"
_APOSTROPHE = f"[{_APOSTROPHES}]"
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u00ad])"
_CLITIC = rf"{_APOSTROPHE}(?:s|re|ve|ll|d|m)\b"
_WORD = re.compile(
    rf"""
    (?:https?://|www\.)[^\s<>"]*[\w/] | [\w.+-]{{1,64}}@\w[\w-]*(?:\.\w[\w-]*)+   # addresses
    | (?P<id> \d{{8}}-[nvasr]\b | \w[\w'.-]{{0,70}}
        (?: \.[nvasr]\.\d\d\b | \#[nvasr](?:\#\d+)?\b | %[1-5]:\d\d:\d\d:[\w'.()-]*:\d* ) )
    | (?:[a-z]\.){{2,}} | (?:mr|mrs|ms|dr|prof|st|jr|sr|mt|inc|corp|ltd|etc)\.      # abbreviations
    | (?<![\w.])\.\d+ | \d+(?:[.,:/]\d+)+
    | n{_APOSTROPHE}t\b | (?<=[\w.]){_CLITIC}
    | [a-z]{{1,6}}?(?=n{_APOSTROPHE}t\b)
    | (?:do|does|did|is|are|was|were|has|have|had|could|would|should|ca)(?=nt\b) | (?<=[a-z])nt\b
    | {_LETTER}+ (?: (?!{_CLITIC}){_APOSTROPHE}{_LETTER}+ )*
    | \.\.\.+ | --+ | (?<![^\W_])[-‐‑]|[-‐‑](?![^\W_]) | [^\w\s\-‐‑\ufe0f\u200b-\u200d\ufeff]
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HALF_CHARACTERS = re.compile("[\ud800-\udfff]")  # As in a tweet that was cut inside an emoji.
_PLAIN = re.compile(r"\S+")
_FULL_FORMS = {"n't": "not", "nt": "not", "-": "--"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}


class Word(NamedTuple):
    """A word before tagging. A tagger or a corpus may give `pos` (NO_POS: a function word) and `lemma`."""

    text: str
    start: int
    end: int
    form: str
    pos: int | None = None
    lemma: str | None = None
    is_id: bool = False
    after_hyphen: bool = False


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without the space around it."""
    from sentencex import get_sentence_boundaries

    check_text(text)
    for boundary in get_sentence_boundaries("en", _HALF_CHARACTERS.sub("\ufffd", text)):
        sentence = boundary["text"]
        if stripped := sentence.strip():
            start = boundary["start_index"] + len(sentence) - len(sentence.lstrip())
            yield start, start + len(stripped)


def check_text(text: object) -> None:
    if not isinstance(text, str):
        raise InputError(f"A text must be a string, not {type(text).__name__}.")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise InputError(f"A text has more than {MAX_TEXT_CHARACTERS:,} characters. Split it.")


def split_words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """The words and marks of `text[start:end]`. A hyphen inside a word splits it and is dropped."""
    words: list[Word] = []
    for chunk in _PLAIN.finditer(text, start, len(text) if end is None else end):
        at, written = chunk.start(), chunk[0]
        is_clitic = written[0] in _APOSTROPHES and bool(words) and words[-1].form[-1:].isalnum()  # "John 's"
        for piece, first, last, form, is_id, after_hyphen in (_pieces if len(written) < 40 else _split)(
            written, is_clitic
        ):
            words.append(_new_word((piece, at + first, at + last, form, None, None, is_id, after_hyphen)))
    return words


def _split(chunk: str, is_clitic: bool) -> list[tuple[str, int, int, str, bool, bool]]:
    if is_clitic and re.fullmatch(_CLITIC, chunk, re.IGNORECASE):
        return [(chunk, 0, len(chunk), plain_form(chunk), False, False)]
    pieces: list[tuple[str, int, int, str, bool, bool]] = []
    for match in _WORD.finditer(chunk):
        form, (start, end) = plain_form(match[0]), match.span()
        if form == "not" and pieces and pieces[-1][3] in _BEFORE_NOT:
            pieces[-1] = (*pieces[-1][:3], _BEFORE_NOT[pieces[-1][3]], False, False)
        after_hyphen = bool(pieces) and pieces[-1][2] == start - 1 and chunk[start - 1] in "-‐‑"
        if form:
            pieces.append((match[0], start, end, form, match["id"] is not None, after_hyphen))
    return pieces


_pieces = lru_cache(maxsize=1 << 15)(_split)
_new_word = partial(tuple.__new__, Word)  # Three times as fast as calling the class.


def plain_form(written: str) -> str:
    form = fold(written)
    return _FULL_FORMS.get(form, form)
