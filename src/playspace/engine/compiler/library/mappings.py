"""Dicts, Counters and defaultdicts. A constant one has these methods too, over tables."""

import operator
from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterator
from typing import Any

from .lists import List, new_list, place_of, precedes, sort_by
from .primitives import (
    changes,
    constant_place,
    hash_of,
    inline,
    is_constant,
    peek,
    poke,
    precedence,
    push,
    rank_count,
    require_hashable,
    reserve,
    resize,
)

FEW = 8  # Keys that are quicker to go through than to hash.
FEW_WORDS = 32  # A dict whose keys are among so few constants has no code for hashing.
ABSENT = -1


class Keyed:
    """Keys in the order in which they came. `_index` is a hash table of the first `_indexed`."""

    _keys: Any
    _index: list[int]

    @inline
    def _start_index(self: Any) -> None:
        self._index, self._indexed, self._index_removals = [], 0, 0

    def _find(self: Any, key: Any) -> int:
        if is_constant(self):
            return constant_place(self, key)
        require_hashable(key)
        keys = self._keys
        if len(keys) <= FEW or 0 < rank_count(peek(keys, 0)) <= FEW_WORDS:
            return place_of(keys, key)
        if self._indexed < len(keys):
            self._catch_up()
        index = self._index
        slot = _slot_of(key, index)
        while (place := peek(index, slot)) != ABSENT and peek(keys, place) != key:
            slot = (slot + 1) & (len(index) - 1)
        return place

    def _catch_up(self: Any) -> None:
        keys, index = self._keys, self._index
        if self._indexed == 0 or 2 * len(keys) > len(index):
            size = 1 << (3 * len(keys)).bit_length()
            reserve(index, size)
            resize(index, size)
            for slot in range(size):
                poke(index, slot, ABSENT)
            self._indexed = 0
        for place in range(self._indexed, len(keys)):
            slot = _slot_of(peek(keys, place), index)
            while peek(index, slot) != ABSENT:
                slot = (slot + 1) & (len(index) - 1)
            poke(index, slot, place)
        self._indexed = len(keys)

    @inline
    def __len__(self) -> int:
        return len(self._keys)

    @inline
    def __contains__(self, key: Any) -> bool:
        return self._find(key) != ABSENT


@inline
def _slot_of(key: Any, index: Any) -> int:
    return (hash_of(key) * 0x2545F4914F6CDD1D >> 40) & (len(index) - 1)


@inline
def keywords(named: Any) -> Any:
    """In the library, `**named` is a tuple of pairs, which spares making a dict."""
    return named


def _places(table: Any) -> Iterator[int]:
    size = len(table._keys)
    removals = 0 if is_constant(table) else table._index_removals
    for place in range(size):
        yield place
        if len(table._keys) != size or not (
            is_constant(table) or table._index_removals == removals
        ):
            raise RuntimeError("a dict's keys change in a loop over it; loop over list(...) of it")


class Dict(Keyed):
    python: Any = dict
    _values: Any

    def __init__(self) -> None:
        self._keys, self._values = [], []
        self._start_index()

    @inline
    def _empty(self) -> Any:
        return Dict()

    def __getitem__(self, key: Any) -> Any:
        if (place := self._find(key)) == ABSENT:
            return self._missing(key)
        return peek(self._values, place)

    @inline
    def _missing(self, key: Any) -> Any:
        raise KeyError

    def __setitem__(self, key: Any, value: Any) -> None:
        if (place := self._find(key)) == ABSENT:
            push(self._keys, key)
            push(self._values, value)
        else:
            poke(self._values, place, value)

    def __delitem__(self, key: Any) -> None:
        self.pop(key)

    def _remove(self: Any, place: int) -> Any:
        List.pop(self._keys, place)
        self._indexed = 0
        self._index_removals += 1
        return List.pop(self._values, place)

    def __iter__(self) -> Iterator[Any]:
        for place in _places(self):
            yield peek(self._keys, place)

    @inline
    def __eq__(self, other: Any) -> bool:
        return isinstance(other, dict) and _has_all(self, other) and len(self) == len(other)

    @inline
    def keys(self) -> Any:
        return Keys(self)

    @inline
    def values(self) -> Any:
        return Values(self)

    @inline
    def items(self) -> Any:
        return Items(self)

    @inline
    def get(self, key: Any, default: Any = None) -> Any:
        if is_constant(self):
            return self[key] if key in self else default  # noqa: SIM401
        place = self._find(key)
        return default if place == ABSENT else peek(self._values, place)

    @inline
    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    @inline
    def pop(self, key: Any, default: Any = ...) -> Any:
        if (place := self._find(key)) != ABSENT:
            return self._remove(place)
        if default is ...:
            raise KeyError
        return default

    def popitem(self) -> Any:
        if not self._keys:
            raise KeyError
        return self._keys[-1], self._remove(len(self._keys) - 1)

    def clear(self: Any) -> None:
        resize(self._keys, 0)
        resize(self._values, 0)
        self._index_removals += 1
        self._indexed = 0

    @inline
    def update(self, other: Any = (), /, **named: Any) -> None:
        for key, value in other.items() if isinstance(other, dict) else other:
            self[key] = value
        for key, value in keywords(named):
            self[key] = value

    __ior__ = update

    @inline
    def copy(self) -> Any:
        made = self._empty()
        Dict.update(made, self)
        return made

    @inline
    def __or__(self, other: Any) -> Any:
        if not isinstance(other, dict):
            return NotImplemented
        made = Dict() if isinstance(self, Counter) else self._empty()
        Dict.update(made, self)
        Dict.update(made, other)
        return made


