"""Splitting text into sentences and words, with offsets into the original."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from sensewalk.errors import InputError
from sensewalk.wordnet.morphology import fold

MAX_TEXT_CHARACTERS = 50_000_000
NO_POS = -1

_APOSTROPHE = "['’‘ʼ´`]"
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
    for boundary in get_sentence_boundaries("en", text):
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
        written = chunk[0]
        if written.isalpha() and not written.endswith(("nt", "NT")):  # Most words need no more than this.
            words.append(Word(written, *chunk.span(), fold(written)))
            continue
        for match in _WORD.finditer(text, *chunk.span()):
            form = plain_form(match[0])
            if form == "not" and words and words[-1].form in _BEFORE_NOT:
                words[-1] = words[-1]._replace(form=_BEFORE_NOT[words[-1].form])
            at, stop = match.span()
            after_hyphen = bool(words) and words[-1].end == at - 1 and text[at - 1] in "-‐‑"
            words.append(Word(match[0], at, stop, form, None, None, match["id"] is not None, after_hyphen))
    return words


def plain_form(written: str) -> str:
    form = fold(written)
    return _FULL_FORMS.get(form, form)
