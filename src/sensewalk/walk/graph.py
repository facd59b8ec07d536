"""The engine's public face."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from sensewalk.core import ConvergenceError, InputError, Integers, NamedArrays, checked, checked_count
from sensewalk.walk import inputs
from sensewalk.walk.labels import Labels, labelled_matrix
from sensewalk.walk.result import Walk
from sensewalk.walk.rows import SciPyRows, SparseRows
from sensewalk.walk.system import System, pagerank_system, propagation_system, row_normalised

BREADTH = 100


class Graph:
    """A directed or undirected, weighted or unweighted graph. Immutable, and safe to share among threads.

    >>> graph = Graph.from_scipy([[0, 1, 0], [1, 0, 1], [0, 0, 0]])
    >>> graph.pagerank([1, 0, 0], alpha=0.5, tol=1e-9).scores.round(4)
    array([0.6154, 0.3077, 0.0769])

    The solver is imported by the methods that need it: Numba takes half a second to start.
    """

    @checked
    def __init__(self, arrays: NamedArrays, labels: Sequence[Any] | None = None) -> None:
        """From what `to_arrays` gave. To make a graph, use `from_edges`, `from_networkx` or `from_scipy`."""
        self._arrays, self._labels = arrays, Labels(labels, len(arrays["link_starts"]) - 1)
        self._propagation: tuple[float, System] | None = None

    @classmethod
    def from_scipy(cls, adjacency: Any) -> Graph:
        """`adjacency[i, j]`, sparse or dense, weighs the link from i to j. A symmetric matrix is undirected.

        Negative weights are for `propagate` alone.
        """
        matrix = inputs.checked_adjacency(adjacency)
        arrays = {"link_starts": matrix.indptr, "link_targets": matrix.indices}
        return cls(arrays if (matrix.data == 1).all() else {**arrays, "link_weights": matrix.data})

    @classmethod
    def from_edges(
        cls, sources: Iterable[Any], targets: Iterable[Any], weights: ArrayLike | None = None, directed: bool = True
    ) -> Graph:
        """Nodes have any hashable labels. Repeated edges add up, and a self loop is one link, directed or not."""
        labels, matrix = labelled_matrix((), sources, targets, weights, directed)
        return cls(cls.from_scipy(matrix)._arrays, labels)

    @classmethod
    def from_networkx(cls, graph: Any, weight: str | None = "weight") -> Graph:
        """With its nodes, in their order. An edge without the attribute `weight` weighs 1."""
        if not hasattr(graph, "is_multigraph"):
            raise InputError(f"graph must be one of networkx, not {type(graph).__name__}.")
        edges = list(graph.edges(data=True))
        ends, weights = ([edge[at] for edge in edges] for at in (0, 1)), [edge[2].get(weight, 1) for edge in edges]
        labels, matrix = labelled_matrix(graph, next(ends), next(ends), weights, graph.is_directed())
        return cls(cls.from_scipy(matrix)._arrays, labels)

    @property
    def labels(self) -> Sequence[Any]:
        """Each node's label or, in a graph from a matrix, its number."""
        return self._labels.all

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_nearest"}

    def to_scipy(self) -> SciPyRows:
        """A copy of the adjacency matrix."""
        return self.links.to_scipy().copy()

    def to_arrays(self) -> NamedArrays:
        """The graph, ready to walk, as plain arrays for a cache. Their layout may change in any release."""
        return {**self._arrays, **self._system.to_arrays()}

    def __len__(self) -> int:
        return len(self._arrays["link_starts"]) - 1

    def __repr__(self) -> str:
        return f"<Graph: {len(self):,} nodes, {self.n_links:,} links>"

    @property
    def links(self) -> SparseRows:
        """The adjacency matrix's own arrays, not to be changed."""
        arrays = self._arrays
        weights = arrays.get("link_weights", np.broadcast_to(1.0, self.n_links))
        return SparseRows(arrays["link_starts"], arrays["link_targets"], weights, len(self))

    @property
    def is_weighted(self) -> bool:
        """Whether any link weighs other than 1."""
        return "link_weights" in self._arrays

    @property
    def n_links(self) -> int:
        """The number of arcs. An undirected edge is two."""
        return len(self._arrays["link_targets"])

    @property
    def degrees(self) -> Integers:
        """How many links leave each node."""
        return np.diff(self._arrays["link_starts"])

    @cached_property
    def _system(self) -> System:
        if "terms" in self._arrays:
            return System.from_arrays(self._arrays)
        return pagerank_system(self._unsigned())

    @cached_property
    def _nearest(self) -> Any:
        from sensewalk.walk.nearest import Nearest

        return Nearest(row_normalised(self._unsigned()) if self.is_weighted else self.links, self.is_weighted)

    def _unsigned(self) -> SciPyRows:
        if (self.links.data < 0).any():
            raise InputError("PageRank needs weights that are not negative. For a signed graph use propagate.")
        return self.to_scipy()

    def _seeds(self, seeds: Any, stochastic: bool = True) -> inputs.Seeds:
        return inputs.Seeds(*self._labels.vectors(seeds), len(self), stochastic)

    def pagerank(
        self,
        seeds: Any,
        alpha: float = 0.85,
        tol: float = 1e-4,
        threads: int | None = None,
        *,
        dtype: DTypeLike | None = None,
        top: int | None = None,
        nodes: ArrayLike | None = None,
        scale: ArrayLike | None = None,
    ) -> Walk:
        """Personalised PageRank: `x = alpha x W + (1 - alpha) e`, with W the row-normalised adjacency matrix.

        `seeds` holds labels, or has shape (n,) or (k, n), sparse or dense; each row is scaled to sum to 1 and becomes
        e. A node with no outgoing link restarts at the seeds. Each vector is within `tol` of the exact one in L1
        distance, or ConvergenceError is raised. `threads` defaults to all cores, and `dtype` to float32 where that can
        certify `tol`.

        Three options trim the output, in this order: `scale` multiplies each node's score by its own factor,
        `nodes` keeps those columns alone, and `top` keeps each row's largest entries, in a sparse array.
        """
        from sensewalk.walk.solver import Output, Problem, pagerank_attempts, rounding_error, run

        alpha, tol = inputs.checked_alpha(alpha), inputs.checked_tolerance(tol)
        checked_seeds = self._seeds(seeds)
        fits_float32 = tol >= 2 * rounding_error(np.float32) / (1 - alpha)
        dtype = inputs.checked_dtype((np.float32 if fits_float32 else np.float64) if dtype is None else dtype)
        _check_reachable(tol, alpha, dtype)
        system, chosen = self._system, inputs.checked_nodes(self._labels.numbers(nodes), len(self))
        scales = system.node_sizes[chosen]
        if scale is not None:
            if np.shape(scale := inputs.checked_numbers(scale, "scale")) != (len(self),):
                raise InputError(f"scale needs a value for each node: shape ({len(self)},), not {np.shape(scale)}.")
            scales = scales * np.asarray(scale)[chosen]
        attempts = pagerank_attempts(system, alpha, fits_float32 and dtype == np.float32)
        output = Output(chosen, scales, None if top is None else checked_count(top, "top"), dtype)
        walk = run(Problem(system, alpha, tol, True, attempts), checked_seeds, output, threads)
        return replace(walk, labels=self._labels.at(chosen))

    def nearest(
        self, seeds: Any, top: int = 10, alpha: float = 0.85, threads: int | None = None, *, breadth: int = BREADTH
    ) -> Walk:
        """The `top` largest scores of `pagerank`, estimated from the seeds' neighbourhood.

        It goes on until it has passed through `breadth` nodes for each that is kept, so its time does not depend on the
        graph's size. No score is too high, and together they fall short by at most `errors`.
        """
        top, breadth = min(checked_count(top, "top"), len(self)), checked_count(breadth, "breadth")
        walk: Walk = self._nearest(self._seeds(seeds), inputs.checked_alpha(alpha), top, breadth, threads)
        return replace(walk, labels=self.labels)

    def propagate(self, values: Any, alpha: float = 0.85, tol: float = 1e-4, threads: int | None = None) -> Walk:
        """Signed propagation: `x = alpha W x + (1 - alpha) e`, in float64.

        W is the adjacency matrix with each row divided by the sum of its absolute values, so a node takes the
        weighted mean of the nodes that it links to, and a negative weight flips the sign. `values` is e, with
        shape (n,) or (k, n) and any signs. Neither e nor x is normalised. `tol` bounds the L1 error.
        """
        from sensewalk.walk.solver import Attempt, Output, Problem, run

        alpha, tol = inputs.checked_alpha(alpha), inputs.checked_tolerance(tol)
        seeds = self._seeds(values, stochastic=False)
        prepared = self._propagation
        if prepared is None or prepared[0] != alpha:
            prepared = self._propagation = alpha, propagation_system(self.to_scipy(), alpha)
        problem = Problem(prepared[1], alpha, tol, False, (Attempt(np.float64, 1.0, False),))
        output = Output(slice(None), np.ones(len(self)), None, np.float64)
        return replace(run(problem, seeds, output, threads), labels=self.labels)

    def alpha_sweep(self, seeds: Any, alphas: ArrayLike, tol: float = 1e-4, *, nodes: ArrayLike | None = None) -> Walk:
        """`pagerank` of one seed vector for each of `alphas`, a row each, for the price of the largest."""
        from sensewalk.walk.series import power_series

        each = np.array([inputs.checked_alpha(alpha) for alpha in np.asarray(alphas, object).ravel().tolist()])
        tol = inputs.checked_tolerance(tol)
        _check_reachable(tol, each.max(initial=0), np.dtype(np.float64))
        vectors = self._seeds(seeds)
        if len(vectors) != 1:
            raise InputError(f"An alpha sweep takes one seed vector, not {len(vectors)}.")
        chosen = inputs.checked_nodes(self._labels.numbers(nodes), len(self))
        walk = power_series(self._system, vectors.rows(0, 1), each, tol, chosen)
        return replace(walk, labels=self._labels.at(chosen))


def _check_reachable(tol: float, alpha: float, dtype: np.dtype[Any]) -> None:
    from sensewalk.walk.solver import rounding_error

    least = max(1.5 * rounding_error(np.float64) / (1 - alpha), 8 * float(np.finfo(dtype).eps))
    if tol < least:
        best = f"at alpha {alpha}, {dtype} can certify {least:.2g} at best"
        raise ConvergenceError(f"The walk cannot converge to tol={tol:.2g}: {best}.")
