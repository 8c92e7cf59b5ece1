"""The functions that a game's rules run: all but those for Python alone."""

import inspect
from collections.abc import Iterable, Sequence
from typing import Any

from .inventory import Inventory
from .source import Rule, names_in, rule_of

PLAYING_HOOKS = ("legal", "start", "play", "resolve", "score", "redeal", "random_move", "bot")


def reached(
    holder: type, hooks: Sequence[str] = PLAYING_HOOKS, others: Iterable[Any] = ()
) -> list[Rule]:
    """`others` are values that the rules are given. A function whose source is lost is left out."""
    inventory = Inventory()
    inventory.add_methods(holder, hooks)
    inventory.add_all(others)
    return rules_in(inventory)


def rules_in(inventory: Inventory) -> list[Rule]:
    return [*filter(None, map(rule_of, filter(inspect.isfunction, inventory.atoms)))]


def marks_reactions(holder: type) -> bool:
    """A card game may well have a table or a helper of its own called `is_reaction`."""
    method = getattr(holder, "is_reaction", None)
    return inspect.isfunction(method) and [*inspect.signature(method).parameters][2:] == ["move"]


def resolves_rounds(holder: type) -> bool:
    """A game may have a helper called `resolve`, which its own rules call."""
    if not inspect.isfunction(method := getattr(holder, "resolve", None)):
        return False
    names = {name for rule in reached(holder) for name in names_in(rule.function.__code__)}
    if "resolve" in names and hasattr(holder, "play"):
        return "together" in names and len(inspect.signature(method).parameters) == 4
    return True
