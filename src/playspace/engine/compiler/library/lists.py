"""The methods of lists, tuples, deques and ranges. Piles share those of lists."""

import operator
from collections import deque
from collections.abc import Iterator
from typing import Any

from .primitives import (
    changes,
    frozen,
    has_rows,
    hash_of,
    inline,
    is_pile,
    new_deque,
    peek,
    poke,
    pour,
    precedence,
    push,
    rank,
    rank_count,
    reserve,
    resize,
)

FEW_CARDS = 5
RUN = 48  # Items that are sorted by insertion. Longer lists are merged from such runs.


@inline
def new_list(values: Any = ()) -> Any:
    made: list[Any] = []
    pour(made, values)
    return made


@inline
def new_tuple(values: Any = ()) -> Any:
    return values if type(values) is tuple else frozen(new_list(values))


@inline
def deque_of(values: Any = ()) -> Any:
    made = new_deque()
    pour(made, values)
    return made


@inline
def like(model: Any, items: Any) -> Any:
    if isinstance(model, deque):
        return deque_of(items)
    return frozen(items) if isinstance(model, tuple) else items


def each(values: Any) -> Iterator[Any]:
    yield from values


@inline
def indexable(values: Any) -> Any:
    return values if isinstance(values, (list, tuple, range)) else new_list(values)


@inline
def columns_of(rows: Any) -> Any:
    """`zip(*rows)`."""
    listed = [indexable(row) for row in rows]
    width = min([len(row) for row in listed], default=0)
    return (tuple([row[column] for row in listed]) for column in range(width))


@inline
def hold_only(xs: Any, value: Any) -> None:
    resize(xs, 0)
    push(xs, value)


@inline
def only_item(xs: Any) -> Any:
    if not xs:
        raise NameError("a variable is read before it is set")
    return peek(xs, 0)


def add_all(xs: Any, values: Any) -> None:
    length, count = len(xs), len(values)
    reserve(xs, length + count)
    for place in range(count):
        poke(xs, length + place, peek(values, place))
    resize(xs, length + count)


def place_of(xs: Any, value: Any) -> int:
    place = 0
    for item in xs:
        if item == value:
            return place
        place += 1
    return -1


def equal_among(xs: Any, value: Any) -> Any:
    """The item that equals the value, or else the value."""
    for item in xs:
        if item == value:
            return item
    return value


def holds(xs: Any, value: Any) -> bool:
    for item in xs:
        if item == value:
            return True
    return False


def are_equal(xs: Any, ys: Any) -> bool:
    if len(xs) != len(ys):
        return False
    for place in range(len(xs)):
        if xs[place] != ys[place]:
            return False
    return True


def are_ordered(xs: Any, ys: Any, relation: Any) -> bool:
    for place in range(min(len(xs), len(ys))):
        if xs[place] != ys[place]:
            return relation(xs[place], ys[place])
    return relation(len(xs), len(ys))


def hash_of_items(xs: Any) -> int:
    found = 0
    for item in xs:
        found = found * -0x61C8864680B583EB + hash_of(item)
    return found


@inline
def concatenated(xs: Any, ys: Any) -> Any:
    made = new_list(xs)
    pour(made, ys)
    return like(xs, made)


@inline
def repeated(xs: Any, times: int) -> Any:
    made: list[Any] = []
    reserve(made, operator.mul(len(xs), times))
    for _ in range(times):
        pour(made, xs)
    return like(xs, made)


@inline
def between(xs: Any, before: int, after: int) -> Any:
    return [peek(xs, place) for place in range(before, len(xs) - after)]


@inline
def places_of(length: int, start: Any, stop: Any, step: Any) -> range:
    """Those that a slice takes."""
    step = 1 if step is None else step
    low, high = (0, length) if step > 0 else (-1, length - 1)
    first = (low if step > 0 else high) if start is None else _clipped(start, length, low, high)
    last = (high if step > 0 else low) if stop is None else _clipped(stop, length, low, high)
    return range(first, last, step)


@inline
def _clipped(index: int, length: int, low: int, high: int) -> int:
    return max(index + length, low) if index < 0 else min(index + 0, high)


