"""A graph laid out as the rows of a linear system, in the order that the kernels sweep them."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, cast

import numpy as np
from numpy.typing import DTypeLike

from sensewalk.core import Array, Floats, Integers, NamedArrays
from sensewalk.walk.rows import SciPyRows

# The kernels prefetch one of these numbers of arcs ahead, so `neighbours` is padded by the most.
LOOKAHEADS = (28, 60, 124)
_TRIAL_STEPS = 12
_FORGETFUL = 0.8  # With a higher persistence, starting from where walks settle costs sweeps.
_PARTS = ("indptr", "indices", "data")


@dataclass(frozen=True)
class System:
    """Row i sets `state[i] = gain * (alpha * sum(weights * state[neighbours]) + seed)`.

    The columns of `terms` are the gain; the size, by which a row counts in the L1 norm; and the lag, the part
    of that size which rows at or before it receive, and so see one sweep late. The last `sinks` rows feed
    no row. `persistence` says how slowly a walk forgets its start, from 0 to 1. It is 0 if the graph is directed, since
    over-relaxation is then unsafe.

    Where walks soon forget their start, `settled` is the state that they tend to from the nodes that are `in_core`.
    Those reach each other and all of `settled`, so it gives no score to a node that a seed among them cannot reach.
    """

    starts: Integers
    neighbours: Integers
    weights: Floats | None
    terms: Floats
    row_of_node: Integers
    sinks: int
    persistence: float
    settled: Floats | None = None
    in_core: Array | None = None
    _converted: dict[np.dtype[Any], System] = field(default_factory=dict, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        # Numba compiles read-only and writable arrays apart, and memory-mapped ones are read-only.
        for array in (self.starts, self.neighbours, self.weights, self.terms, self.row_of_node):
            if array is not None:
                array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.terms)

    def __reduce__(self) -> tuple[Any, ...]:
        return System.from_arrays, (self.to_arrays(),)

    @cached_property
    def node_sizes(self) -> Floats:
        """What turns each node's state into its score."""
        return cast(Floats, self.terms[self.row_of_node, 1])

    @cached_property
    def timings(self) -> dict[int, list[float]]:
        """The first sweeps' seconds at each lookahead. Which is best depends on the processor and the graph's size."""
        return {ahead: [] for ahead in LOOKAHEADS}

    def astype(self, dtype: DTypeLike) -> System:
        dtype = np.dtype(dtype)
        if dtype == self.terms.dtype:
            return self
        if dtype not in self._converted:
            weights = None if self.weights is None else self.weights.astype(dtype)
            self._converted[dtype] = replace(self, weights=weights, terms=self.terms.astype(dtype))
        return self._converted[dtype]

    def to_arrays(self) -> NamedArrays:
        values = {one.name: getattr(self, one.name) for one in fields(self) if one.init}
        return {name: np.asarray(value) for name, value in values.items() if value is not None}

    @classmethod
    def from_arrays(cls, arrays: NamedArrays) -> System:
        values: dict[str, Any] = {one.name: arrays.get(one.name) for one in fields(cls) if one.init}
        values.update(sinks=int(arrays["sinks"]), persistence=float(arrays["persistence"]))
        return cls(**values)


def pagerank_system(adjacency: SciPyRows) -> System:
    """Rows gather along incoming links. Without weights the state is score / degree, and arcs need no values."""
    degrees = np.diff(adjacency.indptr)
    incoming = adjacency.T.tocsr()
    symmetric = all(np.array_equal(getattr(adjacency, part), getattr(incoming, part)) for part in _PARTS)
    weighted = adjacency.nnz > 0 and adjacency.data.min() != adjacency.data.max()
    steps = row_normalised(adjacency).T
    if weighted:
        incoming = steps.tocsr()
    rows, row_of_node, order = _in_sweep_order(incoming, degrees == 0)
    if not weighted:
        rows.data[:] = 1
    sizes = np.ones(len(order)) if weighted else np.maximum(degrees[order], 1.0)
    terms = np.column_stack([1 / sizes, sizes, _lags(rows, np.ones(len(order)))])
    persistence, settled, in_core = _mixing(adjacency, steps.astype(np.float32))
    start = ((settled[order] / sizes).astype(np.float32), in_core) if persistence < _FORGETFUL else (None, None)
    return System(
        *_links(rows, weighted), terms, row_of_node, int((degrees == 0).sum()), persistence * symmetric, *start
    )


