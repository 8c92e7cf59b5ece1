"""Working space for solvers: named arrays and numbers that reach a kernel as one pointer."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, wraps
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import is_jitted

from ...language.fields import Field, field, kind_of
from ..blocks import Block, fields_of
from ..fingerprint import fingerprint
from .structs import METHODS

W = TypeVar("W")


class Workspace(Block):
    """The base of a dataclass whose fields are numpy arrays, numbers and other workspaces.

    Compiled code indexes an array as `xs[i][j]`, from 0. Indexes are checked only if
    NUMBA_BOUNDSCHECK is set. Python sees what it writes to arrays, but not to numbers.
    It may call the methods that are `hot`.
    """

    def __init__(self, *args: Any, **named: Any) -> None:
        raise TypeError(f"{type(self).__name__} is a Workspace, so it needs @dataclass")

    def __post_init__(self) -> None:
        values, checked = dict(vars(self)), bool(numba.config.BOUNDSCHECK)
        fields = {
            name: replace(_field(value), checked=checked)
            for name, value in values.items()
            if not isinstance(value, Block)
        }
        holder: type = type(self)
        Block.__init__(self, _family(holder), fields, values)


@cache
def _family(holder: type) -> str:
    methods = {name: value for name, value in vars(holder).items() if is_jitted(value)}
    if not methods:
        return holder.__name__
    family = f"{holder.__name__}_{fingerprint(sorted(methods.items()))}"
    METHODS[family] = methods
    return family


def _field(value: Any) -> Field:
    if not isinstance(value, np.ndarray):
        return field(value.item() if isinstance(value, np.generic) else value)
    if not value.flags.c_contiguous:
        raise ValueError("a workspace's arrays must be contiguous")
    return Field(kind_of(value.dtype), 0, value.shape, outside=True)


def per_thread(make: Callable[..., W]) -> Callable[..., W]:
    """Each thread makes its own working space, once for each set of arguments."""
    kept = lru_cache(maxsize=1024)(lambda thread, *args: make(*args))
    return wraps(make)(lambda *args: kept(threading.get_ident(), *args))


def bit_sets(shape: int | tuple[int, ...], words: int) -> np.ndarray:
    """An array for a Workspace. Compiled, its items are Bits of `words` times 64 bits."""
    return np.zeros(shape, np.uint64 if words == 1 else f"V{8 * words}")


class Records(Block):
    """Rows of named numbers, which kernels read as `nth(records, i).name`."""

    @classmethod
    def zeros(cls, kind: np.dtype, count: int) -> "Records":
        return cls("Records", fields_of(kind), count=count)

    @classmethod
    def of(cls, table: np.ndarray) -> "Records":
        """A copy of a structured array."""
        records = cls.zeros(table.dtype, len(table))
        records.records[:] = table
        return records
