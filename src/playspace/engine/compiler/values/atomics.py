"""Counters that threads share within a kernel. Each is an item of an array of int64."""

import ctypes
import time
from functools import partial
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..machine import function_address
from .bits import WORD

YIELD = "playspace_yield"  # Cached code knows it by name, since its address differs by process.
# Where the system has no `sched_yield`, sleeping for no time does the same.
_SLEEP = ctypes.CFUNCTYPE(None)(partial(time.sleep, 0))
binding.add_symbol(YIELD, function_address(getattr(ctypes.pythonapi, "sched_yield", _SLEEP)))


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
        kind = ir.FunctionType(ir.VoidType(), [])
        builder.call(cgutils.get_or_insert_function(builder.module, kind, YIELD), [])

    return types.none(), emit
