"""`copy` and `deepcopy`, and the functions that copy a record's fields."""

from collections import deque
from typing import Any

from ...language.card_tables import Row
from .primitives import copy_object, inline, require_unvisited, start_visits


@inline
def shallow_copy(value: Any) -> Any:
    if isinstance(value, (list, dict, set, deque)):
        return value.copy()
    return copy_object(value, lambda part: part)


@inline
def deep_copy(value: Any) -> Any:
    start_visits()
    return _deep_copy(value)


@inline
def _deep_copy(value: Any) -> Any:
    require_unvisited(value)
    return copy_object(value, lambda part: _deep_copy(part), lambda each: _of_collection(each))


@inline
def _of_collection(value: Any) -> Any:
    if isinstance(value, (Row, frozenset)):
        return value
    if isinstance(value, set):
        return value.copy()
    if isinstance(value, dict):
        table: Any = value
        made = table._empty()
        for key, item in table.items():
            made[key] = _deep_copy(item)
        return made
    items = [_deep_copy(item) for item in value]
    if isinstance(value, tuple):
        return tuple(items)
    return deque(items) if isinstance(value, deque) else items
