"""The compiled loops, and the vector type that they are written in.

Both live in this one file because Numba's cache notices changes only in a kernel's own file.

A batch's state has a row for each node and a lane for each vector, so following an arc is one vector
add. Each kernel is written once and compiled for the width of `lanes`, a tuple whose length alone
matters. No operation mixes lanes or is reordered, so a lane's bits are the same at every width.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from sensewalk.arrays import Floats, Integers

# Sums are plain within a block and compensated between blocks, which caps their rounding error.
ARCS_PER_BLOCK = 32
ROWS_PER_BLOCK = 16
ROUNDINGS = 40  # No quantity in a sweep passes through more.
GATHER_BLOCK = 256

_Function = TypeVar("_Function", bound=Callable[..., Any])
Lanes = tuple[int, ...]


def _kernel(function: _Function) -> _Function:
    # Kernels allocate nothing. With Numba's runtime on, each row pays for four atomic reference counts.
    options = {"nogil": True, "_nrt": False, "error_model": "numpy"}
    try:
        return cast(_Function, njit(cache=True, **options)(function))
    except RuntimeError:  # Numba found no folder that it can write.
        return cast(_Function, njit(**options)(function))


def _intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    return cast(Callable[..., Any], intrinsic(definition))


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, width: int) -> None:
        self.dtype, self.width = dtype, width
        super().__init__(f"Vector({dtype}x{width})")


class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.width))


register_model(_Vector)(_VectorModel)


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any, vector: _Vector) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    start = builder.gep(data, [builder.mul(row, row.type(vector.width))], inbounds=True)
    return builder.bitcast(start, context.get_value_type(vector).as_pointer())


@_intrinsic
def _load(typing: Any, array: Any, row: Any, lanes: Any) -> Any:
    vector = _Vector(array.dtype, len(lanes))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, arguments, vector), align=4)

    return vector(array, row, lanes), generate


@_intrinsic
def _store(typing: Any, array: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments, vector), align=4)

    return types.void(array, row, vector), generate


@_intrinsic
def _splat(typing: Any, value: Any, like: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        blank = context.get_value_type(like)(ir.Undefined)
        scalar = context.cast(builder, arguments[0], value, like.dtype)
        first = builder.insert_element(blank, scalar, cgutils.int32_t(0))
        return builder.shuffle_vector(first, blank, ir.VectorType(cgutils.int32_t, like.width)(None))

    return like(value, like), generate


def _elementwise(emit: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    def definition(typing: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda context, builder, signature, arguments: emit(builder, *arguments)

    return _intrinsic(definition)


def _define_operator(python_operator: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    operation = _elementwise(emit)

    def implementation(left: Any, right: Any) -> Any:
        return (lambda left, right: operation(left, right)) if isinstance(left, _Vector) else None

    overload(python_operator, strict=False)(implementation)


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.sub, ir.IRBuilder.fsub)
_define_operator(operator.mul, ir.IRBuilder.fmul)
_larger = _elementwise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


def _inlined(function: _Function) -> _Function:
    return cast(_Function, njit(inline="always")(function))


@_inlined
def _add_compensated(total: Any, carry: Any, term: Any) -> tuple[Any, Any]:
    """Kahan's summation."""
    term = term - carry
    grown = total + term
    return grown, (grown - total) - term


@_inlined
def _sum_arcs(
    source: Floats, neighbours: Integers, weights: Floats | None, start: Any, stop: Any, zero: Any, lanes: Lanes
) -> Any:
    # Unsigned indices spare Numba's test for negative ones. Two sums hide the latency of an add.
    one, two = np.uint64(1), np.uint64(2)
    even, odd = zero, zero
    while start + one < stop:
        even = even + _arc(source, neighbours, weights, start, lanes)
        odd = odd + _arc(source, neighbours, weights, start + one, lanes)
        start += two
    if start < stop:
        even = even + _arc(source, neighbours, weights, start, lanes)
    return even + odd


def _arc(source: Floats, neighbours: Integers, weights: Floats | None, arc: Any, lanes: Lanes) -> Any:
    """What one arc brings to its row. Only compiled code calls it."""


