"""Gather the code that a class's methods reach, ready for numba to compile on first use."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Any

from ..language.state import BaseState
from .fingerprint import fingerprint, names_in
from .jit import hot, rule
from .rewrite import TOOLS, Rewriter, is_authors
from .values.structs import METHODS, copy

PLAIN_PYTHON = {"prepare", "validate", "invariant", "name", "parse", "format", "draw", "list_moves"}
PLAIN_PYTHON |= {"likes", "_suit"}  # Of agents.

METHODS["State"] = {
    name: rule(function)
    for name, function in inspect.getmembers(BaseState, inspect.isfunction)
    if name not in ("copy_from", "note")
} | {"copy_from": hot(lambda s, other: copy(s, other))}


def _offer(game: Any, s: Any) -> Any:
    game._moves.clear()
    game._emit_legal(s, game._moves)
    return game._moves


def _legal(game: Any, s: Any) -> Any:
    game._spare.clear()
    game._emit_legal(s, game._spare)
    return list(game._spare)


class Program:
    """The compiled methods of a game's or an agent's class, which are filed under `family`.

    `lists` names the fields that are lists, since assigning to one must copy its items.
    """

    def __init__(self, holder: type, lists: frozenset[str]) -> None:
        self.holder, self.lists, self.parts = holder, lists, 0
        self.done: dict[tuple[Callable[..., Any], bool], Any] = {}
        self.methods: dict[str, Any] = {}
        functions = dict(inspect.getmembers(holder, inspect.isfunction))
        if hasattr(holder, "_offer"):
            del functions["_offer"]
            self.methods["_emit_legal"] = self.function(functions.pop("legal"), emits=True)
            self.methods |= {"_offer": rule(_offer), "legal": rule(_legal)}
        for name, function in functions.items():
            if name not in PLAIN_PYTHON and not name.startswith("__"):
                self.methods[name] = self.function(function)
        # A card game may well have a helper of its own called `draw`.
        while called := self._names() & (functions.keys() - self.methods.keys()) & PLAIN_PYTHON:
            self.methods |= {name: self.function(functions[name]) for name in called}
        # Agents that differ only in what `prepare` calls share their machine code.
        owner = next((base for base in holder.__mro__ if "choose" in vars(base)), holder)
        self.family = f"{owner.__name__}_{fingerprint(sorted(self.methods.items()))}"
        METHODS.setdefault(self.family, self.methods)

    def _names(self) -> set[str]:
        return {name for each in self.done.values() for name in names_in(each.py_func.__code__)}

    def function(self, function: Any, emits: bool = False) -> Any:
        """Rewrite a function, and all that it reaches."""
        if (function, emits) not in self.done:
            rewriter = Rewriter(function, emits, self.holder, self.lists)
            defined: dict[str, Any] = {}
            code = compile(rewriter.rewritten(), function.__code__.co_filename, "exec")
            # Loading machine code imports its module, so name one that is always there.
            exec(code, {**TOOLS, "__name__": "playspace"}, defined)
            (twin,) = defined.values()
            twin.__defaults__ = rewriter.defaults
            self.done[function, emits] = rule(twin)
            self.parts = max(self.parts, rewriter.parts)
            for name, (value, yields) in rewriter.names.items():
                twin.__globals__[name] = self.constant(value, yields)
            for name in rewriter.delegates:
                self.methods[f"_emit_{name}"] = self.function(getattr(self.holder, name), True)
        return self.done[function, emits]

    def constant(self, value: Any, emits: bool = False) -> Any:
        if inspect.isfunction(value) and is_authors(value):
            return self.function(value, emits)
        return tuple(map(self.constant, value)) if isinstance(value, list) else value


program = cache(Program)
