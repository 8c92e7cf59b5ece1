"""One order for all values, which depends on nothing but what they hold.

Hidden cards are put in it before they are shuffled, and a set gives its items in it.
"""

from collections import defaultdict, deque
from dataclasses import fields, is_dataclass
from enum import Enum, Flag
from functools import cache
from numbers import Real
from types import FunctionType
from typing import Any

import numpy as np

from .card_tables import Row

NONE, NUMBER, TEXT, MEMBER, ROW, TUPLE, LIST, SET, DICT, OBJECT = range(10)
CATEGORIES: list[tuple[Any, int]] = [
    (type(None), NONE),
    (Real | np.bool_, NUMBER),
    (str, TEXT),
    (Enum, MEMBER),
    (Row, ROW),
    (tuple, TUPLE),
    (list | deque | np.ndarray, LIST),
    (set | frozenset, SET),
    (dict, DICT),
]
SCALARS = frozenset({int, float, bool, str, type(None)})
# A redeal sorts every card, so their keys are kept. Each is kept with its card, whose id so lasts.
_KEYS_OF_CARDS: dict[int, tuple[Any, tuple[Any, ...]]] = {}
MOST_KEYS = 100_000


@cache
def category(holder: type) -> int:
    return next((found for kinds, found in CATEGORIES if issubclass(holder, kinds)), OBJECT)


def order_key(value: Any, within: tuple[int, ...] = ()) -> tuple[Any, ...]:
    """Equal values have equal keys. `within` has the objects that hold this one."""
    if type(value) is int:
        return NUMBER, value
    if type(value) is str:
        return TEXT, value
    if known := _KEYS_OF_CARDS.get(id(value)):
        return known[1]
    holder: type = type(value)
    kind = category(holder)
    if kind in (NONE, NUMBER, TEXT):
        return kind, 0 if value is None else value
    if isinstance(value, Flag):
        return kind, type(value).__name__, value.value
    if kind == MEMBER:
        return kind, type(value).__name__, [*type(value).__members__].index(value.name or "")
    if kind == ROW:
        return kind, value._place, str(value)
    if kind == OBJECT:
        key = kind, type(value).__name__, _object_key(value, within)
        if len(_KEYS_OF_CARDS) < MOST_KEYS and never_changes(value):
            _KEYS_OF_CARDS[id(value)] = value, key
        return key
    keys = [order_key(item, within) for item in (_pairs(value) if kind == DICT else value)]
    return kind, tuple(sorted(keys) if kind in (SET, DICT) else keys)


def _pairs(mapping: dict[Any, Any]) -> list[tuple[Any, Any]]:
    """Merely reading a defaultdict adds an empty value, so those do not count."""
    empty = [0, "", [], set(), {}] if isinstance(mapping, defaultdict) else []
    return [pair for pair in mapping.items() if pair[1] not in empty]


def never_changes(value: Any) -> bool:
    if isinstance(value, tuple | frozenset):
        return all(map(never_changes, value))
    if is_dataclass(value) and not isinstance(value, type):
        is_frozen = value.__dataclass_params__.frozen  # type: ignore[attr-defined]
        return is_frozen and all(map(never_changes, attributes(value).values()))
    return type(value) in SCALARS or isinstance(value, Enum | Row | FunctionType)


def _object_key(value: Any, within: tuple[int, ...]) -> tuple[Any, ...]:
    if isinstance(value, FunctionType | type):
        return ((TEXT, value.__qualname__),)
    if id(value) in within or (within and not is_dataclass(value)):  # It may lead in a ring.
        return ()
    return tuple(order_key(each, (*within, id(value))) for each in attributes(value).values())


def attributes(value: Any) -> dict[str, Any]:
    """Those of a dataclass in their order, and any others by name."""
    declared = [each.name for each in fields(value)] if is_dataclass(value) else []
    shared = [] if declared else class_values(type(value))
    others = sorted({*getattr(value, "__dict__", ()), *shared} - {*declared})
    names = [*declared, *others, *(() if declared else getattr(value, "__slots__", ()))]
    return {name: getattr(value, name) for name in names if hasattr(value, name)}


def class_values(holder: type) -> list[str]:
    """The attributes that an object has from its class until it sets its own."""
    members = {k: v for base in reversed(holder.__mro__[:-1]) for k, v in vars(base).items()}
    return [k for k, v in members.items() if k[0] != "_" and not hasattr(v, "__get__")]


def in_order(values: Any) -> Any:
    """Python's own order for a set of words differs from one process to the next."""
    return sorted(values, key=order_key) if isinstance(values, set | frozenset) else values


def sort_cards(pile: list[Any]) -> None:
    kinds = set(map(type, pile))
    pile.sort(key=None if kinds in ({int}, {str}) else order_key)


def are_alike(one: Any, other: Any) -> bool:
    """Are they equal, or copies of an object that equals only itself?"""
    return bool(one == other) or order_key(one) == order_key(other)
