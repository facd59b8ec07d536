"""Keeping the largest entries of score vectors."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, cast

import numpy as np

from sensewalk.arrays import Floats, Integers

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_GROUPS_PER_KEPT = 4


def largest(scores: Floats, top: int) -> tuple[Integers, Floats]:
    """The places, ascending, and values of the `top` largest positive scores. Ties go to the earlier place."""
    groups = _GROUPS_PER_KEPT * top
    floor = np.finfo(scores.dtype).smallest_subnormal
    if len(scores) >= 2 * groups:
        # At least `top` scores reach the top-th largest of any groups' maxima, and few more do.
        maxima = scores[: len(scores) - len(scores) % groups].reshape(-1, groups).max(axis=0)
        floor = max(floor, np.partition(maxima, -top)[-top])
    places = np.flatnonzero(scores >= floor)
    values = scores[places]
    if len(places) > top:
        cut = np.partition(values, -top)[-top]
        keep = values > cut
        keep[np.flatnonzero(values == cut)[: top - np.count_nonzero(keep)]] = True
        places, values = places[keep], values[keep]
    return places, values


def sparse_rows(matrix: "csr_array") -> Iterator[tuple[Integers, Floats]]:
    """Each row's columns and values, as views."""
    for start, stop in pairwise(matrix.indptr.tolist()):
        yield matrix.indices[start:stop], matrix.data[start:stop]


def unit_rows(matrix: "csr_array") -> "csr_array":
    """Each row scaled to length 1, with its columns in order."""
    scaled = matrix.tocsr().astype(np.float32)
    scaled.data /= np.repeat(np.sqrt(scaled.power(2).sum(axis=1)), np.diff(scaled.indptr))
    scaled.sort_indices()
    return cast("csr_array", scaled)


def stack_rows(rows: Sequence[tuple[Integers, Floats]], width: int) -> "csr_array":
    """A sparse matrix from each row's columns and values."""
    from scipy.sparse import csr_array

    if not rows:
        return csr_array((0, width), dtype=np.float32)
    starts = np.cumsum([0, *(len(columns) for columns, _ in rows)])
    columns, values = (np.concatenate(parts) for parts in zip(*rows, strict=True))
    index_type = np.int32 if max(starts[-1], width) < 2**31 else np.int64  # scikit-learn wants 32 bits.
    return csr_array((values, columns.astype(index_type), starts.astype(index_type)), shape=(len(rows), width))
