"""Records in memory that Python and machine code share: designs, states, agents and the like."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..language.fields import Field, kind_of, storage
from ..language.zeros import lazy_zeros


@dataclass(frozen=True, eq=False)
class Layout:
    """`fields` hold numbers and lists, and `links` point to other records."""

    family: str
    fields: Mapping[str, Field]
    links: Mapping[str, "Layout"]
    holder: type = object  # The class that has its methods.
    owner: int | None = None  # Its number in an inventory, which has its other members.

    @cached_property
    def record(self) -> np.dtype:
        return record_of(self.fields, self.links)

    def offset(self, name: str) -> int:
        fields: Any = self.record.fields
        return fields[name][1]


def record_of(fields: Mapping[str, Field], links: Iterable[str]) -> np.dtype:
    slots = [(name, *_slot(each)) for name, each in fields.items()]
    return np.dtype([*slots, *((name, "i8") for name in links)], align=True)


def forms_of(fields: Mapping[str, Field]) -> dict[str, Field]:
    return {name: essence(each) for name, each in fields.items()}


def essence(field: Field) -> Field:
    """Drop all that machine code does not depend on."""
    shape = (0,) * len(field.shape) if field.outside else field.shape
    return replace(field, fill=0, hidden="", pool="", own=False, is_public=False, shape=shape)


def _slot(field: Field) -> tuple[np.dtype, tuple[int, ...]]:
    """An outside field is stored as its address and shape."""
    if field.outside:
        return np.dtype(np.int64), (1 + len(field.shape),)
    return storage(field.kind), field.room


class Block:
    """Records in a row. Machine code receives the first, and reaches the others with `nth`."""

    def __init__(
        self,
        family: str,
        fields: Mapping[str, Field],
        values: Mapping[str, Any] | None = None,
        count: int = 1,
        holder: type = object,
        owner: int | None = None,
    ) -> None:
        """`values` has an array for each outside field, blocks to link to, and first values."""
        self.kept = dict(values or {})  # Keeps alive what the records point to.
        links = {k: v for k, v in self.kept.items() if isinstance(v, Block)}
        inner = {name: link.layout for name, link in links.items()}
        self.layout: Layout = Layout(family, dict(fields), inner, holder, owner)
        self.records = lazy_zeros((count,), self.layout.record)
        self.address: int = self.records.ctypes.data
        for name, field in fields.items():
            if name in self.kept or field.fill:  # Zeros take no memory until they are written to.
                value = self.kept.get(name, field.fill)
                self.records[name] = (value.ctypes.data, *field.shape) if field.outside else value
        for name, link in links.items():
            self.records[name] = link.address

    @cached_property
    def _numba_type_(self) -> Any:
        from .values.structs import struct_of

        return struct_of(self)

    def __reduce__(self) -> Any:
        raise TypeError("a compiled object holds addresses, so it cannot be copied or pickled")


def fields_of(kind: np.dtype) -> dict[str, Field]:
    """For records that lie as those of a structured array do."""
    parts = {name: kind[name] for name in kind.names or ()}
    return {k: Field(kind_of(v.base), 0, v.shape, checked=False) for k, v in parts.items()}


def rows_of(kind: np.dtype, count: int) -> Block:
    return Block("_".join(kind.names or ()), fields_of(kind), count=count)
