"""A position as text."""

import inspect
from collections import deque
from contextlib import suppress
from typing import Any

from ..design import Design
from ..language.fields import declared
from ..language.moves import own_name
from ..language.ordering import attributes, in_order, never_changes
from ..language.state import BaseState, copy_of

DEEPEST = 6  # Objects may hold each other in a ring.


def drawn(design: Design, s: BaseState) -> str:
    """By the game's `draw` or `format`, or else as its fields."""
    for hook in ("draw", "format"):
        method = getattr(design.rules, hook, None)
        # A card game's `draw` may take a card instead, so it gets a copy, and must give text.
        if inspect.ismethod(method) and len(inspect.signature(method).parameters) == 1:
            copy = copy_of(s)
            with suppress(IndexError):  # As from an empty deck.
                if isinstance(text := method(copy), str):
                    return text
    own = [name for name in design.game.state if name not in declared(BaseState) and name[0] != "_"]
    return "\n".join(f"{name}: {_shown(getattr(s, name), s, DEEPEST)}" for name in own)


def _shown(value: Any, s: BaseState, depth: int) -> str:
    """Much as Python would, but cards go by their names, and every run gives the same text."""

    def inner(item: Any) -> str:
        return _shown(item, s, depth - 1) if depth else "…"

    if (never_changes(value) or id(value) in s._constants) and (name := own_name(value)):
        return name
    if isinstance(value, dict):
        return "{" + ", ".join(f"{inner(k)}: {inner(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | deque | tuple | set | frozenset):
        brackets = {list: "[]", deque: "[]", set: "{}", frozenset: "{}"}.get(type(value), "()")
        return brackets[0] + ", ".join(map(inner, in_order(value))) + brackets[1]
    if isinstance(value, int | float | str) or not (held := attributes(value)):
        return getattr(value, "__name__", None) or own_name(value) or str(value)
    return f"{type(value).__name__}({', '.join(f'{k}={inner(v)}' for k, v in held.items())})"
