"""The products that small networks are made of. Unlike BLAS, they give a row the same bits in any batch."""

from typing import Any, NamedTuple

import numpy as np

from sensewalk.core import Floats, Integers
from sensewalk.core.compiler import kernel, read_only
from sensewalk.walk.simd import larger, load, multiply_add, prefetch, splat, store

_WIDE, _NARROW = (0,) * 32, (0,) * 8
_AHEAD = 8


class Perceptron(NamedTuple):
    """One hidden layer. `second` takes its units and then, past it, as many of the last inputs as it has rows for."""

    first: Floats
    second: Floats

    def __call__(self, inputs: Floats) -> Floats:
        units = layer(inputs, self.first, 0)
        passed = inputs[:, inputs.shape[1] + units.shape[1] - len(self.second) :]
        return layer(np.hstack([units, passed]), self.second, -np.inf)


def layer(inputs: Floats, weights: Floats, floor: float) -> Floats:
    """`weights` has a multiple of 32 columns."""
    out = np.empty((len(inputs), weights.shape[1]), np.float32)
    _multiply(read_only(inputs, np.float32), read_only(weights, np.float32), np.float32(floor), out)
    return out


@kernel
def _multiply(left: Floats, right: Floats, floor: Any, out: Floats) -> None:
    """Four rows at a time, so that their sums stay in registers. Past the end, the last row is repeated."""
    blocks, last, like = right.shape[1] // len(_WIDE), len(left) - 1, load(right, 0, _WIDE)
    for block in range(blocks):
        for row in range(0, len(left), 4):
            a, b, c, d = row, min(row + 1, last), min(row + 2, last), min(row + 3, last)
            left_a, left_b, left_c, left_d = left[a], left[b], left[c], left[d]
            sum_a = sum_b = sum_c = sum_d = splat(0, like)
            for at in range(np.uint32(len(right))):
                weights = load(right, at * blocks + block, _WIDE)
                sum_a = multiply_add(splat(left_a[at], like), weights, sum_a)
                sum_b = multiply_add(splat(left_b[at], like), weights, sum_b)
                sum_c = multiply_add(splat(left_c[at], like), weights, sum_c)
                sum_d = multiply_add(splat(left_d[at], like), weights, sum_d)
            store(out, a * blocks + block, larger(sum_a, splat(floor, like)))
            store(out, b * blocks + block, larger(sum_b, splat(floor, like)))
            store(out, c * blocks + block, larger(sum_c, splat(floor, like)))
            store(out, d * blocks + block, larger(sum_d, splat(floor, like)))


def paired_products(left: Floats, left_rows: Integers, right: Floats, right_rows: Integers) -> Floats:
    """The dot product of each pair of rows, whose length is a multiple of 8."""
    out = np.empty(len(left_rows), np.float32)
    lefts = read_only(left_rows, np.int32), read_only(left, np.float32)
    rights = read_only(right_rows, np.int32), read_only(right, np.float32)
    _paired(lefts, rights, np.empty(len(_NARROW), np.float32), out)
    return out


@kernel
def _paired(lefts: Any, rights: Any, lanes: Floats, out: Floats) -> None:
    (left_rows, left), (right_rows, right) = lefts, rights
    width, blocks = left.shape[1], left.shape[1] // len(_NARROW)
    for pair in range(len(out)):
        for element in range(0, width, 16):
            prefetch(right, right_rows[min(pair + _AHEAD, len(out) - 1)] * width + element)
        sums = splat(0, load(lanes, 0, _NARROW))
        for block in range(blocks):
            own = load(left, left_rows[pair] * blocks + block, _NARROW)
            sums = multiply_add(own, load(right, right_rows[pair] * blocks + block, _NARROW), sums)
        store(lanes, 0, sums)
        out[pair] = (lanes[0] + lanes[1]) + (lanes[2] + lanes[3]) + ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]))