@inline
def get_slice(xs: Any, start: Any, stop: Any, step: Any) -> Any:
    places = places_of(len(xs), start, stop, step)
    if isinstance(xs, range):
        return range(
            xs.start + places.start * xs.step,
            xs.start + places.stop * xs.step,
            places.step * xs.step,
        )
    return like(xs, [peek(xs, place) for place in places])


@inline
def set_slice(xs: Any, start: Any, stop: Any, step: Any, values: Any) -> None:
    items, places = new_list(values), places_of(len(xs), start, stop, step)
    if len(items) == len(places):
        for place in range(len(items)):
            poke(xs, places[place], items[place])
    elif places.step != 1:
        raise ValueError("a slice with a step takes as many items as it has")
    else:
        pour(items, xs[max(places.start, places.stop) :])
        resize(xs, places.start)
        pour(xs, items)


def delete_slice(xs: Any, start: Any, stop: Any, step: Any) -> None:
    places, kept = places_of(len(xs), start, stop, step), 0
    for place in range(len(xs)):
        if place not in places:
            poke(xs, kept, peek(xs, place))
            kept += 1
    resize(xs, kept)


def overwrite(xs: Any, values: Any) -> None:
    """For a declared list."""
    if is_pile(xs):
        reserve(xs, len(values))
        resize(xs, len(values))
    elif len(xs) != len(values):
        raise ValueError("an array cannot change its length; declare the field as []")
    for place in range(len(values)):
        if has_rows(xs):
            overwrite(xs[place], values[place])
        else:
            poke(xs, place, values[place])


def sort_by(xs: Any, is_less: Any) -> None:
    """It is stable."""
    for start in range(0, len(xs), RUN):
        for next_place in range(start + 1, min(start + RUN, len(xs))):
            place, item = next_place, peek(xs, next_place)
            while place > start and is_less(item, peek(xs, place - 1)):
                poke(xs, place, peek(xs, place - 1))
                place -= 1
            poke(xs, place, item)
    if len(xs) > RUN:
        _merge_runs(xs, is_less)


def _merge_runs(xs: Any, is_less: Any) -> None:
    width = RUN
    while width < len(xs):
        runs = new_list(xs)
        for start in range(0, len(xs), 2 * width):
            middle, end = min(start + width, len(xs)), min(start + 2 * width, len(xs))
            left, right = start, middle
            for place in range(start, end):
                if left == middle or (right < end and is_less(peek(runs, right), peek(runs, left))):
                    poke(xs, place, peek(runs, right))
                    right += 1
                else:
                    poke(xs, place, peek(runs, left))
                    left += 1
        width *= 2


@inline
def _has_less_key(one: Any, other: Any) -> bool:
    return one[0] < other[0]


@inline
def precedes(one: Any, other: Any) -> bool:
    return one < other if type(one) is int and type(other) is int else precedence(one, other) < 0


def sort_cards(pile: Any) -> None:
    changes(pile)
    if len(pile) >= FEW_CARDS:
        kinds = rank_count(peek(pile, 0))
        if kinds and kinds <= 8 * len(pile):
            _sort_by_counting(pile, kinds)
            return
    sort_by(pile, precedes)


def _sort_by_counting(pile: Any, kinds: int) -> None:
    """Insertion would mispredict a branch for nearly every card."""
    cards, starts = new_list(pile), [0]
    reserve(starts, kinds + 1)
    for kind in range(kinds + 1):
        poke(starts, kind, 0)
    for card in cards:
        poke(starts, rank(card) + 1, peek(starts, rank(card) + 1) + 1)
    total = 0
    for kind in range(kinds):
        total += peek(starts, kind)
        poke(starts, kind, total)
    for card in cards:
        place = peek(starts, rank(card))
        poke(pile, place, card)
        poke(starts, rank(card), place + 1)


@inline
def sorted_list(values: Any, *, key: Any = None, reverse: bool = False) -> Any:
    made = new_list(values)
    List.sort(made, key=key, reverse=reverse)
    return made


