"""A stage of a sweep on a CUDA device. Neighbouring threads take neighbouring lanes, so they read whole cache lines."""

from typing import Any

from numba_cuda_mlir import cuda

from sensewalk.core import Floats, Integers
from sensewalk.walk import kernels

LANES_A_THREAD = 4  # With fewer loads under way, the memory's latency would set the pace.
_kernel: Any = cuda.jit(annotations_as_signatures=False)
_add_compensated = cuda.jit(device=True, annotations_as_signatures=False)(kernels.add_compensated.py_func)  # type: ignore[attr-defined]


def _sum_pieces(
    starts: Integers, neighbours: Integers, weights: Floats, state: Floats, sums: Floats, first: int, last: int
) -> None:
    """`sums` gets what the arcs of each piece from `first` to `last` bring. A lone weight serves all arcs."""
    thread, step = cuda.grid(1), state.shape[1] // LANES_A_THREAD
    piece, lane = thread // step, thread % step
    if first + piece < last:
        a = b = c = d = weights[0] - weights[0]  # Zero, in their precision.
        for arc in range(starts[first + piece], starts[first + piece + 1]):
            row, weight = neighbours[arc], weights[arc if len(weights) > 1 else 0]
            a += weight * state[row, lane]
            b += weight * state[row, lane + step]
            c += weight * state[row, lane + 2 * step]
            d += weight * state[row, lane + 3 * step]
        sums[piece, lane], sums[piece, lane + step] = a, b
        sums[piece, lane + 2 * step], sums[piece, lane + 3 * step] = c, d


def _relax(
    pieces: Integers,
    terms: Floats,
    sums: Floats,
    seeds: Floats,
    controls: Floats,
    state: Floats,
    totals: Floats,
    first: int,
    last: int,
) -> None:
    """As `kernels.sweep`, in float64, for rows whose pieces are summed. The rows are dealt out to the rows of `totals`.

    `controls` holds each lane's restart, relaxation factor, alpha, least value, a and b.
    """
    thread, width = cuda.grid(1), state.shape[1]
    group, lane = thread // width, thread % width
    if group < len(totals):
        restart, factor, alpha, least = controls[0, lane], controls[1, lane], controls[2, lane], controls[3, lane]
        mass = mass_carry = residual = 0.0
        for row in range(first + group, last, len(totals)):
            inflow = carry = 0.0
            for piece in range(pieces[row] - pieces[first], pieces[row + 1] - pieces[first]):
                inflow, carry = _add_compensated(inflow, carry, sums[piece, lane])
            old, size = state[row, lane], terms[row, 1]
            wanted = terms[row, 0] * (alpha * inflow + restart * seeds[row, lane])
            state[row, lane] = max(old + factor * (wanted - old), least)
            mass, mass_carry = _add_compensated(mass, mass_carry, size * abs(state[row, lane]))
            residual += (controls[4, lane] * size + controls[5, lane] * terms[row, 2]) * abs(state[row, lane] - old)
        totals[group, 0, lane] += mass
        totals[group, 1, lane] += residual


sum_pieces, relax = _kernel(_sum_pieces), _kernel(_relax)
