"""Hash a game and its agents as they are in memory, where no file may show them.

So games are not reused once a notebook's class has changed, or a value that the rules took from
the environment or through a library that opens its files in C.
"""

import hashlib
import inspect
import os
import pickle
import sys
import uuid
from collections.abc import Sequence
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from ..engine.design import Design
from ..engine.loading.blame import blaming, is_library
from ..engine.loading.source import names_in
from ..sources import PACKAGE
from .subjects import Subject

WRAPPED = ("py_func", "__func__", "fget", "__wrapped__")  # Where wrappers keep their functions.


def identity(subject: Subject, design: Design, agents: Sequence[str]) -> str:
    """It is taken once, since playing may change what an agent keeps for itself."""
    known = subject.identities
    if (design.label, "") not in known:
        with blaming():
            design.inventory  # noqa: B018 (it rewrites loops over sets, so hash them after)
            held = subject.game.authored, design.members.tables
        known[design.label, ""] = _digest(held, is_in_a_file=bool(subject.game.path))
    for name in agents:
        if ("", name) not in known:
            holder = subject.agent(name).holder
            held_by_it = holder, getattr(holder, "choose", None)
            known["", name] = _digest(held_by_it, name not in subject.given)
    return " ".join([known[design.label, ""], *(known["", name] for name in agents)])


def _digest(value: Any, is_in_a_file: bool) -> str:
    """What cannot be described is known by its file, or else is never taken for the same."""
    digest = hashlib.sha256()
    try:
        _Describer(SimpleNamespace(write=digest.update), is_in_a_file).dump(value)
    except Exception:  # An object's own `__reduce__` may raise anything.
        return "" if is_in_a_file else uuid.uuid4().hex
    return digest.hexdigest()[:16]


class _Describer(pickle.Pickler):
    """It writes an author's functions, classes and modules by what they hold, not by name."""

    def __init__(self, file: Any, is_fresh: bool) -> None:
        super().__init__(file)
        self.is_fresh = is_fresh  # Loaded by this command, which so knows the files that it read.
        self.fast = True  # Equal values give equal bytes, whether or not they are one object.
        self.seen: dict[int, int] = {}

    def persistent_id(self, value: Any) -> Any:
        if isinstance(value, set | frozenset):
            return sorted(map(repr, value))
        if isinstance(value, CodeType):
            return value.co_code, value.co_names, value.co_consts, value.co_exceptiontable
        if isinstance(value, type | ModuleType) or inspect.isfunction(value):
            return self._definition(value)
        if inspect.ismethod(value):
            return value.__self__, value.__func__
        if isinstance(value, Path):  # So that a project can be moved.
            return [os.path.relpath(value)]
        if not self.is_fresh and hasattr(value, "cache_info") and value.cache_info().currsize:
            raise ValueError("what a cache holds cannot be seen")
        if callable(value) or isinstance(value, property | classmethod):
            inner = (getattr(value, name, None) for name in WRAPPED)
            return [*filter(inspect.isfunction, inner)] or None
        return None

    def _definition(self, value: Any) -> Any:
        if id(value) in self.seen:
            return (self.seen[id(value)],)
        self.seen[id(value)] = len(self.seen)
        cells = [cell.cell_contents for cell in getattr(value, "__closure__", None) or ()]
        home = value.__name__ if isinstance(value, ModuleType) else value.__module__
        if _is_installed(home):
            return home, getattr(value, "__qualname__", ""), cells
        if inspect.isfunction(value):
            names = names_in(value.__code__)
            reached = [value.__globals__.get(name) for name in names if name != "__file__"]
            defaults = value.__defaults__, value.__kwdefaults__
            return value.__code__, defaults, cells, reached, vars(value)
        members = [
            (name, member)
            for name, member in vars(value).items()
            if inspect.isfunction(member) or not name.startswith(("__", "_abc_"))
        ]
        return getattr(value, "__bases__", ()), members


def _is_installed(module: str | None) -> bool:
    if not module or module == "__main__":
        return False
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    is_standard = module.partition(".")[0] in sys.stdlib_module_names
    return is_standard or is_library(file) or file.startswith(str(PACKAGE))
