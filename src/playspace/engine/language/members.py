"""What `self` holds in a game's or an agent's methods: parameters, and what `prepare` returns."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from typing import Any

import numpy as np

from .fields import Field, field, kind_of
from .move_sets import MoveSet
from .parameters import table_of

SPARE_STATE = object()


class Members:
    """Each number, table, other value and piece of scratch space, described once for both modes."""

    def __init__(self, holder: type, parameters: Mapping[str, Any], *context: Any) -> None:
        self.holder, self.parameters = holder, parameters
        instance = bare(holder, parameters)
        prepared = instance.prepare(*context) if hasattr(holder, "prepare") else {}
        prepared = {} if prepared is None else prepared
        if not isinstance(prepared, dict):
            raise TypeError(f"prepare must return a dict, not {type(prepared).__name__}")
        if taken := [name for name in prepared if getattr(holder, name, None) is not None]:
            raise ValueError(f"prepare returns {taken[0]}, a name that is taken")
        self.spare_states = [name for name, value in prepared.items() if value is SPARE_STATE]
        self.move_sets = {k: v for k, v in prepared.items() if isinstance(v, MoveSet)}
        self.fields: dict[str, Field] = {}
        self.tables: dict[str, np.ndarray] = {}  # The frozen ones; scratch is made for each use.
        self.values: dict[str, Any] = {}  # All that is not made of numbers alone.
        for name, value in sorted((vars(instance) | prepared).items()):
            if isinstance(value, Field) and value.outside:
                self.fields[name] = value
            elif _is_numeric(value):
                model = prepared.get(name, getattr(holder, name, value))
                self.fields[name], self.tables[name] = _frozen(name, value, model)
            elif isinstance(value, Field):
                raise TypeError(f"{name} needs scratch(...) around it, or else a place in State")
            elif value is not SPARE_STATE and name not in self.move_sets:
                self.values[name] = value

    def plain(self, players: int) -> Any:
        """An instance of the author's class, to run as Python."""
        instance = bare(self.holder, {**self.parameters, **self.values, **self.move_sets})
        for name, table in self.tables.items():
            setattr(instance, name, self.fields[name].plain(table, players))
        self.wipe(instance, players)
        return instance

    def wipe(self, instance: Any, players: int) -> None:
        """Give a plain instance new scratch space."""
        for name, member in self.fields.items():
            if member.grows and len(member.shape) == 1:
                setattr(instance, name, [])
            elif not member.frozen:
                setattr(instance, name, member.plain(member.blank(), players))


def bare(holder: type, parameters: Mapping[str, Any]) -> Any:
    """An instance of the author's class that has only its parameters."""
    instance = holder()
    vars(instance).update(parameters)
    return instance


def _is_numeric(value: Any) -> bool:
    if isinstance(value, int | float | np.ndarray | np.generic | range):
        return not isinstance(value, Enum)
    # An empty list may stand for cards, which would then be typed as numbers too.
    return isinstance(value, list | tuple) and bool(value) and table_of(value) is not None


def _frozen(name: str, value: Any, model: Any) -> tuple[Field, np.ndarray]:
    """`model` is the value as its author wrote it, with lists or with tuples."""
    if isinstance(value, int | float):
        return replace(field(value), frozen=True), field(value).blank()
    table = np.array(value, order="C")
    if table.dtype.kind not in "biuf" or table.dtype == np.float16 or not table.dtype.isnative:
        raise TypeError(f"{name} is an array, so it must hold numbers")
    table.flags.writeable = False
    lists = []
    for _ in table.shape:
        lists.append(isinstance(model, list))
        model = model[0] if isinstance(model, list | tuple) and model else model
    member = Field(kind_of(table.dtype), 0, table.shape, outside=table.ndim > 0, frozen=True)
    return replace(member, lists=tuple(lists)), table
