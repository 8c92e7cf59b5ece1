"""All that touches numba. Solvers and generators use the names here; docs/compiler.md has more."""

from .jit import hot, kernel
from .records import Record, bit_sets

__all__ = ["Record", "bit_sets", "hot", "kernel"]
