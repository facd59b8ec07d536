"""Vectors at four bits a number, as they ship. The error in a cosine is about 0.01."""

from pathlib import Path
from typing import cast

import numpy as np

from sensewalk.core import PACKAGE, Array, Floats, ranges

SHIPPED = PACKAGE / "data"
MIDDLE = 7.5
_STEP = 0.335  # In standard deviations. Sixteen even steps of this size lose least of a normal variable.


def quantised(vectors: Floats) -> Array:
    """A row of bytes for each vector: its scale as a float, then its first half in the low bits and its second above.

    The numbers of a vector should be of like size, as they are after a random rotation.
    """
    sizes = np.sqrt(np.square(vectors, dtype=np.float32).mean(axis=1, keepdims=True))
    steps = np.rint(vectors / (_STEP * sizes).clip(1e-30) + MIDDLE).clip(0, 15).astype(np.uint8)
    scales = sizes / np.sqrt(np.square(steps - np.float32(MIDDLE)).mean(axis=1, keepdims=True))
    low, high = np.hsplit(steps, 2)
    return np.hstack([scales.astype("<f4").view(np.uint8), low | high << 4])


def restored(rows: Array) -> Floats:
    """The vectors of some rows of `quantised`."""
    codes, scales = rows[:, 4:], np.ascontiguousarray(rows[:, :4]).view("<f4")
    return cast(Floats, (np.hstack([codes & 15, codes >> 4]) - np.float32(MIDDLE)) * scales)


def mapped(path: Path) -> Array:
    return np.asarray(np.load(path, mmap_mode="r"))


def of_unit_length(vectors: Floats) -> Floats:
    """A row of zeros stays so."""
    return cast(Floats, vectors / np.sqrt(np.square(vectors).sum(axis=1, keepdims=True)).clip(1e-30))


def summed(vectors: Floats, sizes: Array) -> Floats:
    """The sum of each run of `sizes` rows."""
    starts = np.cumsum(sizes) - sizes
    sums = vectors.take(starts, axis=0, mode="clip") if len(vectors) else np.zeros((len(sizes), vectors.shape[1]))
    sums[sizes == 0] = 0
    # reduceat is slow on rows, and most runs are a word of one piece.
    if len(longer := np.flatnonzero(sizes > 1)):
        lengths = sizes[longer]
        sums[longer] = np.add.reduceat(vectors[ranges(starts[longer], lengths)], np.cumsum(lengths) - lengths)
    return cast(Floats, sums.astype(np.float32, copy=False))
