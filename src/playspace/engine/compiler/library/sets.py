"""Sets. Their items come in the one order of all values, as with `loading/set_order.py`."""

from collections.abc import Iterator
from typing import Any

from .lists import List, new_list, precedes, sort_by
from .mappings import ABSENT, Keyed, SetLike
from .primitives import hash_of, inline, is_constant, push, resize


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
    def intersection(self, *others: Any) -> Any:
        made = self
        for other in others:
            made = made._sifted(other, True)
        return made if others else self.copy()

    @inline
    def difference(self, *others: Any) -> Any:
        made = self
        for other in others:
            made = made._sifted(other, False)
        return made if others else self.copy()

    @inline
    def _sifted(self, other: Any, is_in: bool) -> Any:
        others = _searchable(other)
        return self._like(value for value in self._keys if (value in others) == is_in)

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

    def _hash(self) -> int:
        found = 0
        for value in self._keys:
            found += hash_of(value)
        return found

    @inline
    def __or__(self, other: Any) -> Any:
        return self.union(other) if _is_set(other) else NotImplemented

    @inline
    def __and__(self, other: Any) -> Any:
        return self.intersection(other) if _is_set(other) else NotImplemented

    @inline
    def __sub__(self, other: Any) -> Any:
        return self.difference(other) if _is_set(other) else NotImplemented

    @inline
    def __xor__(self, other: Any) -> Any:
        return self.symmetric_difference(other) if _is_set(other) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self.issubset(other) if _is_set(other) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return self.issuperset(other) if _is_set(other) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self <= other and len(self) < len(other)

    def __gt__(self, other: Any) -> Any:
        return self >= other and len(self) > len(other)

    def __eq__(self, other: Any) -> bool:
        if not _is_set(other):
            return NotImplemented
        return len(self) == len(other) and self.issubset(other)


@inline
def _is_set(value: Any) -> bool:
    return isinstance(value, (set, frozenset))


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
    def difference_update(self, *others: Any) -> None:
        for other in others:
            for value in other:
                self.discard(value)

    @inline
    def intersection_update(self, *others: Any) -> None:
        for other in others:
            self.difference_update(self.difference(other))

    @inline
    def symmetric_difference_update(self, other: Any) -> None:
        result = self.symmetric_difference(other)
        self.clear()
        self.update(result)

    @inline
    def __ior__(self, other: Any) -> Any:
        self.update(_operand(other))

    @inline
    def __isub__(self, other: Any) -> Any:
        self.difference_update(_operand(other))

    @inline
    def __iand__(self, other: Any) -> Any:
        self.intersection_update(_operand(other))

    @inline
    def __ixor__(self, other: Any) -> Any:
        self.symmetric_difference_update(_operand(other))


@inline
def _operand(other: Any) -> Any:
    if not isinstance(other, (set, frozenset, SetLike)):
        raise TypeError("this operator takes two sets")
    return other
