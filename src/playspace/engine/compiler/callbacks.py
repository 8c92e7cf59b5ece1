"""Call Python from compiled code. A callback takes an integer and gives one, and must not raise."""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np

from .machine import function_address

CALLBACK = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64)


def asking(function: Callable[[int], int]) -> dict[str, Any]:
    """Values for a Block with a field `ask`: the address, and what keeps it alive."""
    callback = CALLBACK(function)
    return {"ask": np.int64(function_address(callback)), "": callback}
