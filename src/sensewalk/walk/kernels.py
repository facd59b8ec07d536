"""The compiled loops over a batch of vectors.

A batch's state has a row for each node and a lane for each vector, so following an arc is one vector add. Each kernel
is written once and compiled for the width of `lanes`. No operation mixes lanes or is reordered, so a lane's bits are
the same at every width.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from sensewalk.core import Array, Floats, Integers
from sensewalk.core.compiler import inlined, kernel
from sensewalk.walk.rows import Rows
from sensewalk.walk.simd import (
    Lanes,
    any_above,
    larger,
    load,
    magnitude,
    multiply_add,
    prefetch,
    prefetch_far,
    splat,
    store,
)
from sensewalk.walk.system import LOOKAHEADS

Arcs = tuple[Integers, Integers, Floats | None, Floats]
Pair = tuple[Array, Array]
# Sums are plain within a block and compensated between blocks, which caps their rounding error.
ARCS_PER_BLOCK = 32
ROWS_PER_BLOCK = 16
ROUNDINGS = 40  # No quantity in a sweep passes through more.
GATHER_BLOCK = 256
_FAR = 100  # From this many arcs ahead, rows are fetched to the second-level cache, which can await more at once.


@inlined
def _prefetch_row(state: Floats, neighbours: Integers, arc: Any, ahead: Any, lanes: Lanes) -> None:
    if len(lanes) > 1:  # One lane's state fits the cache.
        element = np.uint64(neighbours[arc + ahead]) * np.uint64(len(lanes))
        if ahead < np.uint64(_FAR):
            prefetch(state, element)
        else:
            prefetch_far(state, element)


@inlined
def _add_compensated(total: Any, carry: Any, term: Any) -> tuple[Any, Any]:
    """Kahan's summation."""
    term = term - carry
    grown = total + term
    return grown, (grown - total) - term


@inlined
def _sum_arcs(
    source: Floats,
    neighbours: Integers,
    weights: Floats | None,
    start: Any,
    stop: Any,
    ahead: Any,
    zero: Any,
    lanes: Lanes,
) -> Any:
    # Unsigned indices spare Numba's test for negative ones. Two sums hide the latency of an add.
    one, two = np.uint64(1), np.uint64(2)
    even, odd = zero, zero
    while start + one < stop:
        _prefetch_row(source, neighbours, start, ahead, lanes)
        _prefetch_row(source, neighbours, start + one, ahead, lanes)
        even = _add_arc(even, load(source, neighbours[start], lanes), weights, start)
        odd = _add_arc(odd, load(source, neighbours[start + one], lanes), weights, start + one)
        start += two
    if start < stop:
        _prefetch_row(source, neighbours, start, ahead, lanes)
        even = _add_arc(even, load(source, neighbours[start], lanes), weights, start)
    return even + odd


def _add_arc(total: Any, value: Any, weights: Floats | None, arc: Any) -> Any:
    """`total` plus what one arc brings. Only compiled code calls it."""


def _add_arc_for(total: Any, value: Any, weights: Any, arc: Any) -> Any:
    if isinstance(weights, types.NoneType):
        return lambda total, value, weights, arc: total + value
    return lambda total, value, weights, arc: multiply_add(value, splat(weights[arc], value), total)


overload(_add_arc, inline="always", strict=False)(_add_arc_for)


@kernel
def sweep(
    arcs: Arcs, seeds: Pair, settings: Pair, states: Pair, span: tuple[int, int, int], totals: Floats, lanes: Lanes
) -> None:
    """Relax rows `first` to `last` of `target` towards `gain * (alpha * sum of arcs + restart * seed)`.

    With one array as source and target this is Gauss-Seidel, and with two it is power iteration.
    `terms` holds each row's (gain, size, lag), `controls` each lane's (restart, relaxation factor), and
    `constants` (alpha, least value, a, b). `seed_rows` ascends and ends with a row past the last. `totals`
    receives the sums of `size * |value|` and of `(a * size + b * lag) * |change|`.
    """
    (starts, neighbours, weights, terms), (seed_rows, seed_values) = arcs, seeds
    (constants, controls), (source, target), (first, last, lookahead) = settings, states, span
    ahead = np.uint64(lookahead)
    restart, factor = load(controls, 0, lanes), load(controls, 1, lanes)
    alpha, least, by_size, by_lag = constants[0], splat(constants[1], factor), constants[2], constants[3]
    zero = splat(0, factor)
    mass, mass_carry, residual = zero, zero, zero
    seed = 0
    while seed_rows[seed] < first:
        seed += 1
    seeded_row = np.uint64(seed_rows[seed])
    for block in range(first, last, ROWS_PER_BLOCK):
        block_mass, block_residual = zero, zero
        for row in range(np.uint64(block), np.uint64(min(block + ROWS_PER_BLOCK, last))):
            start, stop = np.uint64(starts[row]), np.uint64(starts[row + np.uint64(1)])
            if stop - start <= np.uint64(ARCS_PER_BLOCK):
                inflow = _sum_arcs(source, neighbours, weights, start, stop, ahead, zero, lanes)
            else:
                inflow, carry = zero, zero
                while start < stop:
                    end = min(start + np.uint64(ARCS_PER_BLOCK), stop)
                    part = _sum_arcs(source, neighbours, weights, start, end, ahead, zero, lanes)
                    inflow, carry = _add_compensated(inflow, carry, part)
                    start = end
            gain, size, lag = terms[row, 0], terms[row, 1], terms[row, 2]
            old = load(target, row, lanes)
            excess = multiply_add(inflow, splat(-alpha * gain, zero), old)
            if row == seeded_row:
                excess = excess - restart * load(seed_values, seed, lanes) * splat(gain, zero)
                seed += 1
                seeded_row = np.uint64(seed_rows[seed])
            new = larger(multiply_add(excess, zero - factor, old), least)
            store(target, row, new)
            block_mass = multiply_add(magnitude(new), splat(size, zero), block_mass)
            reach = splat(by_size * size + by_lag * lag, zero)
            block_residual = multiply_add(magnitude(new - old), reach, block_residual)
        mass, mass_carry = _add_compensated(mass, mass_carry, block_mass)
        residual = residual + block_residual
    store(totals, 0, mass)
    store(totals, 1, residual)