def _reverse(xs: Any) -> None:
    for place in range(len(xs) // 2):
        item = peek(xs, place)
        poke(xs, place, peek(xs, len(xs) - 1 - place))
        poke(xs, len(xs) - 1 - place, item)


class Sequence:
    def count(self: Any, value: Any) -> int:
        total = 0
        for item in self:
            total += item == value  # No branch, for speed.
        return total

    def index(self: Any, value: Any, start: Any = None, stop: Any = None) -> int:
        for place in places_of(len(self), start, stop, None):
            if peek(self, place) == value:
                return place
        raise ValueError("not in list")

    @inline
    def __getitem__(self: Any, index: int) -> Any:
        return self[index]


class List(Sequence):
    @inline
    def append(self: Any, value: Any) -> None:
        push(self, value)

    @inline
    def extend(self: Any, values: Any) -> None:
        pour(self, values)

    __iadd__ = extend

    def __imul__(self: Any, times: int) -> None:
        items = repeated(self, times)
        resize(self, 0)
        pour(self, items)

    def insert(self: Any, index: int, value: Any) -> None:
        at = max(index + len(self), 0) if index < 0 else min(index, len(self))
        push(self, value)
        for place in range(len(self) - 1, at, -1):
            poke(self, place, peek(self, place - 1))
        poke(self, at, value)

    def pop(self: Any, index: int = -1) -> Any:
        last = len(self) - 1
        at = index + last + 1 if index < 0 else index
        if not 0 <= at <= last:
            raise IndexError("pop index out of range")
        value = peek(self, at)
        # Carrying an item down keeps LLVM from calling memmove, which is slow on short piles.
        carried = peek(self, last)
        while last > at:
            last -= 1
            held = peek(self, last)
            poke(self, last, carried)
            carried = held
        resize(self, len(self) - 1)
        return value

    def __delitem__(self: Any, index: int) -> None:
        List.pop(self, index)

    def remove(self: Any, value: Any) -> None:
        List.pop(self, Sequence.index(self, value))

    @inline
    def clear(self: Any) -> None:
        resize(self, 0)

    @inline
    def copy(self: Any) -> Any:
        return new_list(self)

    def reverse(self: Any) -> None:
        _reverse(self)

    @inline
    def sort(self: Any, *, key: Any = None, reverse: bool = False) -> None:
        if key is None:
            _sort_in_turn(self, operator.lt, reverse)
        else:
            pairs = [(key(item), item) for item in self]
            _sort_in_turn(pairs, _has_less_key, reverse)
            for place in range(len(pairs)):
                poke(self, place, peek(pairs, place)[1])


@inline
def _sort_in_turn(xs: Any, is_less: Any, reverse: bool) -> None:
    """Equal items keep their order, even from the highest down."""
    if reverse:
        _reverse(xs)
    sort_by(xs, is_less)
    if reverse:
        _reverse(xs)


class Deque(List):
    def pop(self: Any) -> Any:  # type: ignore[override]
        return List.pop(self)

    def popleft(self: Any) -> Any:
        return List.pop(self, 0)

    def appendleft(self: Any, value: Any) -> None:
        List.insert(self, 0, value)

    @inline
    def extendleft(self: Any, values: Any) -> None:
        for value in new_list(values):
            List.insert(self, 0, value)

    def rotate(self: Any, steps: int = 1) -> None:
        items = new_list(self)
        for place in range(len(items)):
            poke(self, (place + steps) % len(items), items[place])

    @inline
    def copy(self: Any) -> Any:
        return deque(self)


class Range:
    @inline
    def __len__(self: Any) -> int:
        span = self.stop - self.start + self.step - (1 if self.step > 0 else -1)
        return max(0, span // self.step)

    @inline
    def __getitem__(self: Any, index: int) -> int:
        at = index + len(self) if index < 0 else index
        if not 0 <= at < len(self):
            raise IndexError("range object index out of range")
        return self.start + at * self.step

    @inline
    def __contains__(self: Any, value: Any) -> bool:
        if not isinstance(value, (int, float)):
            return False
        is_within = (
            self.start <= value < self.stop if self.step > 0 else self.stop < value <= self.start
        )
        return is_within and (value - self.start) % self.step == 0

    @inline
    def count(self: Any, value: Any) -> int:
        return int(value in self)

    def index(self: Any, value: int) -> int:
        if value not in self:
            raise ValueError("not in range")
        return (value - self.start) // self.step
