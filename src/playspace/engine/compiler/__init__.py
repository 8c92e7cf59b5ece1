"""All that touches numba. Solvers and trained agents use the names here; see docs/compiler.md."""

from .jit import hot, kernel
from .values.structs import nth
from .values.workspace import Records, Workspace, bit_sets, per_thread

__all__ = ["Records", "Workspace", "bit_sets", "hot", "kernel", "nth", "per_thread"]
