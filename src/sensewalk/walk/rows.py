"""Sparse rows as plain arrays, and their largest entries.

SciPy takes a fifth of a short command's time to import, and checks every call.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from sensewalk.core import Floats, InputError, Integers, checked, ranges

if TYPE_CHECKING:
    from scipy.sparse import csr_array

type SciPyRows = csr_array  # For annotations, without the import.
Row = tuple[Integers, Floats]  # Columns and values.
Rows = tuple[Integers, Integers, Floats]  # Starts, columns and values, for a kernel.
NO_ROW: Row = (np.zeros(0, np.int32), np.zeros(0, np.float32))
GROUPS_PER_KEPT = 4


@checked
@dataclass(frozen=True, eq=False)
class SparseRows:
    """SciPy's CSR layout, under its names."""

    indptr: Integers
    indices: Integers
    data: Floats
    width: int

    @classmethod
    def of(cls, matrix: Any) -> SparseRows:
        """From any of SciPy's sparse matrices."""
        if not hasattr(matrix, "tocsr"):
            raise InputError(f"matrix must be a SciPy sparse matrix, not {repr(matrix)[:60]}.")
        rows = matrix.tocsr()
        return cls(rows.indptr, rows.indices, rows.data, rows.shape[1])

    @classmethod
    @checked
    def of_sizes(cls, sizes: Integers | Sequence[int], indices: Integers, data: Floats, width: int) -> SparseRows:
        """From each row's number of entries, and all the entries in order."""
        return cls(np.append(0, np.cumsum(sizes, dtype=np.int64)), indices, data, width)

    @classmethod
    def stack(cls, rows: Sequence[Row], width: int) -> SparseRows:
        """From each row's columns and values."""
        try:  # Checking each row beforehand would take longer than joining them.
            indices, data = (np.concatenate(parts) for parts in zip(NO_ROW, *rows, strict=True))
        except TypeError, ValueError:
            raise InputError("rows must be a list of pairs of arrays: columns and values.") from None
        return cls.of_sizes(np.array([len(columns) for columns, _ in rows], np.int64), indices, data, width)

    def __len__(self) -> int:
        return len(self.indptr) - 1

    def __getitem__(self, row: int) -> Row:
        span = slice(self.indptr[row], self.indptr[row + 1])
        return self.indices[span], self.data[span]

    def __iter__(self) -> Iterator[Row]:
        return ((self.indices[start:stop], self.data[start:stop]) for start, stop in pairwise(self.indptr.tolist()))

    @property
    def sizes(self) -> Integers:
        """Each row's number of entries."""
        return np.diff(self.indptr)

    def sums(self, data: Floats | None = None) -> Floats:
        """Each row's sum, of its own values or of others laid out like them."""
        sums, filled = np.zeros(len(self)), self.sizes > 0
        sums[filled] = np.add.reduceat(self.data if data is None else data, self.indptr[:-1][filled])
        return sums

    def divided(self, divisors: Floats) -> SparseRows:
        """Each row divided by its own number."""
        return replace(self, data=self.data / np.repeat(divisors.astype(self.data.dtype), self.sizes))

    def of_unit_length(self) -> SparseRows:
        """Each row divided by its Euclidean length."""
        return self.divided(np.sqrt(self.sums(self.data**2)))

    def take(self, rows: Integers) -> SparseRows:
        """These rows, in this order."""
        sizes = self.sizes[rows]
        places = ranges(self.indptr[rows], sizes)
        return self.of_sizes(sizes, self.indices[places], self.data[places], self.width)

    @checked
    def __matmul__(self, other: SparseRows) -> SparseRows:
        """The product, in which a row may have a column more than once. Those entries count as their sum."""
        terms = other.take(self.indices)
        data = terms.data * np.repeat(self.data, terms.sizes)
        return SparseRows(terms.indptr[self.indptr], terms.indices, data, other.width)

    def transposed(self) -> SparseRows:
        """A row for each column."""
        order, rows = np.argsort(self.indices, kind="stable"), np.repeat(np.arange(len(self)), self.sizes)
        return self.of_sizes(np.bincount(self.indices, minlength=self.width), rows[order], self.data[order], len(self))

    def without_zeros(self) -> SparseRows:
        """The same rows, less the entries that are 0."""
        kept = self.data != 0
        if kept.all():
            return self
        starts = self.indptr - np.searchsorted(np.flatnonzero(~kept), self.indptr)
        return SparseRows(starts, self.indices[kept], self.data[kept], self.width)

    def to_scipy(self) -> SciPyRows:
        """As a SciPy CSR array, which shares the values."""
        from scipy.sparse import csr_array

        index_type = np.int32 if max(self.indptr[-1], self.width) < 2**31 else np.int64  # scikit-learn wants 32 bits.
        indices, indptr = (np.asarray(array, index_type) for array in (self.indices, self.indptr))
        return csr_array((self.data, indices, indptr), shape=(len(self), self.width))


def link_matrix(sources: Integers, targets: Integers, weights: Floats, size: int) -> SciPyRows:
    """Repeated links add up, and self links are dropped."""
    from scipy.sparse import csr_array

    kept = sources != targets
    return csr_array((weights[kept], (sources[kept], targets[kept])), shape=(size, size))


def incidence(
    groups: Sequence[Sequence[int] | Integers], weights: Sequence[float] | Floats | None = None
) -> tuple[SparseRows, Integers]:
    """A row for each group and a column for each distinct member, which are returned too. Repeats add up."""
    owners = np.repeat(np.arange(len(groups)), np.fromiter(map(len, groups), np.int64))
    return memberships(owners, np.fromiter(chain.from_iterable(groups), np.int64), len(groups), weights)


def memberships(
    owners: Integers, members: Integers, groups: int, weights: Sequence[float] | Floats | None = None
) -> tuple[SparseRows, Integers]:
    """As `incidence`, from each member's group."""
    distinct, columns = np.unique(members, return_inverse=True)
    cells, places = np.unique(owners << 32 | columns, return_inverse=True)
    values = np.bincount(places, weights, len(cells)).astype(np.float64)
    sizes = np.bincount(cells >> 32, minlength=groups)
    return SparseRows.of_sizes(sizes, cells & 0xFFFFFFFF, values, len(distinct)), distinct


def shared_entries(first: Row, second: Row) -> tuple[Integers, Floats, Floats]:
    """The columns that both rows have, and each row's values there."""
    columns, here, there = np.intersect1d(first[0], second[0], assume_unique=True, return_indices=True)
    return columns, first[1][here], second[1][there]


def shared_products(first: Row, second: Row) -> tuple[Integers, Floats]:
    """The terms of a dot product, and their columns."""
    columns, left, right = shared_entries(first, second)
    return columns, left * right


def largest(scores: Floats, top: int) -> tuple[Integers, Floats]:
    """The places, ascending, and values of the `top` largest positive scores. Ties go to the earlier place."""
    groups = GROUPS_PER_KEPT * top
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


def highest_first(places: Integers, scores: Floats) -> tuple[Integers, Floats]:
    """Positive scores and their places, which ascend, sorted by score. Ties go to the earlier place."""
    if scores.dtype != np.float32:
        order = np.argsort(-scores, kind="stable")
        return places[order], scores[order]
    # Positive floats sort as their bits do, and NumPy sorts plain integers with vector instructions.
    pairs = np.empty((len(places), 2), "<i4")
    pairs[:, 0], pairs[:, 1] = places, ~scores.view(np.int32)
    pairs.view("<i8").sort(axis=0)
    return pairs[:, 0], (~pairs[:, 1]).view(np.float32)
