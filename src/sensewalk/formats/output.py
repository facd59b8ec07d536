"""Writing a file so that it appears whole or not at all."""

import gzip
import io
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from sensewalk.core import InputError
from sensewalk.formats.text import FilePath


def checked_target(path: FilePath) -> Path:
    """Long jobs call this first, so that they do not fail only at the end."""
    target = Path(path).expanduser().resolve()
    if target.is_dir() or not target.parent.is_dir():
        cause = "it is a folder" if target.is_dir() else "its folder does not exist"
        raise InputError(f"Cannot write {path}: {cause}.")
    return target


@contextmanager
def replacing(path: FilePath) -> Iterator[Path]:
    """A temporary path that takes the place of `path` if the block ends without an error."""
    target = Path(path).expanduser()
    # A pipe or a device is written in place, and so is a name for an open file, such as /dev/stdout.
    is_open_file = str(target).startswith(("/dev/std", "/dev/fd/"))
    if is_open_file or (target.exists() and not target.is_file() and not target.is_dir()):
        yield target
        return
    target = checked_target(path)
    partial = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.partial")
    try:
        partial.touch()
        if target.exists():
            shutil.copymode(target, partial)
        yield partial
        partial.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from None
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def text_output(path: FilePath | None) -> Iterator[TextIO]:
    """UTF-8 text to a file, gzipped if its name ends in `.gz`, or to standard output if `path` is None."""
    if path is None:
        yield sys.stdout
        sys.stdout.flush()
        return
    with replacing(path) as partial, partial.open("ab") as raw:
        # No name and no time in the header, so the same content gives the same bytes.
        packed = gzip.GzipFile("", "wb", 6, raw, mtime=0) if str(path).lower().endswith(".gz") else raw
        with io.TextIOWrapper(packed, encoding="utf-8", errors="replace", newline="") as file:
            yield file
