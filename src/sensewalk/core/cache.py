"""Derived arrays, kept on disk and memory-mapped; and the digests and signatures that say how a thing was made.

An entry is one file: a line of JSON that lists the arrays, then their bytes. It is written under a lock
and renamed into place. One that is damaged, or was made by other code, is built again. The slowest ones for the
bundled wordnet are prepared when the package is built: see hatch_build.py.
"""

import gc
import hashlib
import json
import logging
import mmap
import os
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import platformdirs

from sensewalk.core.arrays import NamedArrays
from sensewalk.version import __version__

FORMAT = 1
PACKAGE = Path(__file__).parents[1]
PREPARED = PACKAGE / "data" / "bundled" / "prepared"
_IS_CHECKOUT = (PACKAGE.parents[1] / "hatch_build.py").exists()  # Elsewhere the code is that which prepared them.
Build = Callable[[], NamedArrays]
_ALIGNMENT, _TELLING = 64, 1 << 18

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("SENSEWALK_CACHE") or platformdirs.user_cache_dir("sensewalk")).expanduser()


def digest(parts: Iterable[bytes]) -> str:
    """A short hash of some byte strings."""
    combined = hashlib.sha256()
    for part in parts:
        combined.update(len(part).to_bytes(8))
        combined.update(part)
    return combined.hexdigest()[:16]


def cached(
    name: str, inputs: object, layers: Iterable[str], build: Build, notice: str, keep: int | None = None
) -> NamedArrays:
    """Read-only arrays from `build`, which runs only if the cache lacks them.

    `inputs` (anything that JSON can hold) tells entries of one name apart. `layers` names the subpackages
    whose code and data shape the result, so an upgrade that changes them makes the entry stale. With `keep`, only that
    many entries of this name stay, the newest.
    """
    path = cache_folder() / f"{name}-{digest([json.dumps(inputs).encode()])}.arrays"
    recipe = [FORMAT, *map(layer_digest, layers)]
    arrays = _read(PREPARED / path.name, recipe if _IS_CHECKOUT else None) or _read(path, recipe)
    if arrays is not None:
        return arrays

    from filelock import FileLock

    lock = FileLock(path.with_suffix(".lock"))
    try:
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        lock.acquire()
    except OSError as error:
        _report_unwritable(path.parent, error.strerror)
    try:
        arrays = _read(path, recipe)  # Another process may have built it while this one waited.
        if arrays is None:
            log.info("%s (once; the result is cached)", notice)
            arrays = _without_collecting(build)
            for array in arrays.values():
                array.flags.writeable = False
            if lock.is_locked:
                _write(path, recipe, arrays)
                if keep:
                    _prune(path.parent, name, keep)
        return arrays
    finally:
        lock.release()


def _without_collecting(build: Build) -> NamedArrays:
    """A build makes millions of objects and no cycles. Searching them would take as long as the build."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        return build()
    finally:
        if was_enabled:
            gc.enable()


def _prune(folder: Path, name: str, keep: int) -> None:
    with suppress(OSError):  # Another process may be pruning too.
        for old in sorted(folder.glob(f"{name}-*.arrays"), key=lambda entry: entry.stat().st_mtime)[:-keep]:
            old.unlink()
            old.with_suffix(".lock").unlink(missing_ok=True)


@cache
def _report_unwritable(folder: Path, reason: str | None) -> None:
    advice = "so every run starts afresh. Set SENSEWALK_CACHE to a folder that can be written"
    log.warning("Cannot write to the cache folder %s (%s), %s.", folder, reason, advice)


@cache
def layer_digest(layer: str) -> str:
    folder = PACKAGE / layer
    files = folder.glob("*.*") if layer == "data" else folder.rglob("*.*")
    return digest(map(_telling_bytes, sorted(path for path in files if "__pycache__" not in path.parts)))


def _telling_bytes(path: Path) -> bytes:
    """Its end. That is all of any source file, an archive's checksums, and enough vectors to tell one fit."""
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TELLING, 0))
        return file.read()


def _read(path: Path, recipe: list[object] | None) -> NamedArrays | None:
    try:
        with path.open("rb") as file:
            checksum = int.from_bytes(file.read(4))
            manifest = json.loads(file.readline())
            start = file.tell()
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError, ValueError:
        return None
    if zlib.crc32(memoryview(content)[4:]) != checksum or recipe not in (None, manifest["recipe"]):
        return None
    arrays = {}
    for name, (dtype, shape) in manifest["arrays"].items():
        start += -start % _ALIGNMENT
        arrays[name] = np.ndarray(shape, dtype, content, start)
        start += arrays[name].nbytes
    return arrays


def _write(path: Path, recipe: list[object], arrays: NamedArrays) -> None:
    listing = {name: (array.dtype.str, array.shape) for name, array in arrays.items()}
    content = bytearray(4) + json.dumps({"recipe": recipe, "arrays": listing}).encode() + b"\n"
    for array in arrays.values():
        content += bytes(-len(content) % _ALIGNMENT)
        content += array.tobytes()
    content[:4] = zlib.crc32(memoryview(content)[4:]).to_bytes(4)
    # The lock is held, so one fixed name is safe, and a killed run's leftover is overwritten.
    partial = path.with_suffix(".partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        _report_unwritable(path.parent, error.strerror)
        if partial.exists():
            partial.unlink()


def signature(**settings: object) -> str:
    """Such as `sensewalk:0.1.0|wordnet:WordNet 3.0|alpha:0.85`. Settings that are None are left out."""
    parts = {"sensewalk": __version__, **settings}
    return "|".join(f"{name}:{value}" for name, value in parts.items() if value is not None)
