"""Vectors of float32 that kernels keep in registers, for a network's layers.

Each operation has one order of rounding, so every CPU gives the same bits.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

from ..jit import primitive

WIDTH = 64
CACHE_LINE = 64  # Bytes.
SINGLE, INDEX = ir.FloatType(), ir.IntType(32)
LANES = ir.VectorType(SINGLE, WIDTH)


class VectorType(types.Type):
    def __init__(self) -> None:
        super().__init__(f"Vector{WIDTH}")


VECTOR = VectorType()
register_model(VectorType)(lambda dmm, kind: models.PrimitiveModel(dmm, kind, LANES))


def vectors(count: int) -> np.ndarray:
    """An array of zeros for a Workspace, whose rows `load` and `store` take."""
    room = np.zeros(count * WIDTH + CACHE_LINE // 4, np.float32)
    start = -room.ctypes.data % CACHE_LINE // 4
    return room[start : start + count * WIDTH].reshape(count, WIDTH)


def _row(builder: Any, rows: Any, index: Any) -> Any:
    first = builder.bitcast(builder.extract_value(rows, 0), LANES.as_pointer())
    return builder.gep(first, [index], inbounds=True)


def _shuffled(builder: Any, vector: Any, places: Any) -> Any:
    order = ir.Constant(ir.VectorType(INDEX, len(places)), [*map(INDEX, places)])
    return builder.shuffle_vector(vector, vector, order)


def _spread(builder: Any, number: Any) -> Any:
    first = builder.insert_element(LANES(ir.Undefined), builder.fptrunc(number, SINGLE), INDEX(0))
    return _shuffled(builder, first, [0] * WIDTH)


def _builtin(builder: Any, name: str, *args: Any) -> Any:
    kind = ir.FunctionType(LANES, [LANES] * len(args))
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f32")
    return builder.call(function, args)


@intrinsic
def load(typer: Any, rows: Any, index: Any) -> Any:
    return VECTOR(rows, types.int64), lambda c, b, sig, args: b.load(_row(b, *args), align=4)


@intrinsic
def store(typer: Any, rows: Any, index: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        builder.store(args[2], _row(builder, *args[:2]), align=4)

    return types.none(rows, types.int64, VECTOR), emit


@intrinsic
def filled(typer: Any, number: Any) -> Any:
    return VECTOR(types.float64), lambda c, b, sig, args: _spread(b, args[0])


@intrinsic
def add_scaled(typer: Any, total: Any, weight: Any, vector: Any) -> Any:
    """`total + weight * vector`, rounded once."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return _builtin(builder, "fma", _spread(builder, args[1]), args[2], args[0])

    return VECTOR(VECTOR, types.float64, VECTOR), emit


@intrinsic
def dot(typer: Any, left: Any, right: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        sums, count = builder.fmul(*args), WIDTH
        while count > 1:
            count //= 2
            halves = (_shuffled(builder, sums, range(i, i + count)) for i in (0, count))
            sums = builder.fadd(*halves)
        return builder.fpext(builder.extract_element(sums, INDEX(0)), ir.DoubleType())

    return types.float64(VECTOR, VECTOR), emit


@intrinsic
def where_positive(typer: Any, test: Any, chosen: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], LANES(None)), *args[1:])

    return VECTOR(VECTOR, VECTOR, VECTOR), emit


@intrinsic
def roots(typer: Any, vector: Any) -> Any:
    return VECTOR(VECTOR), lambda c, b, sig, args: _builtin(b, "sqrt", *args)


def _define(function: Callable[..., Any], instruction: str) -> None:
    def typer(left: Any, right: Any) -> Any:
        return VECTOR(VECTOR, VECTOR) if left == right == VECTOR else None

    lowering = primitive(function, typer, VectorType, VectorType)
    lowering(lambda c, b, sig, args: getattr(b, instruction)(*args))


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
