"""Checking what callers hand to the engine, and cutting seeds into batches."""

from contextlib import suppress
from numbers import Real
from typing import Any, cast

import numpy as np

from sensewalk.core import InputError, Integers
from sensewalk.walk.rows import SciPyRows, SparseRows

MAX_SIZE = 2**31 - 1


def checked_adjacency(adjacency: Any) -> SciPyRows:
    """A private copy in canonical form: float64, sorted, duplicates summed, zeros dropped."""
    from scipy.sparse import csr_array

    matrix = checked_numbers(adjacency, "The adjacency matrix")
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1] or not matrix.shape[0]:
        raise InputError(f"The adjacency matrix must be square and not empty, but its shape is {matrix.shape}.")
    if max(matrix.shape[0], getattr(matrix, "nnz", 0)) > MAX_SIZE:
        raise InputError(f"A graph may have at most {MAX_SIZE:,} nodes and as many links.")
    copy = csr_array(matrix.astype(np.float64))
    try:
        copy.check_format()
    except ValueError as error:
        raise InputError(f"The adjacency matrix is damaged: {error}.") from None
    copy.sum_duplicates()
    copy.eliminate_zeros()
    if not np.isfinite(copy.data).all():
        raise InputError("The adjacency matrix holds NaN or infinity. Weights must be finite.")
    return copy


def checked_alpha(alpha: object) -> float:
    if not isinstance(alpha, Real) or not 0 <= float(alpha) < 1:
        raise InputError(f"alpha, the chance of following a link, must be at least 0 and below 1, not {alpha!r}.")
    return float(alpha)


def checked_tolerance(tol: object) -> float:
    if not isinstance(tol, Real) or not 0 < float(tol) < np.inf:
        raise InputError(f"tol must be a positive number, not {tol!r}.")
    return float(tol)


def checked_dtype(dtype: Any) -> np.dtype[Any]:
    with suppress(TypeError, ValueError):
        if (dtype := np.dtype(dtype)) in (np.float32, np.float64):
            return cast("np.dtype[Any]", dtype)
    raise InputError(f"dtype must be float32 or float64, not {dtype}.")


def checked_nodes(nodes: Any, size: int) -> Integers | slice:
    if nodes is None:
        return slice(None)
    chosen = np.asarray(nodes, object if isinstance(nodes, list) and not all(map(np.isscalar, nodes)) else None)
    is_whole = chosen.ndim == 1 and (not chosen.size or chosen.dtype.kind in "iu")
    if not is_whole or (chosen < 0).any() or (chosen >= size).any():
        raise InputError(f"nodes must be a list of node numbers from 0 to {size - 1}.")
    return chosen.astype(np.int64)


def checked_numbers(values: Any, name: str) -> Any:
    try:
        array = values if hasattr(values, "tocsr") else np.asarray(values)
    except ValueError:
        raise InputError(f"{name} must have rows of one length.") from None
    if array.dtype.kind not in "biuf":
        raise InputError(f"{name} must be a SciPy sparse matrix or an array of real numbers, not of {array.dtype}.")
    return array


class Seeds:
    """Seed vectors, sparse or dense. `stochastic` ones are non-negative, and are scaled to sum to 1."""

    def __init__(self, seeds: Any, is_single: bool, size: int, stochastic: bool) -> None:
        self._stochastic, self._matrix, self._size, self.is_single = stochastic, seeds, size, is_single
        if not isinstance(seeds, SparseRows):
            matrix = checked_numbers(seeds, "The seeds")
            if matrix.ndim not in (1, 2) or matrix.shape[-1] != size:
                wanted = f"shape ({size},) or (k, {size})"
                raise InputError(f"The seeds need a value for each node: {wanted}, not {matrix.shape}.")
            self.is_single = matrix.ndim == 1
            matrix = matrix.reshape((1, size)) if self.is_single else matrix
            self._matrix = SparseRows.of(matrix) if hasattr(matrix, "tocsr") else matrix

    def __len__(self) -> int:
        return len(self._matrix)

    def rows(self, first: int, last: int) -> SparseRows:
        """These vectors in float64, with their nodes in order, and without zeros or repeats."""
        matrix, count = self._matrix, min(last, len(self)) - first
        if isinstance(matrix, np.ndarray):
            owners, nodes = np.nonzero(matrix[first:last])
            values = matrix[first + owners, nodes].astype(np.float64)
        else:
            starts = matrix.indptr[first : last + 1]
            span, owners = slice(starts[0], starts[-1]), np.arange(count).repeat(np.diff(starts))
            cells, places = np.unique(owners << 32 | matrix.indices[span], return_inverse=True)
            owners, nodes = cells >> 32, cells & 0xFFFFFFFF
            values = np.bincount(places, matrix.data[span], len(cells)).astype(np.float64)
        self._refuse(first + owners[~np.isfinite(values)], "holds NaN or infinity. Seeds must be finite.")
        owners, nodes, values = (column[values != 0] for column in (owners, nodes, values))
        starts = np.searchsorted(owners, np.arange(count + 1))
        if self._stochastic:
            self._refuse(first + owners[values < 0], "has a negative value. For signed seeds use propagate.")
            self._refuse(first + np.flatnonzero(np.diff(starts) == 0), "is all zero. A walk needs at least one seed.")
            for total in (np.maximum, np.add):  # By the largest first, so that the sum is finite.
                values /= total.reduceat(values, starts[:-1])[owners]
        return SparseRows(starts, nodes, values, self._size)

    @staticmethod
    def _refuse(faulty: Integers, problem: str) -> None:
        if len(faulty):
            raise InputError(f"Seed vector {faulty[0]} {problem}")
