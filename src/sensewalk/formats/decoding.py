"""From bytes to lines of text, in the encoding that is named or guessed."""

import codecs
import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from typing import IO

from sensewalk.core.errors import FormatError, InputError

MAX_LINE_BYTES = 50_000_000
_BLOCK_BYTES = 1 << 20
_COMMON = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# The bytes beyond ASCII that it takes to offer these too. With fewer, the detector reads "£20" as Polish.
_RARER = {"mac-roman": 4, "iso8859-2": 5, "cp1250": 5, "cp1251": 5}
_UTF8_LETTER = re.compile(rb"\xc3[\xa0-\xb1\xb4-\xb7\xbc]|\xe2\x80[\x93-\xa6]|\xf0\x9f[\x80-\xab]")
_ADVICE = "Save it as UTF-8, or name its encoding with --encoding"
_named_encoding: ContextVar[str | None] = ContextVar("encoding", default=None)

log = logging.getLogger(__name__)


@contextmanager
def text_encoding(name: str | None) -> Iterator[None]:
    """Read files as `name` instead of guessing, unless they are valid UTF-8 or have a byte-order mark."""
    try:
        "a".encode("utf-8" if name is None else name)
    except (LookupError, ValueError):
        raise InputError(f"{name!r} is not a text encoding. Give one such as cp1252, mac-roman or latin2.") from None
    token = _named_encoding.set(name)
    try:
        yield
    finally:
        _named_encoding.reset(token)


def decode_lines(file: IO[bytes], name: object) -> Iterator[str]:
    """The lines of a stream. The first block that is not plain ASCII settles the encoding."""
    named, encoding, decoder = _named_encoding.get(), None, codecs.getincrementaldecoder("ascii")()
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished, count, block = "", 0, b"..."
    while block:
        block = file.read(_BLOCK_BYTES)
        if is_settling := encoding is None and (not block.isascii() or b"\0" in block):
            block += b"" if b"\0" in block else file.readline(MAX_LINE_BYTES)  # End on a whole character.
            decoder = codecs.getincrementaldecoder(encoding := _encoding(block, name, named))()
        try:
            text = line_ends.decode(decoder.decode(block, not block), not block)
        except UnicodeError as error:
            line = count + 1 + block.count(b"\n", 0, getattr(error, "start", 0))
            raise FormatError(name, line, f"has bytes that are not {encoding}. {_ADVICE}") from None
        if is_settling and "\0" in text:
            raise FormatError(name, None, f"holds a NUL character, so it is not plain text. {_ADVICE}")
        *lines, unfinished = (unfinished + text.replace("\ufeff", "")).split("\n")
        count += len(lines)
        if len(unfinished) > MAX_LINE_BYTES:
            raise FormatError(name, count + 1, f"is longer than {MAX_LINE_BYTES:,} characters; split it")
        yield from lines
    if unfinished:
        yield unfinished


def _encoding(block: bytes, name: object, named: str | None) -> str:
    with suppress(UnicodeError):
        if "\0" not in block.decode():  # UTF-16 without a mark is often valid UTF-8, with NULs.
            return "utf-8"
    is_marked = block.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    if named and not is_marked:
        return named
    import chardet

    plain = len(re.split(rb"[^\x01-\x7f]", block, maxsplit=1)[0])
    sample = block[max(plain - 100, 0) :]  # The detector weighs only the start of what it is given.
    clues = len(sample.translate(None, bytes(range(128))))
    offered = _COMMON + [encoding for encoding, least in _RARER.items() if clues >= least]
    found = chardet.detect(sample, max_bytes=len(sample), include_encodings=offered, compat_names=False)["encoding"]
    if found is None:
        raise FormatError(name, None, f"is not text in a known encoding. {_ADVICE}, or give it its own ending")
    if not found.startswith("utf") and (mixed := _UTF8_LETTER.search(block)):
        line = block.count(b"\n", 0, mixed.start()) + 1
        raise FormatError(name, None, f"is damaged UTF-8, or mixes it (near line {line}) with another. {_ADVICE}")
    if not is_marked and found != "utf-8":
        _warn_once(str(name), found, hash(block))
    return found


@lru_cache(maxsize=4096)
def _warn_once(name: str, encoding: str, content: int) -> None:
    """Telling a file's kind may take several readings."""
    log.warning("%s is not UTF-8, so it was read as %s. If that is wrong, give --encoding.", name, encoding)
