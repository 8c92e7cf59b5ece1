"""The built-in functions that take or give iterators, and those of `itertools` and its kin."""

from collections import deque
from collections.abc import Iterator
from types import GeneratorType
from typing import Any

from .lists import List, indexable, new_list
from .primitives import changes, inline, is_constant, peek, poke


@inline
def any_of(values: Any) -> bool:
    for value in values:
        if value:
            return True
    return False


@inline
def all_of(values: Any) -> bool:
    for value in values:
        if not value:
            return False
    return True


@inline
def least(*given: Any, key: Any = None, default: Any = ...) -> Any:
    if len(given) == 2 and key is None:
        return given[1] if given[1] < given[0] else given[0]
    return _best(given[0] if len(given) == 1 else given, key, default, False)


@inline
def greatest(*given: Any, key: Any = None, default: Any = ...) -> Any:
    if len(given) == 2 and key is None:
        return given[1] if given[1] > given[0] else given[0]
    return _best(given[0] if len(given) == 1 else given, key, default, True)


@inline
def _best(values: Any, key: Any, default: Any, is_greatest: bool) -> Any:
    """The first, where several tie."""
    is_empty = True
    for value in values:
        worth = value if key is None else key(value)
        if is_empty or (worth > record if is_greatest else worth < record):  # type: ignore[has-type] # noqa: F821
            best, record, is_empty = value, worth, False  # noqa: F841
    if not is_empty:
        return best
    if default is ...:
        raise ValueError("there is no item to take the least or the greatest of")
    return default


@inline
def first(values: Any, default: Any = ...) -> Any:
    for value in values:
        return value
    if default is ...:
        raise StopIteration
    return default


def numbered(values: Any, start: int = 0) -> Iterator[Any]:
    for value in values:
        yield start, value
        start += 1


@inline
def backwards(values: Any) -> Any:
    if isinstance(values, (set, frozenset, GeneratorType)):
        raise TypeError("this cannot be reversed")
    items = values if isinstance(values, deque) else indexable(values)
    return _backwards(items, len(items))


def _backwards(items: Any, length: int) -> Iterator[Any]:
    for place in range(length - 1, -1, -1):
        if place >= len(items):
            return
        yield items[place]


def mapped(function: Any, *columns: Any) -> Iterator[Any]:
    if len(columns) == 1:
        for value in columns[0]:
            yield function(value)
    else:
        for row in zip(*columns):  # noqa: B905
            yield function(*row)


def filtered(test: Any, values: Any) -> Iterator[Any]:
    for value in values:
        if value if test is None else test(value):
            yield value


@inline
def reduced(function: Any, values: Any, initial: Any = ...) -> Any:
    is_first = initial is ...
    if initial is not ...:
        so_far = initial
    for value in values:
        so_far, is_first = value if is_first else function(so_far, value), False
    if is_first:
        raise TypeError("there is nothing to reduce")
    return so_far


@inline
def item_getter(*keys: Any) -> Any:
    return lambda value: value[keys[0]] if len(keys) == 1 else tuple([value[key] for key in keys])


@inline
def attribute_getter(*names: str) -> Any:
    return lambda x: (
        getattr(x, names[0]) if len(names) == 1 else tuple([getattr(x, n) for n in names])
    )


def chain(*columns: Any) -> Iterator[Any]:
    for column in columns:
        yield from column


def flattened(columns: Any) -> Iterator[Any]:
    for column in columns:
        yield from column


def count(start: Any = 0, step: Any = 1) -> Iterator[Any]:
    while True:
        yield start
        start += step


def cycle(values: Any) -> Iterator[Any]:
    items = new_list(values)
    while items:
        yield from items


def repeat(value: Any, times: Any = None) -> Iterator[Any]:
    for _ in count() if times is None else range(times):
        yield value


def islice(values: Any, *bounds: Any) -> Iterator[Any]:
    start = 0 if len(bounds) == 1 or bounds[0] is None else bounds[0]
    stop = bounds[0] if len(bounds) == 1 else bounds[1]
    step = bounds[2] if len(bounds) == 3 else 1
    if stop is not None and max(start, stop) == 0:
        return
    for place, value in enumerate(values):
        if place >= start and (place - start) % step == 0 and (stop is None or place < stop):
            yield value
        if stop is not None and place + 1 >= max(start, stop):
            return


def takewhile(test: Any, values: Any) -> Iterator[Any]:
    for value in values:
        if not test(value):
            return
        yield value


