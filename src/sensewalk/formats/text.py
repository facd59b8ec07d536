"""Reading a user's file, plain or gzipped, or standard input, as lines of text."""

import atexit
import codecs
import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, TypeAlias, cast

from sensewalk.core.errors import FormatError

FilePath: TypeAlias = str | os.PathLike[str]

STANDARD_INPUT = "-"
MAX_LINE_BYTES = 50_000_000
MAX_EXPANSION = 500  # Text shrinks about fourfold; very regular tables perhaps a hundredfold.
_BLOCK_BYTES = 1 << 20
_UTF8_LETTER = re.compile(rb"\xc3[\xa0-\xbf]|\xe2\x80[\x93-\xa6]|\xf0\x9f")
_GZIP_MAGIC = b"\x1f\x8b"


def ending(path: FilePath) -> str:
    """The lower-case ending that tells a file's kind, looking through `.gz`."""
    return Path(Path(path).name.lower().removesuffix(".gz")).suffix


@contextmanager
def open_bytes(path: FilePath) -> Iterator[IO[bytes]]:
    """The file's content, unpacked if it is gzipped. Failures to read it become FormatError."""
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else Path(path).expanduser().open("rb") as file:
            buffered = io.BufferedReader(cast(io.RawIOBase, _Unclosed(file)))
            is_packed = buffered.peek(2)[:2] == _GZIP_MAGIC
            yield io.BufferedReader(cast(io.RawIOBase, _Unpacked(buffered, path))) if is_packed else buffered
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(path, None, f"cannot be read ({getattr(error, 'strerror', None) or error})") from None


class _Unclosed(io.RawIOBase):
    """Counts the bytes read, and leaves closing to the file's owner."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._count = file, 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._count

    def readinto(self, buffer: "bytearray") -> int:  # type: ignore[override]
        block = self._file.read(len(buffer))
        buffer[: len(block)] = block
        self._count += len(block)
        return len(block)


class _Unpacked(_Unclosed):
    def __init__(self, packed: IO[bytes], path: FilePath) -> None:
        super().__init__(cast(IO[bytes], gzip.GzipFile(fileobj=packed)))
        self._packed, self._path = packed, path

    def readinto(self, buffer: "bytearray") -> int:  # type: ignore[override]
        if self._count > MAX_LINE_BYTES + MAX_EXPANSION * self._packed.tell():
            raise FormatError(self._path, None, f"unpacks to over {MAX_EXPANSION} times its size; unpack it first")
        return super().readinto(buffer)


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
    for number, line in enumerate(read_lines(path), 1):
        if line := line.strip():
            yield number, line


def decode_lines(file: IO[bytes], name: object) -> Iterator[str]:
    """Lines from UTF-8, UTF-16 or Windows-1252. The first block that is not plain ASCII settles which."""
    decoder = None
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    unfinished, count = "", 0
    while block := file.read(_BLOCK_BYTES):
        if decoder is None and (not block.isascii() or b"\0" in block):
            block += b"" if b"\0" in block else file.readline(MAX_LINE_BYTES)  # End on a whole character.
            decoder = codecs.getincrementaldecoder(_encoding(block, name))()
        try:
            text = line_ends.decode(decoder.decode(block) if decoder else block.decode())
        except UnicodeError:
            raise FormatError(name, None, f"changes its encoding after line {count}; save it as UTF-8") from None
        *lines, unfinished = (unfinished + text.replace("\ufeff", "")).split("\n")
        count += len(lines)
        if len(unfinished) > MAX_LINE_BYTES:
            raise FormatError(name, count + 1, f"is longer than {MAX_LINE_BYTES:,} characters; split it")
        yield from lines
    if line_ends.decode("", final=True) or unfinished:
        yield unfinished


def _encoding(block: bytes, name: object) -> str:
    from charset_normalizer import from_bytes

    candidates = ["utf_8", "utf_16", "cp1252"]
    matches = from_bytes(block, cp_isolation=candidates, threshold=float("inf"), preemptive_behaviour=False)
    # In this order, not by score: in a short text the scores take a lone "€" for three letters of Windows-1252.
    match = min(matches, key=lambda match: candidates.index(match.encoding), default=None)
    if match is not None and "\0" in str(match) and block.count(b"\0") < len(block) // 20 + 2:
        raise FormatError(name, None, "holds a NUL character, so it is not plain text; take that out")
    if match is None or "\0" in str(match) or (match.encoding == "cp1252" and match.chaos > 1):
        raise FormatError(
            name,
            None,
            "is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, or give it its own ending",
        )
    if match.encoding == "cp1252" and (mixed := _UTF8_LETTER.search(block)):
        line = block.count(b"\n", 0, mixed.start()) + 1
        raise FormatError(
            name, None, f"is damaged UTF-8, or mixes it (near line {line}) with Windows-1252; save it again as UTF-8"
        )
    return match.encoding
