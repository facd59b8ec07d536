"""A system laid out for a GPU: in a few stages, each of whose rows are all set at once."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from sensewalk.core import Floats, Integers, ranges
from sensewalk.core.compiler import kernel, read_only
from sensewalk.walk.kernels import ARCS_PER_BLOCK
from sensewalk.walk.rows import SparseRows
from sensewalk.walk.system import System

STAGES = 12


@dataclass(frozen=True)
class Stages:
    """Stage k is the rows from `bounds[k]` to `bounds[k + 1]`. The last one has the sinks, and may be empty.

    No thread should have a hub's arcs to itself, so row i is cut into the pieces from `pieces[i]` to `pieces[i + 1]`,
    and piece p has the arcs from `starts[p]` to `starts[p + 1]`. The rest is as in `System`.
    """

    bounds: Integers
    pieces: Integers
    starts: Integers
    neighbours: Integers
    weights: Floats
    terms: Floats
    row_of_row: Integers  # From the system's rows to these.

    @classmethod
    def of(cls, system: System) -> Stages:
        size, arcs = len(system), int(system.starts[-1])
        weights = np.ones(arcs) if system.weights is None else system.weights
        rows = SparseRows(system.starts.astype(np.int64), system.neighbours[:arcs], weights, size)
        matrix = rows.to_scipy()
        touching, stages = (matrix + matrix.T).tocsr(), np.full(size, STAGES)
        links = read_only(touching.indptr, np.int64), read_only(touching.indices, np.int64)
        _colour(*links, size - system.sinks, np.zeros(STAGES + 1, np.int64), stages)
        order, row_of_row = np.argsort(stages, kind="stable"), np.empty(size, np.int32)
        row_of_row[order] = np.arange(size)
        is_late = stages.repeat(rows.sizes) <= stages[rows.indices]
        lags = np.bincount(rows.indices[is_late], weights[is_late], size)
        rows = rows.take(order)
        counts = -(-rows.sizes // ARCS_PER_BLOCK)
        starts = rows.indptr[:-1].repeat(counts) + ARCS_PER_BLOCK * ranges(np.zeros_like(counts), counts)
        return cls(
            np.searchsorted(stages[order], np.arange(STAGES + 2)),
            np.append(0, np.cumsum(counts)).astype(np.int32),
            np.append(starts, arcs).astype(np.int32),
            row_of_row[rows.indices],
            np.ones(1) if system.weights is None else rows.data,
            np.column_stack([system.terms[:, :2], lags])[order],
            row_of_row,
        )


@kernel
def _colour(starts: Integers, neighbours: Integers, rows: int, counts: Integers, stages: Integers) -> None:
    """Each row takes the first stage in which it has fewest neighbours, since those will not see its new value."""
    for row in range(rows):
        for stage in range(len(counts)):
            counts[stage] = 0
        for arc in range(starts[row], starts[row + 1]):
            counts[stages[neighbours[arc]]] += 1
        best: Any = 0
        for stage in range(len(counts) - 1):
            if counts[stage] < counts[best]:
                best = stage
        stages[row] = best
