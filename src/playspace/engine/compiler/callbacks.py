"""Call Python from compiled code. A callback takes an integer and gives one, and must not raise."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from .values.bits import WORD

CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


def function_address(function: Any) -> int:
    """Of a C function or a callback that ctypes holds."""
    return ctypes.cast(function, ctypes.c_void_p).value or 0


def asking(function: Callable[[int], int]) -> dict[str, Any]:
    """Values for a Block with a field `ask`: the address, and what keeps it alive."""
    callback = CALLBACK(function)
    return {"ask": np.int64(function_address(callback)), "": callback}


@intrinsic
def call(typer: Any, address: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        callee = builder.inttoptr(args[0], ir.FunctionType(WORD, [WORD]).as_pointer())
        return builder.call(callee, [args[1]])

    return types.int64(types.int64, types.int64), emit
