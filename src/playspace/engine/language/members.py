"""What `self` holds in a game's or an agent's methods: parameters, and what `prepare` returns."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from .fields import Field, field, kind_of
from .move_sets import MoveSet

SPARE_STATE = object()


class Members:
    """Each number, table and piece of scratch space, described once for both modes."""

    def __init__(self, holder: type, parameters: Mapping[str, Any], *context: Any) -> None:
        self.holder, self.parameters = holder, parameters
        prepared = bare(holder, parameters).prepare(*context) if hasattr(holder, "prepare") else {}
        if not isinstance(prepared, dict):
            raise TypeError(f"prepare must return a dict, not {type(prepared).__name__}")
        if taken := [name for name in prepared if getattr(holder, name, None) is not None]:
            raise ValueError(f"prepare returns {taken[0]}, a name that is taken")
        numeric = {k: v for k, v in parameters.items() if isinstance(v, int | float | np.ndarray)}
        self.spare_states = [name for name, value in prepared.items() if value is SPARE_STATE]
        self.move_sets = {k: v for k, v in prepared.items() if isinstance(v, MoveSet)}
        self.fields: dict[str, Field] = {}
        self.tables: dict[str, np.ndarray] = {}  # The frozen ones; scratch is made for each use.
        for name, value in sorted((numeric | prepared).items()):
            if isinstance(value, Field) and value.outside:
                self.fields[name] = value
            elif value is not SPARE_STATE and name not in self.move_sets:
                self.fields[name], self.tables[name] = _frozen(name, value)

    def plain(self, players: int) -> Any:
        """An instance of the author's class, to run as Python."""
        instance = bare(self.holder, {**self.parameters, **self.move_sets})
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


def _frozen(name: str, value: Any) -> tuple[Field, np.ndarray]:
    if isinstance(value, int | float):
        return replace(field(value), frozen=True), field(value).blank()
    table = np.array(value, order="C")
    if table.dtype.kind not in "biuf" or table.dtype == np.float16 or not table.dtype.isnative:
        raise TypeError(f"{name} must be a number, an array of numbers, or scratch(...)")
    table.flags.writeable = False
    return Field(kind_of(table.dtype), 0, table.shape, outside=table.ndim > 0, frozen=True), table
