"""Splitting text into sentences and words, with offsets into the original."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from sentencex import get_sentence_boundaries

from sensewalk.core.errors import InputError
from sensewalk.wordnet.morphology import fold

MAX_TEXT_CHARACTERS = 50_000_000
NO_POS = -1
REMEMBERED_FORMS = 1 << 16
_LONGEST_REMEMBERED = 40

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
_is_clitic = re.compile(_CLITIC, re.IGNORECASE).fullmatch
_FULL_FORMS = {"n't": "not", "nt": "not", "-": "--"}
_BEFORE_NOT = {"ca": "can", "wo": "will", "sha": "shall"}


@dataclass(slots=True)
class Word:
    """A word before tagging. A tagger or a corpus may give `pos` (NO_POS: a function word) and `lemma`.

    It has no place, so that one object serves for all its occurrences. Nothing may change it.
    """

    text: str
    form: str
    pos: int | None = None
    lemma: str | None = None
    is_id: bool = False
    after_hyphen: bool = False


class Run(NamedTuple):
    """Words, and where each starts in its text."""

    words: list[Word]
    starts: list[int]

    def end(self, at: int) -> int:
        return self.starts[at] + len(self.words[at].text)

    def touches(self, at: int) -> bool:
        """Whether a word follows the one before it with nothing between."""
        return at > 0 and self.starts[at] == self.end(at - 1)


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each sentence, without the space around it."""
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


def split_words(text: str, start: int = 0, end: int | None = None) -> Run:
    """The words and marks of `text[start:end]`. A hyphen inside a word splits it and is dropped."""
    words: list[Word] = []
    starts: list[int] = []
    at = start
    for chunk in text[start:end].split():
        at = text.find(chunk, at)
        if chunk[0] in _APOSTROPHES and words and words[-1].form[-1:].isalnum() and _is_clitic(chunk):  # "John 's"
            words.append(Word(chunk, plain_form(chunk)))
            starts.append(at)
        else:
            for word, offset in (_remembered if len(chunk) < _LONGEST_REMEMBERED else _split)(chunk):
                words.append(word)
                starts.append(at + offset)
        at += len(chunk)
    return Run(words, starts)


def _split(chunk: str) -> list[tuple[Word, int]]:
    if chunk.isalpha() and chunk.isascii() and not (form := chunk.lower()).endswith("nt"):  # Most are one word.
        return [(Word(chunk, form), 0)]
    pieces: list[tuple[Word, int]] = []
    end = None
    for match in _WORD.finditer(chunk):
        form, start = plain_form(match[0]), match.start()
        if form == "not" and pieces and (before := pieces[-1][0]).form in _BEFORE_NOT:
            pieces[-1] = Word(before.text, _BEFORE_NOT[before.form]), pieces[-1][1]
        if form:
            after_hyphen = end == start - 1 and chunk[start - 1] in "-‐‑"
            pieces.append((Word(match[0], form, is_id=match["id"] is not None, after_hyphen=after_hyphen), start))
            end = match.end()
    return pieces


_remembered = lru_cache(REMEMBERED_FORMS)(_split)


def plain_form(written: str) -> str:
    form = fold(written)
    return _FULL_FORMS.get(form, form)
