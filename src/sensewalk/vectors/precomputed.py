"""The top-k vectors of all synsets or all lemmas, in one file that is memory-mapped.

The file is a line of JSON, padded with spaces to a multiple of 64 bytes, then for each key `top` little-endian
uint32 synset numbers and `top` float32 scores, highest first and padded with zeros.
"""

import json
import logging
import os
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

import numpy as np

from sensewalk.core import FormatError, InputError, NotInWordNetError, checked, checked_count
from sensewalk.formats.text import MAX_LINE_BYTES, FilePath
from sensewalk.graphs.network import NetworkSource, open_network
from sensewalk.vectors.seeds import Terms
from sensewalk.vectors.term_walks import ALPHA, TOP
from sensewalk.vectors.vectorizer import TextVector
from sensewalk.walk.inputs import checked_alpha
from sensewalk.walk.rows import highest_first

KIND, FORMAT = "vectors", 1
_WALKS_AT_ONCE = 2048

log = logging.getLogger(__name__)


def _record(top: int) -> np.dtype[Any]:
    return np.dtype([("synsets", "<u4", (top,)), ("weights", "<f4", (top,))])


@checked
def precompute(
    path: FilePath,
    of: Literal["synsets", "lemmas"] = "synsets",
    top: int = TOP,
    *,
    wordnet: NetworkSource = None,
    alpha: float = ALPHA,
    threads: int | None = None,
) -> VectorFile:
    """Work goes into `path` plus `.partial`, which a later call with the same settings carries on from."""
    from filelock import FileLock, Timeout

    network = open_network(wordnet)
    terms, ids, top = Terms(network.wordnet), network.wordnet.ids.all, checked_count(top, "top")
    top, keys = min(top, len(ids)), ids if of == "synsets" else network.wordnet.lexicon.lemmas.all
    first_term = terms.first_synset if of == "synsets" else terms.first_lemma
    about = {"kind": KIND, "format": FORMAT, "signature": network.signature(of=of, top=top, alpha=checked_alpha(alpha))}
    header = json.dumps({**about, "top": top, "keys": keys, "synsets": ids}).encode()
    header += b" " * (-(len(header) + 1) % 64) + b"\n"
    target = Path(path).expanduser()
    partial, lock = (target.with_name(target.name + end) for end in (".partial", ".lock"))
    try:
        with FileLock(lock, timeout=0), partial.open("a+b") as file:
            file.seek(0)
            is_same = file.read(len(header)) == header
            done = (partial.stat().st_size - len(header)) // _record(top).itemsize if is_same else -1
            file.truncate(0 if done < 0 else len(header) + done * _record(top).itemsize)
            file.write(header if done < 0 else b"")
            for first in range(max(done, 0), len(keys), _WALKS_AT_ONCE):
                log.info("Walked %s of %s %s", f"{first:,}", f"{len(keys):,}", of)
                seeds = terms.priors(first_term + np.arange(first, min(first + _WALKS_AT_ONCE, len(keys))))
                records = np.zeros(len(seeds), _record(top))
                walks = network.combined.pagerank(seeds, alpha, threads=threads, top=top).found
                for record, row in zip(records, walks, strict=True):
                    record["synsets"][: len(row[0])], record["weights"][: len(row[0])] = highest_first(*row)
                file.write(records.tobytes())
                file.flush()
                os.fsync(file.fileno())
            file.close()
            partial.replace(target)
        lock.unlink(missing_ok=True)
    except Timeout:
        raise InputError(f"Another run is writing {path}. Wait for it, or choose another name.") from None
    return VectorFile(target)


@checked
class VectorFile:
    """What `precompute` wrote. It needs no wordnet. `records` is memory-mapped, with one for each of `keys`."""

    def __init__(self, path: FilePath) -> None:
        self._path = Path(path).expanduser().absolute()
        try:
            with self._path.open("rb") as file:
                header, start = json.loads(file.readline(MAX_LINE_BYTES)), file.tell()
            if header["kind"] != KIND:
                raise ValueError
            self.keys: list[str] = header["keys"]
            self.synsets: list[str] = header["synsets"]
            self.signature: str = header["signature"]
            is_known = header["format"] <= FORMAT
            rows = len(self.keys) if is_known else 1
            self.records = np.memmap(self._path, _record(header["top"]), "r", start, (rows,))
        except OSError, ValueError, KeyError, TypeError:
            raise FormatError(path, None, "is not a whole file of sensewalk vectors") from None
        if not is_known:
            raise FormatError(path, None, f"has format {header['format']}, which needs a newer sensewalk")

    def __reduce__(self) -> tuple[Any, ...]:
        return VectorFile, (self._path,)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    def __call__(self, key: str) -> TextVector:
        """The vector of a synset's offset id, or of a lemma."""
        if (row := self._rows.get("_".join(key.lower().split()))) is None:
            example = self.keys[len(self.keys) // 2]
            raise NotInWordNetError(f"{key!r} is not in {self._path.name}, whose keys look like {example!r}.")
        record = self.records[row]
        kept = record["weights"] > 0
        synsets = tuple(self.synsets[synset] for synset in record["synsets"][kept])
        return TextVector("ok", synsets, tuple(record["weights"][kept].tolist()))
