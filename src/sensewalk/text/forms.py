"""Splitting what stands between spaces into words and marks. This is done once for each distinct string."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from sensewalk.lang.language import Language, plain

HYPHENS = "-‐‑"
LOWER, TITLE, UPPER, INITIAL, DIGITS, ADDRESS, ID, MARK = range(8)  # Shapes. Those up to INITIAL are of letters.
NO_POS, PROPER = -1, -2  # As a given part of speech: a function word, and a name.

_new = tuple.__new__  # Three times as fast as calling the class.
_HIDDEN = re.compile(
    r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,10});|\\u[0-9a-c][0-9a-f]{3}|[\u00ad\u200b-\u200d\ufe0f\ufeff]"
)
# To Python, the marks of Hebrew, Arabic and the Indian scripts are no part of a word.
_LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0670\u0900-\u0963\u0971-\u0dff])+"
_PIECE = r"""
    (?P<address> (?:https?://|ftp://|www\.)[^\s<>"]*[\w/] | [\w.+-]{{1,64}}@\w[\w-]*(?:\.\w[\w-]*)+ | (?<!\w)@\w+
        | (?<![\w/])[~.]{{0,2}}/[\w.-]{{1,64}}/[\w./-]*\w
        | \w[\w./-]{{0,70}}\.(?-i:com|org|net|edu|gov|io|uk|ly|html?|pdf|txt|csv|json|docx?|xlsx?|py|js|md|png|jpe?g)\b
          (?:/[^\s<>"]*[\w/])? )
    | (?P<id> \d{{8}}-[nvasr]\b | \w[\w'.-]{{0,70}}
        (?: \.[nvasr]\.\d\d\b | \#[nvasr](?:\#\d+)?\b | %[1-5]:\d\d:\d\d:[\w'.()-]*:\d* ) )
    | (?:[a-z]\.){{2,}} | [a-z]\.[a-z]\b | {abbreviations} | {clitics}
    | (?<![\w.])\.\d+ | \d+(?:[.,:/]\d+)+
    | {letters} (?: ['’‘ʼ´`]{letters} )*
    | \.\.\.+ | --+ | `` | '' | (?<![^\W_])[-‐‑] | [-‐‑](?![^\W_]) | [^\w\s\-‐‑]
"""


class Form(NamedTuple):
    """A word as written. `key` is its plain, full form.

    A tagger or a corpus may give `pos` and `lemma`; `is_target` insists on that lemma.
    """

    text: str
    key: str
    shape: int
    pos: int | None = None
    lemma: str | None = None
    is_target: bool = False


Piece = tuple[Form, int, int]  # With its start and end.


def shape_of(text: str) -> int:
    if text[0].isupper():
        is_upper = text.isupper() or (len(text) > 2 and text.removesuffix("s").isupper())  # "NGOs"
        return INITIAL if len(text) == 1 else UPPER if is_upper else TITLE
    if text[0].isalpha():
        return LOWER
    return DIGITS if any(map(str.isdigit, text)) else LOWER if any(map(str.isalpha, text)) else MARK


class Splitter:
    """A hyphen inside a word splits it and is dropped."""

    def __init__(self, language: Language) -> None:
        self._language = language
        abbreviations = "|".join(map(re.escape, sorted(language.abbreviations)))
        pattern = _PIECE.format(abbreviations=abbreviations, clitics=language.clitics, letters=_LETTERS)
        self._find = re.compile(pattern, re.VERBOSE | re.IGNORECASE).finditer
        self._marks = {mark: Form(mark, mark, MARK) for mark in ',.;:!?)"'}

    def forms(self, text: str) -> list[Form]:
        return [form for chunk in text.split() for form, _, _ in self(chunk)]

    def __call__(self, chunk: str) -> list[Piece]:
        # Most chunks are a plain word, alone or with one mark.
        mark = self._marks.get(chunk[-1])
        word = chunk[:-1] if mark else chunk
        key = word.lower()
        if word.isalpha() and word.isascii() and not self._language.contraction(key):
            piece = _new(Form, (word, key, LOWER if word == key else shape_of(word), None, None, False)), 0, len(word)
            if not mark:
                return [piece]
            if key + mark.key not in self._language.abbreviations:
                return [piece, (mark, len(word), len(chunk))]
        shown, starts, ends = _visible(chunk)
        return [(form, starts[at], ends[at + len(form.text) - 1]) for form, at in self._pieces(shown)]

    def _pieces(self, chunk: str) -> Iterator[tuple[Form, int]]:
        for match in self._find(chunk):
            text, key, start = match[0], plain(match[0]), match.start()
            if match.lastgroup:
                yield Form(text, key, ADDRESS if match.lastgroup == "address" else ID), start
            elif parts := self._language.contraction(key):
                cut = max(len(text) - parts[-1][0], 0)
                if len(parts) > 1 and cut:
                    yield Form(text[:cut], parts[0][1], shape_of(text[:cut])), start
                yield Form(text[cut:], parts[-1][1], LOWER), start + cut
            elif key.strip():
                yield Form(text, "--" if key == "-" else key, shape_of(text)), start


def _visible(chunk: str) -> tuple[str, list[int] | range, list[int] | range]:
    """With entities and escapes decoded, and invisible characters dropped; and where each character starts and ends."""
    if not _HIDDEN.search(chunk):
        return chunk, range(len(chunk)), range(1, len(chunk) + 1)
    shown: list[tuple[str, int, int]] = []
    for match in re.finditer(f"({_HIDDEN.pattern})|.", chunk):
        decoded = chr(int(match[0][2:], 16)) if match[0].startswith("\\u") else html.unescape(match[0])
        if match[1] and len(decoded) > 2:  # No entity after all.
            shown += [(one, at, at + 1) for at, one in enumerate(match[0], match.start())]
        else:
            shown += [(one, *match.span()) for one in decoded if not _HIDDEN.match(one)]
    return "".join([one for one, _, _ in shown]), [start for _, start, _ in shown], [end for _, _, end in shown]
