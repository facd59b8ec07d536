"""The compiled loops, and the vector type that they are written in.

Both live in this one file because Numba's cache notices changes only in a kernel's own file.

A batch's state has a row for each node and a lane for each vector, so following an arc is one vector
add. Each kernel is written once and compiled for the width of `lanes`, a tuple whose length alone
matters. No operation mixes lanes or is reordered, so a lane's bits are the same at every width.
"""

import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.extending import intrinsic, models, overload, register_model

from sensewalk.arrays import Floats, Integers
from sensewalk.walk.system import LOOKAHEAD

# Sums are plain within a block and compensated between blocks, which caps their rounding error.
ARCS_PER_BLOCK = 32
ROWS_PER_BLOCK = 16
ROUNDINGS = 40  # No quantity in a sweep passes through more.
GATHER_BLOCK = 256

_Function = TypeVar("_Function", bound=Callable[..., Any])
Lanes = tuple[int, ...]


class _AlreadyLoaded:
    """A Numba target whose `refresh` does nothing."""

    def __init__(self, target: Any) -> None:
        self._target = target

    def refresh(self) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        return getattr(self._target, name)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """Before it loads machine code, Numba imports all that it would need to compile any, which takes 0.3 s.

    Kernels call nothing of that. On a miss, compiling imports it anyway.
    """

    def load_overload(self, signature: Any, target: Any) -> Any:
        loaded = super().load_overload(signature, _AlreadyLoaded(target))
        return loaded and loaded._replace(target_context=target)


def kernel(function: _Function) -> _Function:
    """Compile on first use, release the GIL, and cache on disk."""
    # Kernels allocate nothing. With Numba's runtime on, each row pays for four atomic reference counts.
    compiled = njit(nogil=True, _nrt=False, error_model="numpy")(function)
    with suppress(RuntimeError):  # Numba found no folder that it can write.
        compiled._cache = _KernelCache(function)
    return cast(_Function, compiled)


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
def _prefetch(typing: Any, array: Any, row: Any, lanes: Any) -> Any:
    vector = _Vector(array.dtype, len(lanes))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        if vector.width > 1:  # One lane's state fits the cache.
            address = builder.bitcast(_row_pointer(context, builder, signature, arguments, vector), cgutils.voidptr_t)
            kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
            function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
            builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # A read, of data, to keep.

    return types.void(array, row, lanes), generate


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


def _call_llvm(builder: Any, name: str, arguments: Any) -> Any:
    vector = arguments[0].type
    kind = ir.FunctionType(vector, [vector] * len(arguments))
    full_name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, full_name), arguments)


@_intrinsic
def _magnitude(typing: Any, vector: Any) -> Any:
    return vector(vector), lambda context, builder, signature, arguments: _call_llvm(builder, "fabs", arguments)


@_intrinsic
def _multiply_add(typing: Any, left: Any, right: Any, term: Any) -> Any:
    return left(left, right, term), lambda context, builder, signature, arguments: _call_llvm(
        builder, "fmuladd", arguments
    )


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
    one, two, ahead = np.uint64(1), np.uint64(2), np.uint64(LOOKAHEAD - 2)
    even, odd = zero, zero
    while start + one < stop:
        _prefetch(source, neighbours[start + ahead], lanes)
        _prefetch(source, neighbours[start + ahead + one], lanes)
        even = _add_arc(even, _load(source, neighbours[start], lanes), weights, start)
        odd = _add_arc(odd, _load(source, neighbours[start + one], lanes), weights, start + one)
        start += two
    if start < stop:
        _prefetch(source, neighbours[start + ahead], lanes)
        even = _add_arc(even, _load(source, neighbours[start], lanes), weights, start)
    return even + odd


def _add_arc(total: Any, value: Any, weights: Floats | None, arc: Any) -> Any:
    """`total` plus what one arc brings. Only compiled code calls it."""


def _add_arc_for(total: Any, value: Any, weights: Any, arc: Any) -> Any:
    if isinstance(weights, types.NoneType):
        return lambda total, value, weights, arc: total + value
    return lambda total, value, weights, arc: _multiply_add(value, _splat(weights[arc], value), total)


overload(_add_arc, inline="always", strict=False)(_add_arc_for)


@kernel
def sweep(
    starts: Integers,
    neighbours: Integers,
    weights: Floats | None,
    terms: Floats,
    seed_rows: Integers,
    seed_values: Floats,
    constants: Floats,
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
    `terms` holds each row's (gain, size, lag), `controls` each lane's (restart, relaxation factor), and
    `constants` (alpha, least value, a, b). `seed_rows` ascends and ends with a row past the last. `totals`
    receives the sums of `size * |value|` and of `(a * size + b * lag) * |change|`.
    """
    restart, factor = _load(controls, 0, lanes), _load(controls, 1, lanes)
    alpha, least, by_size, by_lag = constants[0], _splat(constants[1], factor), constants[2], constants[3]
    zero = _splat(0, factor)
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
                inflow = _sum_arcs(source, neighbours, weights, start, stop, zero, lanes)
            else:
                inflow, carry = zero, zero
                while start < stop:
                    end = min(start + np.uint64(ARCS_PER_BLOCK), stop)
                    part = _sum_arcs(source, neighbours, weights, start, end, zero, lanes)
                    inflow, carry = _add_compensated(inflow, carry, part)
                    start = end
            gain, size, lag = terms[row, 0], terms[row, 1], terms[row, 2]
            old = _load(target, row, lanes)
            excess = _multiply_add(inflow, _splat(-alpha * gain, zero), old)
            if row == seeded_row:
                excess = excess - restart * _load(seed_values, seed, lanes) * _splat(gain, zero)
                seed += 1
                seeded_row = np.uint64(seed_rows[seed])
            new = _larger(_multiply_add(excess, zero - factor, old), least)
            _store(target, row, new)
            block_mass = _multiply_add(_magnitude(new), _splat(size, zero), block_mass)
            reach = _splat(by_size * size + by_lag * lag, zero)
            block_residual = _multiply_add(_magnitude(new - old), reach, block_residual)
        mass, mass_carry = _add_compensated(mass, mass_carry, block_mass)
        residual = residual + block_residual
    _store(totals, 0, mass)
    _store(totals, 1, residual)


@kernel
def row_products(
    starts: Integers,
    columns: Integers,
    values: Floats,
    left: Integers,
    right: Integers,
    spread: Floats,
    out: Floats,
    lanes: Lanes,
) -> None:
    """`out[block, j, lane]` is the dot product of the sparse rows `left[block * width + lane]` and `right[j]`.

    `spread` has a row for each column, and is all zeros before and after.
    """
    width = len(lanes)
    zero = _splat(0, _load(spread, 0, lanes))
    for block in range(len(out)):
        rows = left[block * width : (block + 1) * width]
        for lane in range(len(rows)):
            for at in range(np.uint64(starts[rows[lane]]), np.uint64(starts[rows[lane] + 1])):
                spread[columns[at], np.uint64(lane)] = values[at]
        for other in range(len(right)):
            start, stop = np.uint64(starts[right[other]]), np.uint64(starts[right[other] + 1])
            _store(out, block * len(right) + other, _sum_arcs(spread, columns, values, start, stop, zero, lanes))
        for row in rows:
            for at in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
                _store(spread, columns[at], zero)


@kernel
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
