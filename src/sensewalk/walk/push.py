"""Forward push: passing a walk's mass on from the nodes that hold enough of it."""

from typing import Any

import numpy as np

from sensewalk.core import Floats
from sensewalk.core.compiler import inlined, subroutine
from sensewalk.walk.rows import Rows
from sensewalk.walk.simd import prefetch
from sensewalk.walk.sparse_kernels import Scratch, mark

_TRACE = np.float32(1e-30)  # Left at a pushed node, to tell it from one that has had no mass.


@inlined
def place_seeds(seeds: Rows, row: int, scratch: Scratch) -> Any:
    """Give a row's seeds their mass. Returns how many nodes that touches."""
    starts, nodes, values = seeds
    touched = np.uint64(starts[row + 1] - starts[row])
    for at in range(touched):
        node = scratch.touched[at] = nodes[starts[row] + at]
        scratch.masses[node] = values[starts[row] + at]
        mark(scratch.marks, node)
    return touched


@subroutine
def push(
    links: Rows, link_weights: Floats | None, alpha: float, least: float, waiting: Any, touched: Any, scratch: Scratch
) -> tuple[float, float, int, Any]:
    """Pass on each queued node's mass, and queue the nodes that this brings up to `least` times their strength.

    Returns the mass pushed, its part at nodes with no link, how many nodes were pushed for the first time, and how many
    have had any mass.
    """
    starts, targets, strengths = links
    queue, masses, seen = scratch.queue, scratch.masses, scratch.touched
    one, ring = np.uint64(1), np.uint64(len(queue) - 1)
    head, tail = np.uint64(0), np.uint64(waiting)
    pushed, sunk, fresh = 0.0, 0.0, 0
    while head < tail:
        node = queue[head & ring]
        far, near = queue[(head + np.uint64(8)) & ring], queue[(head + np.uint64(4)) & ring]
        prefetch(starts, far)
        prefetch(scratch.sums, far)
        prefetch(targets, starts[near])
        prefetch(targets, starts[near + one])
        if link_weights is not None:
            prefetch(link_weights, starts[near])
            prefetch(link_weights, starts[near + one])
        head += one
        mass, masses[node] = masses[node], _TRACE
        fresh += scratch.sums[node] == 0
        scratch.sums[node] += mass
        mark(scratch.marks, node)
        first, last = np.uint64(starts[node]), np.uint64(starts[node + one])
        pushed += mass
        if first == last:
            sunk += mass
        share = np.float32(alpha) * mass / strengths[node]
        for arc in range(first, last if share > _TRACE else first):
            target = np.uint32(targets[arc])
            old, floor = masses[target], np.float32(least) * strengths[target]
            new = masses[target] = old + (share if link_weights is None else share * link_weights[arc])
            queue[tail & ring] = seen[touched] = target
            tail += np.uint64((old < floor) & (new >= floor))
            touched += np.uint64(old == 0)
    return pushed, sunk, fresh, touched
