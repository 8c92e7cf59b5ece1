"""Let the watchdog stop a compiled loop, and stop recursion before it overflows the stack."""

import ctypes
from typing import Any

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..play.watchdog import ALARM, Stall
from .callbacks import function_address
from .values.bits import WORD
from .values.numbers import fail_if

SYMBOL = "playspace_alarm"  # Cached code knows it by name, since its address differs by process.
DEEPEST = 1000  # As in Python.
binding.add_symbol(SYMBOL, ctypes.addressof(ALARM))

# What `threading.get_ident` calls, on every system. It does not need Python's lock.
THREAD_ID = "playspace_thread_id"
THREAD_ID_TYPE = ir.FunctionType(ir.IntType(8 * ctypes.sizeof(ctypes.c_ulong)), [])
binding.add_symbol(THREAD_ID, function_address(ctypes.pythonapi.PyThread_get_thread_ident))


@intrinsic
def check_alarm(typer: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        module = builder.module
        alarm = module.globals.get(SYMBOL) or ir.GlobalVariable(module, WORD, SYMBOL)
        thread = builder.load_atomic(alarm, "monotonic", 8)
        with builder.if_then(cgutils.is_not_null(builder, thread), likely=False):
            me = builder.call(cgutils.get_or_insert_function(module, THREAD_ID_TYPE, THREAD_ID), [])
            is_mine = builder.icmp_unsigned("==", thread, builder.zext(me, WORD))
            fail_if(context, builder, is_mine, Stall, "")

    return types.none(), emit


@intrinsic
def deeper(typer: Any, depth: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        too_deep = builder.icmp_signed(">", args[0], WORD(DEEPEST))
        fail_if(context, builder, too_deep, RecursionError, "maximum recursion depth exceeded")
        return builder.add(args[0], WORD(1))

    return types.int64(types.int64), emit
