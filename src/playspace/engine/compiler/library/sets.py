"""Sets. Their items come in the one order of all values, as with `loading/set_order.py`."""

from collections.abc import Iterator
from typing import Any

from .lists import List, new_list, precedes, sort_by
from .mappings import ABSENT, Keyed
from .primitives import inline, is_constant, push, resize


class FrozenSet(Keyed):
    python: Any = frozenset

    def __init__(self, values: Any = ()) -> None:
        self._keys = []
        self._start_index()
        for value in values:
            self._add(value)

    @inline
    def _like(self, values: Any) -> Any:
        return FrozenSet(values)

    def _add(self, value: Any) -> None:
        if self._find(value) == ABSENT:
            push(self._keys, value)

    @inline
    def _in_order(self) -> Any:
        if is_constant(self):
            return self._keys
        items = new_list(self._keys)
        sort_by(items, precedes)
        return items

    def __iter__(self) -> Iterator[Any]:
        yield from self._in_order()

    @inline
    def copy(self) -> Any:
        return self._like(self._keys)

    @inline
    def union(self, *others: Any) -> Any:
        made = self.copy()
        for other in others:
            for value in other:
                made._add(value)
        return made

    @inline
    def intersection(self, other: Any) -> Any:
        others = _searchable(other)
        return self._like(value for value in self._keys if value in others)

    @inline
    def difference(self, other: Any) -> Any:
        others = _searchable(other)
        return self._like(value for value in self._keys if value not in others)

    @inline
    def symmetric_difference(self, other: Any) -> Any:
        others = FrozenSet(other)
        return self.difference(others).union(others.difference(self))

    @inline
    def issubset(self, other: Any) -> bool:
        others = _searchable(other)
        return all(value in others for value in self._keys)

    @inline
    def issuperset(self, other: Any) -> bool:
        return all(value in self for value in other)

    @inline
    def isdisjoint(self, other: Any) -> bool:
        return not any(value in self for value in other)

    __or__, __and__, __sub__, __xor__ = union, intersection, difference, symmetric_difference
    __le__, __ge__ = issubset, issuperset

    def __lt__(self, other: Any) -> bool:
        return len(self) < len(other) and self.issubset(other)

    def __gt__(self, other: Any) -> bool:
        return len(self) > len(other) and self.issuperset(other)

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, (set, frozenset)):
            return NotImplemented
        return len(self) == len(other) and self.issubset(other)


@inline
def _searchable(values: Any) -> Any:
    return values if isinstance(values, (set, frozenset, dict, list, tuple)) else new_list(values)


class Set(FrozenSet):
    python = set

    @inline
    def _like(self, values: Any) -> Any:
        return Set(values)

    add = FrozenSet._add

    def discard(self: Any, value: Any) -> None:
        if (place := self._find(value)) != ABSENT:
            List.pop(self._keys, place)
            self._indexed = 0

    def remove(self, value: Any) -> None:
        if value not in self:
            raise KeyError
        self.discard(value)

    def pop(self) -> Any:
        if not self._keys:
            raise KeyError
        self.discard(first := self._in_order()[0])
        return first

    def clear(self: Any) -> None:
        resize(self._keys, 0)
        self._indexed = 0

    @inline
    def update(self, *others: Any) -> None:
        for other in others:
            for value in other:
                self._add(value)

    @inline
    def difference_update(self, other: Any) -> None:
        for value in other:
            self.discard(value)

    @inline
    def intersection_update(self, other: Any) -> None:
        self.difference_update(self.difference(other))

    @inline
    def symmetric_difference_update(self, other: Any) -> None:
        result = self.symmetric_difference(other)
        self.clear()
        self.update(result)

    __ior__, __isub__ = update, difference_update
    __iand__, __ixor__ = intersection_update, symmetric_difference_update
