"""Estimating a walk's largest scores from the neighbourhood of its seeds. docs/engine.md has the method."""

from functools import partial
from typing import Any

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.core.compiler import kernel, read_only
from sensewalk.walk.graph import Graph
from sensewalk.walk.push import place_seeds, push
from sensewalk.walk.rows import Rows, SparseRows
from sensewalk.walk.sparse_kernels import Scratch, keep_largest, make_rows, mark, take_marked

_Plan = tuple[tuple[float, ...], tuple[Integers, Floats], Floats]  # Constants, hubs and scales.
_VOLUME_SHARE = 0.19  # On WordNet, about this share of 1 / least is the strength of the nodes that get pushed.
_SHORTFALL = 0.7  # A walk that pushes under this share of the nodes that it should goes on with half of `least`,
_NEGLIGIBLE = 1e-4  # unless no more than this mass is left.
_NEARBY = 0.7  # What a pushed node gets from the mass left round it, in units of alpha (1 - alpha) least.
_FRONTIER = 0.25  # The share of `least` from which a lifted node that was not pushed may be kept.
_GIANTS = 128
_MOST_ALPHA = 0.95  # Above it a walk is hardly local, and mass circles in a small component without end.


class LocalWalks:
    """Forward push on an undirected graph. Its time depends on `top` and `breadth`, and little on the graph's size.

    About `breadth` nodes are pushed for each that is kept. With `lift`, each node's score is multiplied by it,
    which must cancel the node's strength, so that hubs need no search.
    """

    def __init__(
        self, graph: Graph, alpha: float, top: int, breadth: float, lift: Floats | None, threads: int | None = None
    ) -> None:
        links, size, is_weighted = graph.links, len(graph), graph.is_weighted
        self._top = min(top, size)
        whole = partial(graph.pagerank, alpha=alpha, tol=1e-2, top=top, scale=lift)
        self._whole = whole if alpha > _MOST_ALPHA else None
        strengths = links.sums() if is_weighted else links.sizes
        strengths = read_only(np.where(strengths > 0, strengths, 1), np.float32)
        volume = float(strengths.sum(dtype=float))
        least = _VOLUME_SHARE * size / (breadth * top * volume)
        # More of a hub's mass comes back to it than of a leaf's, and without a lift it is the hubs that count.
        returning = 1 + alpha**2 * (1 if lift is None else 0.4)
        arcs = read_only(links.indptr, np.int32), read_only(links.indices, np.int32), strengths
        weights = read_only(links.data, np.float32) if is_weighted else None
        constants = alpha, least, _SHORTFALL * breadth * top, returning, volume
        hubs = _hubs(graph, strengths, alpha, top if lift is None and not self._whole else 0, threads)
        scales = read_only(np.ones(size) if lift is None else lift, np.float32)
        self._walk = partial(_walk, arcs, weights, (constants, hubs, scales))

    def __call__(self, seeds: SparseRows, threads: int | None) -> tuple[Integers, Floats, Integers]:
        """Each walk's nodes and scores, padded with zeros, and their number.

        Each row of `seeds` sums to 1, and has no column twice.
        """
        if self._whole:
            found = self._whole(seeds, threads=threads).found
            (nodes, scores), sizes = np.zeros((2, len(seeds), self._top)), found.sizes
            is_filled = np.arange(self._top) < sizes[:, None]
            nodes[is_filled], scores[is_filled] = found.indices, found.data
            return nodes.astype(np.int32), scores, sizes
        nodes, scores, sizes = make_rows(self._walk, seeds, np.full(len(seeds), self._top), seeds.width, threads)
        return nodes.reshape(-1, self._top), scores.reshape(-1, self._top), sizes


def _hubs(graph: Graph, strengths: Floats, alpha: float, count: int, threads: int | None) -> tuple[Integers, Floats]:
    """The strongest nodes, which score high without being pushed, and exact walks from the first few of them.

    An estimate's error grows with its node's strength. But a walk back from a giant gives its score for any seeds.
    """
    linked = np.flatnonzero(graph.degrees) if count else np.zeros(0, np.intp)
    hubs = linked[np.argsort(-strengths[linked], kind="stable")[:count]]
    if not len(giants := hubs[:_GIANTS]):
        return hubs, np.zeros((0, len(graph)), np.float32)
    seeds = SparseRows(np.arange(len(giants) + 1), giants, np.ones(len(giants)), len(graph))
    return hubs, graph.pagerank(seeds, alpha, 1e-3, threads, dtype=np.float32, scale=1 / strengths).scores


@kernel
def _walk(
    links: Rows, link_weights: Floats | None, plan: _Plan, seeds: Rows, top: int, scratch: Scratch, out: Rows
) -> None:
    """For each seed vector, the `top` largest of its estimated scores times `scales`."""
    (alpha, first_least, enough, returning, volume), (hubs, from_giants), scales = plan
    strengths, (starts, seed_nodes, seed_values) = links[2], seeds
    queue, masses = scratch.queue, scratch.masses
    for one in range(len(starts) - 1):
        least: Any = np.float32(first_least)
        touched = place_seeds(seeds, one, scratch)
        left, retained, reached = 1.0, 1.0, 0
        while True:
            waiting = np.int64(0)  # Numba would compile `push` again for a plain 0.
            for at in range(touched):
                node = queue[waiting] = scratch.touched[at]
                waiting += masses[node] >= least * strengths[node]
            pushed, sunk, fresh, touched = push(links, link_weights, alpha, least, waiting, touched, scratch)
            left -= (1 - alpha) * pushed + alpha * sunk
            retained -= alpha * sunk
            reached += fresh
            if reached >= enough or min(left, least * volume) <= _NEGLIGIBLE * retained:
                break
            least /= np.float32(2)
        for at in range(touched if top > enough else 0):  # To keep more than it pushes, it needs the frontier too.
            node = scratch.touched[at]
            mark(scratch.marks, node, masses[node] * scales[node] > _FRONTIER * least * volume)
        for hub in hubs:
            if masses[hub] > 0:
                mark(scratch.marks, hub)
        for giant in range(len(from_giants)):
            back = 0.0
            for seed in range(starts[one], starts[one + 1]):
                back += seed_values[seed] * from_giants[giant, seed_nodes[seed]]
            scratch.sums[hubs[giant]] = -back  # Negative, to tell it from a mass that was pushed.
            if back:
                mark(scratch.marks, hubs[giant])
        count = take_marked(scratch.marks, scratch.columns)
        nearby, afar = _NEARBY * alpha * (1 - alpha) * least, alpha**2 * max(left, 0) / volume
        for at in range(count):
            node = scratch.columns[at]
            own, strength = scratch.sums[node], strengths[node]
            score = (1 - alpha) * (own + returning * masses[node])
            score = -own * strength if own < 0 else score + (nearby * (own > 0) + afar) * strength
            scratch.values[at], scratch.sums[node] = score * scales[node] / retained, 0
        if 16 * touched > len(masses):  # Writing all in order is then quicker.
            for at in range(len(masses)):
                masses[at] = 0
        else:
            for at in range(touched):
                masses[scratch.touched[at]] = 0
        keep_largest(scratch, count, top, out, one)
