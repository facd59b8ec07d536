"""A walk's largest scores on any graph, in a time that depends on the seeds' neighbourhood alone."""

from dataclasses import replace
from typing import Any

import numpy as np

from sensewalk.core import Floats
from sensewalk.core.compiler import kernel, read_only
from sensewalk.walk.inputs import Seeds
from sensewalk.walk.push import place_seeds, push
from sensewalk.walk.result import Walk
from sensewalk.walk.rows import Rows, SparseRows
from sensewalk.walk.sparse_kernels import Scratch, keep_largest, make_rows

_FIRST_LEAST, _NEGLIGIBLE = 0.01, 1e-5
_LIGHTEST = 1e-7  # A lighter link's mass could round to 0, which marks a node as untouched.
_ROUNDING = 1e-5  # Of float32 sums, in the bound.


class Nearest:
    """A node's strength is its number of links, so that its floor follows what pushing it costs."""

    def __init__(self, links: Any, is_weighted: bool) -> None:
        """With weights, each row of `links` sums to 1."""
        degrees = np.diff(links.indptr)
        strengths = read_only(np.maximum(degrees, 1), np.float32)
        self._links = read_only(links.indptr, np.int32), read_only(links.indices, np.int32), strengths
        weights = (links.data * degrees.repeat(degrees)).clip(_LIGHTEST) if is_weighted else None
        self._weights, self._idle = None if weights is None else read_only(weights, np.float32), list[Scratch]()

    def __call__(self, seeds: Seeds, alpha: float, top: int, breadth: int, threads: int | None) -> Walk:
        rows = seeds.rows(0, len(seeds))
        size, rows = rows.width, replace(rows, data=rows.data.astype(np.float32)).without_zeros()
        masses = np.zeros((len(rows), 2))

        def fill(given: Rows, top: int, scratch: Scratch, out: Rows) -> None:
            own = masses[len(rows) - len(out[0]) :]
            _nearest(self._links, self._weights, alpha, breadth * top, given, top, scratch, out, own)

        room = np.full(len(rows), top)
        nodes, scores, sizes = make_rows(fill, rows, room, size, threads, self._idle)
        is_filled, (left, retained) = (np.arange(top) < sizes[:, None]).ravel(), masses.T
        found = SparseRows.of_sizes(sizes, nodes[is_filled], scores[is_filled], size)
        return Walk(found, np.zeros(len(rows), int), alpha * left / retained + _ROUNDING / (1 - alpha), retained)


@kernel
def _nearest(
    links: Rows,
    link_weights: Floats | None,
    alpha: float,
    enough: int,
    seeds: Rows,
    top: int,
    scratch: Scratch,
    out: Rows,
    totals: Floats,
) -> None:
    """`totals` gets each walk's mass that is still waiting, and the mass that sinks have not taken."""
    strengths, masses = links[2], scratch.masses
    for one in range(len(seeds[0]) - 1):
        least: Any = np.float32(_FIRST_LEAST)
        touched = place_seeds(seeds, one, scratch)
        retained, reached = 1.0, -np.int64(touched)
        while True:
            waiting, left = np.int64(0), 0.0
            for at in range(touched):
                node = scratch.queue[waiting] = scratch.touched[at]
                waiting += masses[node] >= least * strengths[node]
                left += masses[node]
            if reached >= enough or left <= _NEGLIGIBLE * retained:
                break
            _, sunk, fresh, touched = push(links, link_weights, alpha, least, waiting, touched, scratch)
            retained, reached, least = retained - alpha * sunk, reached + fresh, least / np.float32(2)
        for at in range(touched):
            node = scratch.columns[at] = scratch.touched[at]
            scratch.values[at] = (1 - alpha) * (scratch.sums[node] + masses[node]) / retained
            scratch.sums[node] = masses[node] = 0
            scratch.marks[node >> 6] = 0
        totals[one, 0], totals[one, 1] = left, retained
        keep_largest(scratch, np.int64(touched), top, out, one)
