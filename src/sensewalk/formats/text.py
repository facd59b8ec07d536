"""Reading a user's file, plain or gzipped, or standard input, as lines of text."""

import atexit
import gzip
import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, TypeAlias, cast

from sensewalk.core.errors import FormatError
from sensewalk.formats.decoding import MAX_LINE_BYTES as MAX_LINE_BYTES
from sensewalk.formats.decoding import decode_lines as decode_lines
from sensewalk.formats.decoding import text_encoding as text_encoding

FilePath: TypeAlias = str | os.PathLike[str]

STANDARD_INPUT = "-"
MAX_EXPANSION = 500  # Text shrinks about fourfold; very regular tables perhaps a hundredfold.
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