def dropwhile(test: Any, values: Any) -> Iterator[Any]:
    is_dropping = True
    for value in values:
        is_dropping = is_dropping and bool(test(value))
        if not is_dropping:
            yield value


def filterfalse(test: Any, values: Any) -> Iterator[Any]:
    for value in values:
        if not (value if test is None else test(value)):
            yield value


def compress(values: Any, tests: Any) -> Iterator[Any]:
    for value, is_kept in zip(values, tests, strict=False):
        if is_kept:
            yield value


def starmap(function: Any, rows: Any) -> Iterator[Any]:
    for row in rows:
        yield function(*row)


def zip_longest(*columns: Any, fillvalue: Any = None) -> Iterator[Any]:
    listed = [indexable(column) for column in columns]
    place = 0
    while any(place < len(column) for column in listed):
        yield tuple([column[place] if place < len(column) else fillvalue for column in listed])
        place += 1


@inline
def with_arguments(function: Any, *first: Any, **named: Any) -> Any:
    return lambda *rest: function(*first, *rest, **named)


def pairwise(values: Any) -> Iterator[Any]:
    is_first = True
    for value in values:
        if not is_first:
            yield before, value  # type: ignore[has-type] # noqa: F821
        before, is_first = value, False  # noqa: F841


def groupby(values: Any, key: Any = None) -> Iterator[Any]:
    """A group is a list, and is whole before it is given."""
    marks: list[Any] = []
    group: list[Any] = []
    for value in values:
        mark = value if key is None else key(value)
        if group and mark != marks[-1]:
            yield marks[-1], group
            group = []
        if not group:
            marks.append(mark)
        group.append(value)
    if group:
        yield marks[-1], group


@inline
def product(*columns: Any, repeat: int = 1) -> Any:
    """As in Python, its columns are read at once. Two keep their own types."""
    if is_constant(len(columns)) and is_constant(repeat) and len(columns) == 2 and repeat == 1:
        xs, ys = new_list(columns[0]), new_list(columns[1])
        return ((x, y) for x in xs for y in ys)
    return _product([new_list(column) for column in columns] * repeat)


def _product(columns: Any) -> Iterator[Any]:
    if not all(columns):
        return
    places, row, turning = [0] * len(columns), [column[0] for column in columns], 0
    while turning >= 0:
        yield tuple(row)
        turning = len(columns) - 1
        while turning >= 0:
            column, place = peek(columns, turning), peek(places, turning) + 1
            place = place if place < len(column) else 0
            poke(places, turning, place)
            poke(row, turning, peek(column, place))
            if place:
                break
            turning -= 1


@inline
def combinations(values: Any, r: int) -> Any:
    return _combinations(new_list(values), r, 1)


@inline
def combinations_with_replacement(values: Any, r: int) -> Any:
    return _combinations(new_list(values), r, 0)


def _combinations(items: Any, size: int, gap: int) -> Iterator[Any]:
    """Each place is at least `gap` past the one before."""
    if size < 0:
        raise ValueError("r must not be negative")
    places = [gap * at for at in range(size)]
    turning = 0 if size == 0 or places[-1] < len(items) else -1
    while turning >= 0:
        yield tuple([items[place] for place in places])
        turning = size - 1
        while turning >= 0 and places[turning] == len(items) - 1 - gap * (size - 1 - turning):
            turning -= 1
        if turning >= 0:
            places[turning] += 1
            for at in range(turning + 1, size):
                places[at] = places[at - 1] + gap


@inline
def permutations(values: Any, r: Any = None) -> Any:
    items = new_list(values)
    return _permutations(items, len(items) if r is None else r)


def _permutations(items: Any, size: int) -> Iterator[Any]:
    """`digits` says which of the items that are left comes next."""
    if size > len(items):
        return
    for digits in _product([list(range(len(items) - at)) for at in range(size)]):
        rest = new_list(items)
        yield tuple([rest.pop(digit) for digit in digits])


def bisect_left(xs: Any, value: Any) -> int:
    low, high = 0, len(xs)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if xs[middle] < value else (low, middle)
    return low


def bisect_right(xs: Any, value: Any) -> int:
    low, high = 0, len(xs)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if value < xs[middle] else (middle + 1, high)
    return low


def insort(xs: Any, value: Any) -> None:
    changes(xs)
    List.insert(xs, bisect_right(xs, value), value)
