"""Estimating a walk's largest scores from the neighbourhood of its seeds. docs/engine.md has the method."""

from functools import partial
from typing import Any

import numpy as np

from sensewalk.core.arrays import Floats, Integers
from sensewalk.walk.compiler import kernel, read_only, subroutine
from sensewalk.walk.graph import Graph
from sensewalk.walk.rows import Row, SparseRows
from sensewalk.walk.simd import prefetch
from sensewalk.walk.sparse_kernels import Rows, Scratch, keep_largest, make_rows, mark, take_marked
from sensewalk.walk.threads import Threads

_VOLUME_SHARE = 0.19  # On WordNet, about this share of 1 / least is the strength of the nodes that get pushed.
_SHORTFALL = 0.7  # A walk that pushes under this share of the nodes that it should goes on with half of `least`,
_NEGLIGIBLE = 1e-4  # unless no more than this mass is left.
_NEARBY = 0.7  # What a pushed node gets from the mass left round it, in units of alpha (1 - alpha) least.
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
        self._whole = (
            partial(graph.pagerank, alpha=alpha, tol=1e-2, top=top, scale=lift) if alpha > _MOST_ALPHA else None
        )
        strengths = links.sums() if is_weighted else links.sizes
        strengths = read_only(np.where(strengths > 0, strengths, 1), np.float32)
        volume = float(strengths.sum(dtype=float))
        least = _VOLUME_SHARE * size / (breadth * top * volume)
        # More of a hub's mass comes back to it than of a leaf's, and without a lift it is the hubs that count.
        returning = 1 + alpha**2 * (1 if lift is None else 0.4)
        self._walk = partial(
            _walk,
            (read_only(links.indptr, np.int32), read_only(links.indices, np.int32), strengths),
            read_only(links.data, np.float32) if is_weighted else None,
            (alpha, least, _SHORTFALL * breadth * top, returning, volume),
            _hubs(graph, strengths, alpha, top if lift is None and not self._whole else 0, threads),
            read_only(np.ones(size) if lift is None else lift, np.float32),
        )

    def __call__(self, seeds: SparseRows, threads: Threads) -> list[Row]:
        """Each row of `seeds` sums to 1, and has no column twice."""
        if self._whole:
            return list(self._whole(seeds, threads=threads.most).found)
        return make_rows(self._walk, seeds, np.full(len(seeds), self._top), seeds.width, threads)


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


@subroutine
def _push(
    links: tuple[Integers, Integers, Floats],
    link_weights: Floats | None,
    alpha: float,
    least: float,
    waiting: Any,
    scratch: Scratch,
) -> tuple[float, float, int]:
    """Pass on each queued node's mass, and queue the nodes that this brings up to `least` times their strength.

    `excess` is each node's mass less that amount. Returns the mass pushed, its part at nodes with no link, and how many
    nodes were pushed for the first time.
    """
    starts, targets, strengths = links
    queue, excess = scratch.queue, scratch.excess
    one, ring = np.uint64(1), np.uint64(len(queue) - 1)
    head, tail = np.uint64(0), np.uint64(waiting)
    pushed, sunk, fresh = 0.0, 0.0, 0
    while head < tail:
        node = queue[head & ring]
        far, near = queue[(head + np.uint64(8)) & ring], queue[(head + np.uint64(4)) & ring]
        prefetch(starts, far)
        prefetch(strengths, far)
        prefetch(scratch.sums, far)
        prefetch(excess, far)
        prefetch(targets, starts[near])
        prefetch(targets, starts[near + one])
        if link_weights is not None:
            prefetch(link_weights, starts[near])
            prefetch(link_weights, starts[near + one])
        head += one
        floor = np.float32(least) * strengths[node]
        mass = excess[node] + floor
        excess[node] = -floor
        fresh += scratch.sums[node] == 0
        scratch.sums[node] += mass
        mark(scratch.marks, node)
        first, last = np.uint64(starts[node]), np.uint64(starts[node + one])
        pushed += mass
        if first == last:
            sunk += mass
        share = np.float32(alpha) * mass / strengths[node]
        for arc in range(first, last):
            target = np.uint32(targets[arc])
            old = excess[target]
            new = excess[target] = old + (share if link_weights is None else share * link_weights[arc])
            queue[tail & ring] = target
            tail += np.uint64((old < 0) & (new >= 0))
    return pushed, sunk, fresh


@kernel
def _walk(
    links: tuple[Integers, Integers, Floats],
    link_weights: Floats | None,
    constants: tuple[float, float, float, float, float],
    strongest: tuple[Integers, Floats],
    scales: Floats,
    seeds: Rows,
    top: int,
    scratch: Scratch,
    out: Rows,
) -> None:
    """For each seed vector, the `top` largest of its estimated scores times `scales`."""
    strengths, (alpha, first_least, enough, returning, volume) = links[2], constants
    (starts, seed_nodes, seed_values), (hubs, from_giants) = seeds, strongest
    queue, excess = scratch.queue, scratch.excess
    for one in range(len(starts) - 1):
        least: Any = np.float32(first_least)
        for node in range(len(strengths)):
            excess[node] = -least * strengths[node]
        waiting = np.int64(0)  # Numba would compile `_push` again for a plain 0.
        for seed in range(starts[one], starts[one + 1]):
            node = queue[waiting] = seed_nodes[seed]
            excess[node] += seed_values[seed]
            waiting += excess[node] >= 0
            mark(scratch.marks, node)
        left, retained, reached = 1.0, 1.0, 0
        while True:
            pushed, sunk, fresh = _push(links, link_weights, alpha, least, waiting, scratch)
            left -= (1 - alpha) * pushed + alpha * sunk
            retained -= alpha * sunk
            reached += fresh
            if reached >= enough or min(left, least * volume) <= _NEGLIGIBLE * retained:
                break
            least, waiting = least / np.float32(2), np.int64(0)
            for node in range(len(strengths)):
                excess[node] += least * strengths[node]
                queue[waiting] = node
                waiting += excess[node] >= 0
        for hub in hubs:
            if excess[hub] > -least * strengths[hub]:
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
            score = (1 - alpha) * (own + returning * (excess[node] + least * strength))
            score = -own * strength if own < 0 else score + (nearby * (own > 0) + afar) * strength
            scratch.values[at], scratch.sums[node] = score * scales[node] / retained, 0
        keep_largest(scratch, count, top, out, one)