def _has_all(table: Any, other: Any) -> bool:
    for key, value in other.items():
        if key not in table or table[key] != value:
            return False
    return True


@inline
def new_dict(other: Any = (), /, **named: Any) -> Any:
    made = Dict()
    made.update(other)
    made.update(named)
    return made


@inline
def from_keys(keys: Any, value: Any = None) -> Any:
    return new_dict((key, value) for key in keys)


class Values:
    def __init__(self, table: Any) -> None:
        self._table = table

    @inline
    def __len__(self) -> int:
        return len(self._table)

    def __iter__(self) -> Iterator[Any]:
        for place in _places(self._table):
            yield peek(self._table._values, place)


class SetLike(Values):
    """The keys or the items of a dict, which take the operators of sets."""

    def _is_within(self, other: Any) -> bool:
        return all(value in other for value in self)

    @inline
    def isdisjoint(self, other: Any) -> bool:
        return not any(value in self for value in other)

    @inline
    def __eq__(self, other: Any) -> bool:
        is_set = isinstance(other, (SetLike, set, frozenset))
        return is_set and len(self) == len(other) and self._is_within(other)

    __le__ = _is_within

    def __lt__(self, other: Any) -> bool:
        return len(self) < len(other) and self <= other

    def __ge__(self, other: Any) -> bool:
        return all(value in self for value in other)

    def __gt__(self, other: Any) -> bool:
        return len(self) > len(other) and self >= other

    @inline
    def __sub__(self, other: Any) -> Any:
        return set(self).difference(other)

    @inline
    def __rsub__(self, other: Any) -> Any:
        return set(other).difference(self)

    @inline
    def __and__(self, other: Any) -> Any:
        return set(self).intersection(other)

    @inline
    def __or__(self, other: Any) -> Any:
        return set(self).union(other)

    @inline
    def __xor__(self, other: Any) -> Any:
        return set(self).symmetric_difference(other)

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__


class Items(SetLike):
    def __iter__(self) -> Iterator[Any]:
        for place in _places(self._table):
            yield peek(self._table._keys, place), peek(self._table._values, place)


class Keys(SetLike):
    def __iter__(self) -> Iterator[Any]:
        yield from self._table

    @inline
    def __contains__(self, key: Any) -> bool:
        return key in self._table


class Ordered(Dict):
    python = OrderedDict

    def __init__(self, other: Any = (), /, **named: Any) -> None:
        Dict.__init__(self)
        self.update(other)
        self.update(named)

    @inline
    def _empty(self) -> Any:
        return Ordered()

    def __eq__(self, other: Any) -> bool:
        is_in_order = not isinstance(other, OrderedDict) or list(self) == list(other)
        return is_in_order and Dict.__eq__(self, other)


class DefaultDict(Dict):
    python = defaultdict

    def __init__(self, factory: Any = None, other: Any = (), /, **named: Any) -> None:
        Dict.__init__(self)
        self.default_factory = factory
        self.update(other)
        self.update(named)

    @inline
    def _empty(self) -> Any:
        return DefaultDict(self.default_factory)

    def _missing(self, key: Any) -> Any:
        if is_constant(self):
            raise LookupError("reading this key would add it to a constant; use get(key, default)")
        if self.default_factory is None:
            raise KeyError
        changes(self)
        self[key] = value = self.default_factory()
        return value


