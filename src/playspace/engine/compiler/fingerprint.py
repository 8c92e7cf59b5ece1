"""Hash code, and the current value of every global that it can reach."""

import hashlib
import inspect
import sys
from collections.abc import Iterator
from functools import cache
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from ..language.acceptance import is_acceptance
from ..loading.blame import is_library
from ..loading.source import names_in


@cache
def is_versioned(module: str) -> bool:
    """Is this a library's module, or the compiler's? Such code is never walked or rewritten."""
    if module == "__main__":  # A notebook's cells claim it, though a library is running.
        return False
    if module.partition(".")[0] in sys.stdlib_module_names or module.startswith(__package__):
        return True
    return is_library(getattr(sys.modules.get(module), "__file__", None) or "")


def fingerprint(*values: Any) -> str:
    return hashlib.sha256(repr(list(_parts(values, (), set()))).encode()).hexdigest()[:32]


def _parts(value: Any, names: tuple[str, ...], seen: set[Any]) -> Iterator[Any]:
    for wrapped in ("py_func", "__func__", "fget"):
        value = getattr(value, wrapped, value)
    if isinstance(value, np.ndarray):
        yield value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
    elif isinstance(value, tuple | list):
        yield getattr(value, "_fields", len(value))
        if hasattr(value, "_fields"):
            yield from _parts(type(value), names, seen)
        for item in value:
            yield from _parts(item, names, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_varnames, value.co_argcount
        yield value.co_exceptiontable
        yield from _parts(value.co_consts, names, seen)
    elif isinstance(value, ModuleType) or callable(value):
        yield from _definition(value, names, seen)
    elif isinstance(value, set | frozenset):
        yield sorted(map(repr, value))
    else:
        # An object known only by its address cannot be compiled in.
        kind: Any = type(value)
        yield kind.__name__, kind.__repr__ is object.__repr__ or repr(value)


def _definition(value: Any, names: tuple[str, ...], seen: set[Any]) -> Iterator[Any]:
    is_module = isinstance(value, ModuleType)
    home = value.__name__ if is_module else getattr(value, "__module__", None) or "builtins"
    yield home, getattr(value, "__qualname__", getattr(value, "__name__", None))
    visit = (id(value), names if is_module else ())
    if is_versioned(home) or visit in seen:
        return
    seen.add(visit)
    reached: list[Any]
    if inspect.isfunction(value):
        names = names_in(value.__code__)
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        reached = [value.__code__, value.__defaults__, cells, *map(value.__globals__.get, names)]
    elif is_module:
        reached = [*map(vars(value).get, names)]
    else:
        members = getattr(value, "__members__", getattr(value, "__dict__", {})).items()
        reached = [getattr(value, "_fields", ()), [*getattr(value, "_field_defaults", {}).items()]]
        reached += [(k, v) for k, v in members if not k.startswith("_") and not is_acceptance(k, v)]
    yield from _parts(reached, names, seen)
