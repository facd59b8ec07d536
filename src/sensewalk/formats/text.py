"""Reading a user's file, plain or gzipped, or standard input, as text."""

import gzip
import os
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from sensewalk.errors import FormatError

FilePath: TypeAlias = str | os.PathLike[str]

STANDARD_INPUT = "-"
MAX_FILE_BYTES = 4 << 30
_GZIP_MAGIC = b"\x1f\x8b"


def read_bytes(path: FilePath) -> bytes:
    """The content of a file, unpacked if it is gzipped."""
    try:
        with sys.stdin.buffer if path == STANDARD_INPUT else Path(path).expanduser().open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == _GZIP_MAGIC else file  # type: ignore[attr-defined]
            content = bytearray()
            while block := stream.read(1 << 24):
                content += block
                if len(content) > MAX_FILE_BYTES:
                    raise FormatError(path, None, f"holds more than {MAX_FILE_BYTES >> 30} GiB; split it")
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(path, None, f"cannot be read ({getattr(error, 'strerror', None) or error})") from None
    return bytes(content)


def decode(content: bytes, name: object) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, with every kind of line end as a line feed."""
    from charset_normalizer import from_bytes

    match = from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0, preemptive_behaviour=False
    ).best()
    if match is None or "\0" in (text := str(match)):
        raise FormatError(name, None, "is not text in UTF-8, UTF-16 or Windows-1252; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: FilePath) -> str:
    return decode(read_bytes(path), path)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, with their numbers from 1."""
    for number, line in enumerate(text.split("\n"), 1):
        if line := line.strip():
            yield number, line
