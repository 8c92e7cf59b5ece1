"""Counters that threads share within a kernel. Each is an item of an array of int64."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .bits import WORD


def _item(builder: Any, counters: Any, index: Any) -> Any:
    return builder.gep(builder.extract_value(counters, 0), [index])


@intrinsic
def increment(typer: Any, counters: Any, index: Any) -> Any:
    """Give the count before. A thread that reads the new one sees all that this one wrote."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.atomic_rmw("add", _item(builder, *args), WORD(1), "acq_rel")

    return types.int64(counters, types.int64), emit


@intrinsic
def current(typer: Any, counters: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.load_atomic(_item(builder, *args), "acquire", 8)

    return types.int64(counters, types.int64), emit


@intrinsic
def give_way(typer: Any) -> Any:
    """Let another thread have this core, if one is waiting for it."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        kind = ir.FunctionType(ir.IntType(32), [])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, "sched_yield"), [])

    return types.none(), emit
