"""All that touches numba. Solvers and generators use the names here; docs/compiler.md has more."""

from .jit import hot, kernel
from .values.structs import nth
from .values.workspace import Records, Workspace, bit_sets, per_thread

__all__ = ["Records", "Workspace", "bit_sets", "hot", "kernel", "nth", "per_thread"]
