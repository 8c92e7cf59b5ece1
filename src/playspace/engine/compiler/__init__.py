"""All that makes machine code. Solvers and trained agents use these names: docs/compiler.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .jit import hot as hot
    from .jit import kernel as kernel
    from .values.structs import nth as nth
    from .values.workspace import Records as Records
    from .values.workspace import Workspace as Workspace
    from .values.workspace import bit_sets as bit_sets
    from .values.workspace import per_thread as per_thread

# Imported on first use, since they need numba, and playing a game does not.
_HOMES = {"hot": "jit", "kernel": "jit", "nth": "values.structs"}
_HOMES |= dict.fromkeys(["Records", "Workspace", "bit_sets", "per_thread"], "values.workspace")


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
