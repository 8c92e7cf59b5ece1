"""A position as text."""

import inspect
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..design import Design
from ..language.fields import declared
from ..language.moves import own_name
from ..language.ordering import are_alike, attributes, in_order, never_changes
from ..language.state import BaseState, copy_of

DEEPEST = 6  # Objects may hold each other in a ring.
BUILT_IN = frozenset(declared(BaseState))


def drawn(design: Design, s: BaseState) -> str:
    """By the game's `draw` or `format`, or else as its fields."""
    if draw := drawing_hook(design, s):
        return draw(copy_of(s))
    return "\n".join(f"{k}: {_shown(getattr(s, k), s, DEEPEST)}" for k in own_fields(design))


def drawing_hook(design: Design, s: BaseState) -> Callable[[BaseState], str] | None:
    """A card game's `draw` may take a card instead: then the rules call it, and it changes `s`."""
    in_rules = [rule.function for rule in design.game.source]
    for hook in ("draw", "format"):
        method = getattr(design.rules, hook, None)
        if inspect.ismethod(method) and len(inspect.signature(method).parameters) == 1:
            copy = copy_of(s)
            with suppress(IndexError):  # As from an empty deck.
                is_text = isinstance(method(copy), str)
                if is_text and (method.__func__ not in in_rules or are_alike(vars(copy), vars(s))):
                    return method
    return None


def own_fields(design: Design) -> list[str]:
    """Those of State that the author declared."""
    return [name for name in design.game.state if name not in BUILT_IN and name[0] != "_"]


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
