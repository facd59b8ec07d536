"""Reading a user's file, plain or gzipped, or standard input, as lines of text."""

import atexit
import codecs
import gzip
import io
import logging
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import IO

from sensewalk.core import FormatError, InputError

type FilePath = str | os.PathLike[str]

STANDARD_INPUT = "-"
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITED = (".csv", ".tsv", ".tab", ".dicx")
JSON_LINES = (".jsonl", ".ndjson")
MAX_EXPANSION = 500  # Text shrinks about fourfold; very regular tables perhaps a hundredfold.
MAX_LINE_BYTES = 50_000_000
_BLOCK_BYTES = 1 << 20
_COMMON = ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
# The bytes beyond ASCII that it takes to offer these too. With fewer, the detector reads "£20" as Polish.
_RARER = {"mac-roman": 4, "iso8859-2": 5, "cp1250": 5, "cp1251": 5}
_UTF8_LETTER = re.compile(rb"\xc3[\xa0-\xb1\xb4-\xb7\xbc]|\xe2\x80[\x93-\xa6]|\xf0\x9f[\x80-\xab]")
_ADVICE = "Save it as UTF-8, or name its encoding with --encoding"
# Once for each content, as telling a file's kind takes several readings.
_warn_once = lru_cache(4096)(lambda message, content: logging.getLogger(__name__).warning(message))
_named_encoding: ContextVar[str | None] = ContextVar("encoding", default=None)


def ending(path: FilePath) -> str:
    """The lower-case ending that tells a file's kind, looking through `.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


@contextmanager
def open_bytes(path: FilePath) -> Iterator[IO[bytes]]:
    """The file's content, unpacked if it is gzipped. Failures to read it become FormatError."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).expanduser().open("rb") as file:
            content = io.BufferedReader(_Counted(file, path))
            if content.peek(2).startswith(b"\x1f\x8b"):
                content = io.BufferedReader(_Counted(gzip.GzipFile(fileobj=content), path, packed=content))
            yield content
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(path, None, f"cannot be read ({getattr(error, 'strerror', None) or error})") from None


class _Counted(io.RawIOBase):
    """Counts the bytes read, which may not far outnumber those of `packed`, and leaves closing to the file's owner."""

    def __init__(self, file: IO[bytes] | gzip.GzipFile, path: FilePath, packed: IO[bytes] | None = None) -> None:
        self._file, self._path, self._packed, self._count = file, path, packed, 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._count

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        if self._packed is not None and self._count > MAX_LINE_BYTES + MAX_EXPANSION * self._packed.tell():
            raise FormatError(self._path, None, f"unpacks to over {MAX_EXPANSION} times its size; unpack it first")
        block = self._file.read(len(buffer))
        buffer[: len(block)] = block
        self._count += len(block)
        return len(block)


def rereadable(path: FilePath) -> FilePath:
    """A pipe can be read only once, so one whose kind must be told from its content is copied first."""
    if path != STANDARD_INPUT and not (Path(path).exists() and not Path(path).is_file() and not Path(path).is_dir()):
        return path
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with open_bytes(path) as source, (copy := Path(folder, "input")).open("wb") as target:
        shutil.copyfileobj(source, target)
    return copy


def read_lines(path: FilePath) -> Iterator[str]:
    """The lines, without their ends, in bounded memory."""
    with open_bytes(path) as file:
        yield from decode_lines(file, path)


def read_text(path: FilePath) -> str:
    return "\n".join(read_lines(path))


def numbered_lines(path: FilePath) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, with their numbers from 1."""
    return ((number, line) for number, line in enumerate(map(str.strip, read_lines(path)), 1) if line)


@contextmanager
def text_encoding(name: str | None) -> Iterator[None]:
    """Read files as `name` instead of guessing, unless they are valid UTF-8 or have a byte-order mark."""
    try:
        "a".encode("utf-8" if name is None else name)
    except LookupError, ValueError:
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

    plain = len(block) - len(block.lstrip(bytes(range(1, 128))))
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
        _warn_once(f"{name} is not UTF-8, so it was read as {found}. If that is wrong, give --encoding.", hash(block))
    return found