@kernel
def outer(by_row: Floats, by_lane: Floats, state: Floats, lanes: Lanes) -> None:
    """As `np.outer`, which is slow on rows this short."""
    scale = load(by_lane, 0, lanes)
    for row in range(np.uint64(len(by_row))):
        store(state, row, scale * splat(by_row[row], scale))


@kernel
def row_products(matrix: Rows, left: Integers, right: Integers, spread: Floats, out: Floats, lanes: Lanes) -> None:
    """`out[block, j, lane]` is the dot product of the sparse rows `left[block * width + lane]` and `right[j]`.

    `spread` has a row for each column, and is all zeros before and after.
    """
    (starts, columns, values), width = matrix, len(lanes)
    zero = splat(0, load(spread, 0, lanes))
    for block in range(len(out)):
        rows = left[block * width : (block + 1) * width]
        for lane in range(len(rows)):
            for at in range(np.uint64(starts[rows[lane]]), np.uint64(starts[rows[lane] + 1])):
                spread[columns[at], np.uint64(lane)] = values[at]
        for other in range(len(right)):
            start, stop = np.uint64(starts[right[other]]), np.uint64(starts[right[other] + 1])
            products = _sum_arcs(spread, columns, values, start, stop, np.uint64(LOOKAHEADS[0]), zero, lanes)
            store(out, block * len(right) + other, products)
        for row in rows:
            for at in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                store(spread, columns[at], zero)


@kernel
def gather(
    state: Floats, rows: Integers, row_scales: Floats, lane_scales: Floats, block: Floats, out: Floats, lanes: Lanes
) -> None:
    """`out[lane, i] = state[rows[i], lane] * row_scales[i] * lane_scales[lane]`, for the lanes that `out` has.

    `block` is flat scratch space for GATHER_BLOCK rows, which are turned round while they are in the cache.
    """
    scale = load(lane_scales, 0, lanes)
    for first in range(0, len(rows), GATHER_BLOCK):
        count = np.uint64(min(GATHER_BLOCK, len(rows) - first))
        start = np.uint64(first)
        for at in range(count):
            store(block, at, load(state, rows[start + at], lanes) * splat(row_scales[start + at], scale) * scale)
        for lane in range(np.uint64(len(out))):
            for at in range(count):
                out[lane, start + at] = block[at * np.uint64(len(lanes)) + lane]


@kernel
def group_maxima(state: Floats, rows: Integers, row_scales: Floats, maxima: Floats, lanes: Lanes) -> None:
    """Deal the scaled rows out in turn to the rows of `maxima`, which keep each lane's largest."""
    for first in range(0, len(rows), len(maxima)):
        for group in range(np.uint64(min(len(maxima), len(rows) - first))):
            at, best = np.uint64(first) + group, load(maxima, group, lanes)
            store(maxima, group, larger(load(state, rows[at], lanes) * splat(row_scales[at], best), best))


@kernel
def rows_above(state: Floats, rows: Integers, row_scales: Floats, floors: Floats, out: Integers, lanes: Lanes) -> Any:
    """List the places in `rows` where any lane, scaled, is above its floor, and return how many there are."""
    floor, count = load(floors, 0, lanes), np.uint64(0)
    for at in range(np.uint64(len(rows))):
        out[count] = at
        count += np.uint64(any_above(load(state, rows[at], lanes) * splat(row_scales[at], floor), floor))
    return count