class Tally(Dict):
    python = Counter

    def __init__(self, values: Any = (), /, **named: Any) -> None:
        Dict.__init__(self)
        self.update(values)
        Dict.update(self, named)

    @inline
    def _empty(self) -> Any:
        return Tally()

    @inline
    def _missing(self, key: Any) -> Any:
        return 0

    def __delitem__(self, key: Any) -> None:
        self.pop(key, 0)

    def _add(self, key: Any, count: Any) -> None:
        if (place := self._find(key)) == ABSENT:
            push(self._keys, key)
            push(self._values, count)
        else:
            poke(self._values, place, operator.add(peek(self._values, place), count))

    @inline
    def _add_all(self, values: Any, sign: int) -> None:
        if isinstance(values, dict):
            for key, count in values.items():
                self._add(key, sign * count)
        else:
            for key in values:
                self._add(key, sign)

    @inline
    def update(self, other: Any = (), /, **named: Any) -> None:
        self._add_all(other, 1)
        for key, count in keywords(named):
            self._add(key, count)

    @inline
    def subtract(self, other: Any = (), /, **named: Any) -> None:
        self._add_all(other, -1)
        for key, count in keywords(named):
            self._add(key, -count)

    def total(self) -> Any:
        return sum(self._values)

    def elements(self) -> Iterator[Any]:
        for key, count in self.items():
            for _ in range(count):
                yield key

    @inline
    def most_common(self, count: Any = None) -> Any:
        ranked = sorted(self.items(), key=lambda pair: pair[1], reverse=True)
        return ranked if count is None else ranked[: max(count, 0)]

    def _keep_positive(self) -> Any:
        for key in [key for key, count in self.items() if not count > 0]:
            del self[key]
        return self

    def __iadd__(self, other: Any) -> Any:
        self._add_all(other, 1)
        return self._keep_positive()

    def __isub__(self, other: Any) -> Any:
        self._add_all(other, -1)
        return self._keep_positive()

    def __ior__(self, other: Any) -> Any:  # type: ignore[override]
        for key, count in other.items():
            if count > self[key]:
                self[key] = count
        return self._keep_positive()

    def __iand__(self, other: Any) -> Any:
        for key, count in self.items():
            self[key] = min(count, other[key])
        return self._keep_positive()

    @inline
    def __add__(self, other: Any) -> Any:
        return self.copy().__iadd__(other) if isinstance(other, Counter) else NotImplemented

    @inline
    def __sub__(self, other: Any) -> Any:
        return self.copy().__isub__(other) if isinstance(other, Counter) else NotImplemented

    @inline
    def __or__(self, other: Any) -> Any:
        if not isinstance(other, Counter):
            return Dict.__or__(self, other)
        return self.copy().__ior__(other)

    @inline
    def __and__(self, other: Any) -> Any:
        return self.copy().__iand__(other) if isinstance(other, Counter) else NotImplemented

    @inline
    def __pos__(self) -> Any:
        return self.copy()._keep_positive()

    @inline
    def __neg__(self) -> Any:
        return Tally().__isub__(self)

    def __le__(self, other: Any) -> bool:
        return all(self[k] <= other[k] for k in self) and all(self[k] <= other[k] for k in other)

    def __ge__(self, other: Any) -> bool:
        return Tally.__le__(other, self)

    def __lt__(self, other: Any) -> bool:
        return self <= other and self != other

    def __gt__(self, other: Any) -> bool:
        return self >= other and self != other

    def __eq__(self, other: Any) -> bool:
        return (
            self <= other and self >= other
            if isinstance(other, Counter)
            else Dict.__eq__(self, other)
        )


@inline
def _in_order(values: Any) -> Any:
    if not isinstance(values, dict):
        return new_list(values)
    pairs = new_list(values.items())
    sort_by(pairs, precedes)
    return pairs


def precedence_of_items(one: Any, other: Any) -> int:
    xs, ys = _in_order(one), _in_order(other)
    for place in range(min(len(xs), len(ys))):
        if found := precedence(xs[place], ys[place]):
            return found
    return len(xs) - len(ys)


class Dispatch:
    """A dict that is spelt out, and holds lambdas that use variables. It is never in memory."""

    _pairs: Any

    @inline
    def __getitem__(self, key: Any) -> Any:
        for each, function in self._pairs:
            if each == key:
                return function
        raise KeyError

    @inline
    def get(self, key: Any, default: Any = None) -> Any:
        for each, function in self._pairs:
            if each == key:
                return function
        return default

    def __iter__(self) -> Iterator[Any]:
        for key, _ in self._pairs:
            yield key

    @inline
    def __len__(self) -> int:
        return len(self._pairs)

    @inline
    def items(self) -> Any:
        return self._pairs
