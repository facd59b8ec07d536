"""Files that users keep: named arrays and a JSON header in a zip, with a kind and a format number. No pickles."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from sensewalk.core import FormatError, NamedArrays
from sensewalk.formats.output import replacing
from sensewalk.formats.tables.grids import check_expansion
from sensewalk.formats.text import FilePath


def save_archive(path: FilePath, kind: str, format: int, header: dict[str, Any], arrays: NamedArrays) -> None:
    content = json.dumps({"kind": kind, "format": format, **header}).encode()
    with replacing(path) as partial, partial.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, header=np.frombuffer(content, np.uint8), **arrays)


def load_archive(path: FilePath, kind: str, newest_format: int) -> tuple[dict[str, Any], NamedArrays]:
    try:
        check_expansion(path)
        with Path(path).expanduser().open("rb") as file:
            arrays = dict(np.lib.npyio.NpzFile(file, allow_pickle=False))
        header = json.loads(arrays.pop("header").tobytes())
        found, format = header["kind"], int(header["format"])
    except OSError as error:
        raise FormatError(path, None, f"cannot be read ({error.strerror or error})") from None
    except ValueError, KeyError, TypeError, AttributeError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error:
        raise FormatError(path, None, f"is not a sensewalk {kind}, or is damaged") from None
    if found != kind:
        raise FormatError(path, None, f"is a sensewalk {found}, not a {kind}")
    if format > newest_format:
        raise FormatError(path, None, f"has format {format}, which needs a newer sensewalk")
    return header, arrays