def _arc_for(source: Any, neighbours: Any, weights: Any, arc: Any, lanes: Any) -> Any:
    def unweighted(source: Any, neighbours: Any, weights: Any, arc: Any, lanes: Any) -> Any:
        return _load(source, neighbours[arc], lanes)

    def weighted(source: Any, neighbours: Any, weights: Any, arc: Any, lanes: Any) -> Any:
        value = _load(source, neighbours[arc], lanes)
        return value * _splat(weights[arc], value)

    return unweighted if isinstance(weights, types.NoneType) else weighted


overload(_arc, inline="always")(_arc_for)


@_kernel
def sweep(
    starts: Integers,
    neighbours: Integers,
    weights: Floats | None,
    terms: Floats,
    seed_rows: Integers,
    seed_values: Floats,
    controls: Floats,
    source: Floats,
    target: Floats,
    first: int,
    last: int,
    totals: Floats,
    lanes: Lanes,
) -> None:
    """Relax rows `first` to `last` of `target` towards `gain * (alpha * sum of arcs + restart * seed)`.

    With one array as source and target this is Gauss-Seidel, and with two it is power iteration.
    `terms` holds each row's (gain, size, lag), and `controls` each lane's (alpha, restart, relaxation
    factor, least value). `seed_rows` ascends and ends with a row past the last. `totals` receives the
    sums of size * |value|, size * |change| and lag * |change|.
    """
    alpha, restart = _load(controls, 0, lanes), _load(controls, 1, lanes)
    factor, least = _load(controls, 2, lanes), _load(controls, 3, lanes)
    zero = _splat(0, alpha)
    mass, mass_carry, moved, lagged = zero, zero, zero, zero
    seed = 0
    while seed_rows[seed] < first:
        seed += 1
    for block in range(first, last, ROWS_PER_BLOCK):
        block_mass, block_moved, block_lagged = zero, zero, zero
        for row in range(np.uint64(block), np.uint64(min(block + ROWS_PER_BLOCK, last))):
            start, stop = np.uint64(starts[row]), np.uint64(starts[row + np.uint64(1)])
            if stop - start <= np.uint64(ARCS_PER_BLOCK):
                inflow = _sum_arcs(source, neighbours, weights, start, stop, zero, lanes)
            else:
                inflow, carry = zero, zero
                while start < stop:
                    end = min(start + np.uint64(ARCS_PER_BLOCK), stop)
                    part = _sum_arcs(source, neighbours, weights, start, end, zero, lanes)
                    inflow, carry = _add_compensated(inflow, carry, part)
                    start = end
            inflow = inflow * alpha
            if row == np.uint64(seed_rows[np.uint64(seed)]):
                inflow = inflow + restart * _load(seed_values, seed, lanes)
                seed += 1
            old = _load(target, row, lanes)
            new = _larger(old + factor * (inflow * _splat(terms[row, 0], zero) - old), least)
            _store(target, row, new)
            change, size = _larger(new - old, old - new), _splat(terms[row, 1], zero)
            block_mass = block_mass + size * _larger(new, zero - new)
            block_moved = block_moved + size * change
            block_lagged = block_lagged + _splat(terms[row, 2], zero) * change
        mass, mass_carry = _add_compensated(mass, mass_carry, block_mass)
        moved, lagged = moved + block_moved, lagged + block_lagged
    _store(totals, 0, mass)
    _store(totals, 1, moved)
    _store(totals, 2, lagged)


@_kernel
def gather(
    state: Floats, rows: Integers, row_scales: Floats, lane_scales: Floats, block: Floats, out: Floats, lanes: Lanes
) -> None:
    """`out[lane, i] = state[rows[i], lane] * row_scales[i] * lane_scales[lane]`, for the lanes that `out` has.

    `block` is flat scratch space for GATHER_BLOCK rows, which are turned round while they are in the cache.
    """
    scale = _load(lane_scales, 0, lanes)
    for first in range(0, len(rows), GATHER_BLOCK):
        count = np.uint64(min(GATHER_BLOCK, len(rows) - first))
        start = np.uint64(first)
        for at in range(count):
            _store(block, at, _load(state, rows[start + at], lanes) * _splat(row_scales[start + at], scale) * scale)
        for lane in range(np.uint64(len(out))):
            for at in range(count):
                out[lane, start + at] = block[at * np.uint64(len(lanes)) + lane]