def propagation_system(adjacency: SciPyRows, alpha: float) -> System:
    """Rows take the weighted mean along outgoing links. A row's size is how far an error in it can spread."""
    rows, row_of_node, order = _in_sweep_order(row_normalised(adjacency), np.zeros(adjacency.shape[0], bool))
    # Any sizes with size >= 1 + alpha |W|' size turn a residual into a bound on the L1 error.
    spread = abs(rows).T
    sizes, step = np.ones(len(order)), np.ones(len(order))
    while (step := alpha * (spread @ step)).max() > 0.5:
        sizes += step
    sizes /= 1 - step.max()
    terms = np.column_stack([np.ones(len(order)), sizes, _lags(rows, sizes)])
    return System(*_links(rows, True), terms, row_of_node, 0, 0.0)


def row_normalised(matrix: SciPyRows) -> SciPyRows:
    """The paper's W: each row divided by the sum of its absolute values."""
    normalised = matrix.astype(np.float64)
    normalised.eliminate_zeros()
    lengths = np.diff(normalised.indptr)
    # Dividing by the largest first keeps the sum finite.
    normalised.data /= np.repeat(abs(matrix).max(axis=1).toarray().ravel(), lengths)
    normalised.data /= np.repeat(abs(normalised).sum(axis=1), lengths)
    return normalised


def _mixing(adjacency: SciPyRows, steps: Any) -> tuple[float, Floats, Array]:
    """For the largest component: its persistence, where a walk from it stands after a few steps, and its nodes.

    The persistence is the share of a random disturbance that then survives one more step.
    """
    from scipy.sparse.csgraph import connected_components

    _, components = connected_components(adjacency, connection="strong")
    in_core = components == np.bincount(components).argmax()
    strengths = (adjacency / adjacency.data.max(initial=1e-300)).sum(axis=1) * in_core
    disturbance = (np.random.default_rng(0).normal(size=len(strengths)) * np.sqrt(strengths)).astype(np.float32)
    settled, sizes = strengths.astype(np.float32), []
    for _ in range(_TRIAL_STEPS):
        disturbance, settled = steps @ disturbance, steps @ settled
        settled /= settled.sum() or 1
        disturbance -= settled * disturbance.sum()  # What would never fade.
        sizes.append(float(abs(disturbance).sum()))
    return min(sizes[-1] / sizes[-2], 1.0) if sizes[-2] > 1e-6 * sizes[0] else 0.0, settled, in_core


def _in_sweep_order(matrix: SciPyRows, sinks: Any) -> tuple[SciPyRows, Integers, Integers]:
    """Rows of one length together, so that the processor predicts where each ends; hubs late; sinks last."""
    order = np.lexsort((np.diff(matrix.indptr), sinks))
    row_of_node = np.empty(len(order), np.uint32)
    row_of_node[order] = np.arange(len(order))
    rows = matrix[order]
    rows.indices = row_of_node[rows.indices].astype(rows.indices.dtype)
    rows.has_sorted_indices = False
    rows.sort_indices()
    return rows, row_of_node, order


def _lags(rows: SciPyRows, sizes: Floats) -> Floats:
    readers = np.repeat(np.arange(rows.shape[0], dtype=np.int32), np.diff(rows.indptr))
    late = readers <= rows.indices
    return np.bincount(rows.indices[late], abs(rows.data[late]) * sizes[readers[late]], rows.shape[0])


def _links(rows: SciPyRows, weighted: bool) -> tuple[Integers, Integers, Floats | None]:
    starts, neighbours = rows.indptr.astype(np.uint32), np.pad(rows.indices, (0, max(LOOKAHEADS))).astype(np.uint32)
    return starts, neighbours, rows.data if weighted else None
