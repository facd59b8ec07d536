"""The vector type that kernels are written in, and the instructions that Numba lacks.

LLVM lowers a vector to whatever the processor has. Its width is that of `lanes`, a tuple whose length alone matters.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from sensewalk.core.compiler import intrinsic

Lanes = tuple[int, ...]


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, width: int) -> None:
        self.dtype, self.width = dtype, width
        super().__init__(f"Vector({dtype}x{width})")


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: _Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.width))


def _row_pointer(context: Any, builder: Any, signature: Any, arguments: Any, vector: _Vector) -> Any:
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    row = context.cast(builder, arguments[1], signature.args[1], types.intp)
    start = builder.gep(data, [builder.mul(row, row.type(vector.width))], inbounds=True)
    return builder.bitcast(start, context.get_value_type(vector).as_pointer())


@intrinsic
def load(typing: Any, array: Any, row: Any, lanes: Any) -> Any:
    vector = _Vector(array.dtype, len(lanes))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row_pointer(context, builder, signature, arguments, vector), align=4)

    return vector(array, row, lanes), generate


@intrinsic
def store(typing: Any, array: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row_pointer(context, builder, signature, arguments, vector), align=4)

    return types.void(array, row, vector), generate


def _prefetch_into(level: int) -> Callable[..., Any]:
    def definition(typing: Any, array: Any, element: Any) -> Any:
        """Start to load an element into that level of the cache. It is counted as in the flattened array."""

        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
            start = _row_pointer(context, builder, signature, arguments, _Vector(array.dtype, 1))
            address = builder.bitcast(start, cgutils.voidptr_t)
            kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
            function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
            builder.call(function, [address, *map(cgutils.int32_t, (0, 4 - level, 1))])  # A read, of data.

        return types.void(array, element), generate

    return intrinsic(definition)


prefetch, prefetch_far = _prefetch_into(1), _prefetch_into(2)


@intrinsic
def splat(typing: Any, value: Any, like: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        blank = context.get_value_type(like)(ir.Undefined)
        scalar = context.cast(builder, arguments[0], value, like.dtype)
        first = builder.insert_element(blank, scalar, cgutils.int32_t(0))
        return builder.shuffle_vector(first, blank, ir.VectorType(cgutils.int32_t, like.width)(None))

    return like(value, like), generate


def _elementwise(emit: Callable[[Any, Any, Any], Any]) -> Callable[..., Any]:
    def definition(typing: Any, left: Any, right: Any) -> Any:
        return left(left, right), lambda context, builder, signature, arguments: emit(builder, *arguments)

    return intrinsic(definition)


def _define_operator(python_operator: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    operation = _elementwise(emit)

    def implementation(left: Any, right: Any) -> Any:
        return (lambda left, right: operation(left, right)) if isinstance(left, _Vector) else None

    overload(python_operator, strict=False)(implementation)


_define_operator(operator.add, ir.IRBuilder.fadd)
_define_operator(operator.sub, ir.IRBuilder.fsub)
_define_operator(operator.mul, ir.IRBuilder.fmul)
larger = _elementwise(lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


def _call_llvm(builder: Any, name: str, arguments: Any) -> Any:
    vector = arguments[0].type
    kind = ir.FunctionType(vector, [vector] * len(arguments))
    full_name = f"llvm.{name}.v{vector.count}{vector.element.intrinsic_name}"
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, full_name), arguments)


@intrinsic
def magnitude(typing: Any, vector: Any) -> Any:
    return vector(vector), lambda context, builder, signature, arguments: _call_llvm(builder, "fabs", arguments)


@intrinsic
def multiply_add(typing: Any, left: Any, right: Any, term: Any) -> Any:
    return left(left, right, term), lambda context, builder, signature, values: _call_llvm(builder, "fmuladd", values)


@intrinsic
def any_above(typing: Any, left: Any, right: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = builder.bitcast(builder.fcmp_ordered(">", *arguments), ir.IntType(left.width))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(left, right), generate


@intrinsic
def lowest_bit(typing: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, arguments: builder.cttz(arguments[0], cgutils.true_bit)
