"""Python's constants as compiled values, and tables of them.

A table that holds a design's numbers is no part of the machine code. It has a *recipe*, which is
followed for each design.
"""

import struct
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from ...language.bits import Bits
from ...language.ordering import in_order, order_key
from ...loading.inventory import Inventory, is_atom
from .code import Word, integer, literal_of
from .kinds import (
    BITS,
    LONG,
    PLAIN,
    RANGE,
    Atoms,
    Member,
    Tuple,
    Type,
    join_all,
    words_of,
)
from .values import Value, atom, items_of, number, of, tuple_of


class Recipe(NamedTuple):
    """`way` is one of WAYS, which is given the atoms of those numbers, and `argument`."""

    way: str
    numbers: tuple[int, ...]
    argument: Any
    type: Type = ()


def contents(value: Any, part: str) -> list[Any]:
    """A constant's items in their order, or a dict's values."""
    if isinstance(value, np.ndarray):
        return [*map(Bits, value)] if value.dtype == np.uint64 and value.ndim == 1 else [*value]
    return [*value.values()] if part == "values" else [*in_order(value)]


def _by_atom(read: Callable[[Any, Any], Any]) -> Callable[[Inventory, Recipe], list[Any]]:
    def column(inventory: Inventory, recipe: Recipe) -> list[Any]:
        return [read(inventory.atoms[each], recipe.argument) for each in recipe.numbers]

    return column


def _items(inventory: Inventory, recipe: Recipe) -> list[Any]:
    return [item for each in _by_atom(contents)(inventory, recipe) for item in each]


def _spans(inventory: Inventory, recipe: Recipe) -> list[Any]:
    lengths = [*map(len, _by_atom(contents)(inventory, recipe))]
    return [*zip(np.cumsum([0, *lengths]).tolist(), lengths, strict=False)]


def _ranks(inventory: Inventory, recipe: Recipe) -> list[Any]:
    """`argument` has the words that the inventory lacks, by their numbers."""
    words = dict(recipe.argument)
    keys = [order_key(words[n] if n in words else inventory.atoms[n]) for n in recipe.numbers]
    ranks = {key: rank for rank, key in enumerate(sorted({*keys}))}
    return [ranks[key] for key in keys]


WAYS: dict[str, Callable[[Inventory, Recipe], list[Any]]] = {
    "attribute": _by_atom(getattr),
    "item": _by_atom(lambda value, key: value[key]),
    "spans": _spans,
    "ranks": _ranks,
    "items": _items,
    "member": lambda inventory, recipe: [inventory.members[recipe.argument]],
}


class Constants:
    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self.tables: dict[tuple[int, ...], str] = {}  # The names of those in the machine code.
        self.recipes: dict[Recipe, int] = {}
        self.known: dict[Any, Any] = {}  # What has been worked out about sets of atoms.

    def value(self, constant: Any) -> Value:
        if is_atom(constant):
            return atom(self.inventory.number(constant))
        if isinstance(constant, range):
            return tuple_of([*map(number, (constant.start, constant.stop, constant.step))], RANGE)
        if isinstance(constant, tuple):
            holder = PLAIN if type(constant) is tuple else self.inventory.number(type(constant))
            return tuple_of([*map(self.value, constant)], holder)
        if isinstance(constant, Enum):
            return of(Member(self.inventory.number(type(constant))), integer(constant.value))
        if isinstance(constant, Bits | np.uint64):
            return of(BITS, integer(int(constant)))
        return number(constant.item() if isinstance(constant, np.generic) else constant)

    def type_of(self, values: Sequence[Any], with_tables: bool = False) -> Type:
        """With `with_tables`, a row stands for all the rows of its table."""
        types = {self.value(each).type: None for each in values if not is_atom(each)}
        numbers = {self.inventory.number(each) for each in values if is_atom(each)}
        if with_tables:
            numbers = numbers.union(*(self.inventory.tables.get(each, ()) for each in numbers))
        return join_all([*types, (Atoms(frozenset(numbers)),) if numbers else ()])

    def by_class(self, numbers: frozenset[int]) -> list[frozenset[int]]:
        """The largest group is first. Each class and module is a group by itself."""
        if numbers not in self.known:
            groups: dict[Any, list[int]] = {}
            for each in sorted(numbers):
                value = self.inventory.atoms[each]
                is_single = isinstance(value, type | type(np))
                groups.setdefault(each if is_single else type(value), []).append(each)
            self.known[numbers] = sorted(map(frozenset, groups.values()), key=len, reverse=True)
        return self.known[numbers]

    def words(self, value: Any, whole: Type) -> list[int]:
        """As it lies in memory."""
        return [*_stored(self.value(value), whole)]

    def table(self, words: Sequence[int]) -> Word:
        name = self.tables.setdefault(tuple(map(int, words)), f"table{len(self.tables)}")
        return f"ptr @{name}"

    def array(self, recipe: Recipe) -> np.ndarray:
        """Rows lie by their atoms' numbers, from the lowest, where there is one for each atom."""
        values = WAYS[recipe.way](self.inventory, recipe)
        places: Any = range(len(values))
        if recipe.way not in ("items", "member"):
            places = np.array(recipe.numbers) - recipe.numbers[0]
        rows = np.zeros((places[-1] + 1 if values else 0, len(words_of(recipe.type))), np.int64)
        for place, value in zip(places, values, strict=True):
            rows[place] = self.words(value, recipe.type)
        return rows


def _stored(value: Value, whole: Type) -> Iterator[int]:
    for tag, kind in enumerate(whole):
        if kind.slot == value.kind.slot and len(whole) > 1:
            yield tag
    for kind in whole:
        if kind.slot != value.kind.slot:
            yield from [0] * len(kind.words)
        elif isinstance(kind, Tuple):
            for item, wanted in zip(items_of(value), kind.items, strict=True):
                yield from _stored(item, wanted)
        else:
            yield from map(bits_of, value.words)
            if kind == LONG and value.kind != LONG:
                yield 0


def bits_of(word: Word) -> int:
    value = literal_of(word)
    return (
        struct.unpack("q", struct.pack("d", value))[0] if type(value) is float else int(value or 0)
    )
