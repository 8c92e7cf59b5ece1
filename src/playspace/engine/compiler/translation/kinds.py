"""The types of values. A type is some *kinds*, and a value is of one of them.

A value is a few machine words. If its type has several kinds, the first word says which it is, and
the words of every kind follow. Kinds with one `slot` are joined into one. The type with no kind
belongs to code that is never reached.
"""

from dataclasses import dataclass
from functools import reduce
from typing import TYPE_CHECKING, Any

from ...language.fields import Field
from ..blocks import Layout

if TYPE_CHECKING:
    from .cells import Node

I1, I64, DOUBLE, POINTER = "i1", "i64", "double", "ptr"
PLAIN, METHOD, RANGE = 0, -1, -2  # As a tuple's holder. A method is its function and its object.
Slot = tuple[Any, ...]


class Kind:
    slot: Slot
    words: tuple[str, ...]

    def joined(self, other: Any) -> "Kind":
        return self


Type = tuple[Kind, ...]
NEVER: Type = ()
Case = tuple[tuple[int, ...], tuple[Type, ...]]  # A tuple's first atoms, and its other items.


@dataclass(frozen=True)
class Scalar(Kind):
    name: str
    slot: Slot
    words: tuple[str, ...]

    def joined(self, other: Any) -> Kind:
        return max(self, other, key=lambda kind: len(kind.words))

    def __repr__(self) -> str:
        return self.name


BOOL, INT = Scalar("bool", ("bool",), (I1,)), Scalar("int", ("int",), (I64,))
FLOAT, BITS = Scalar("float", ("float",), (DOUBLE,)), Scalar("Bits", ("bits",), (I64,))
# The low 64 bits of an int, and whether it has more. That is no fault until the rest are needed.
LONG = Scalar("long int", ("int",), (I64, I1))
CODE = Scalar("move", ("move",), (I64,))  # It is decoded when something asks what it is.


@dataclass(frozen=True)
class Member(Kind):
    """Of an IntEnum, whose class is that atom."""

    holder: int
    words = (I64,)

    @property
    def slot(self) -> Slot:  # type: ignore[override]
        return "member", self.holder


@dataclass(frozen=True)
class Atoms(Kind):
    """One of these constants, by their numbers in the inventory."""

    numbers: frozenset[int]
    slot, words = ("atoms",), (I64,)

    def joined(self, other: "Atoms") -> Kind:
        return self if other.numbers <= self.numbers else Atoms(self.numbers | other.numbers)

    def __repr__(self) -> str:
        return f"Atoms({sorted(self.numbers)})"


@dataclass(frozen=True)
class Tuple(Kind):
    """Of a known length. A named one has its class's atom as its `holder`.

    Where its first item is a constant that tells the kinds of the others, `cases` has those.
    """

    items: tuple[Type, ...]
    holder: int = PLAIN
    cases: tuple[Case, ...] = ()

    @property
    def is_tagged(self) -> bool:
        first = self.items[0] if self.items and self.holder >= PLAIN else ()
        return len(first) == 1 and isinstance(first[0], Atoms)

    def all_cases(self) -> tuple[Case, ...]:
        (tags,) = self.items[0]
        assert isinstance(tags, Atoms)
        return self.cases or ((tuple(sorted(tags.numbers)), self.items[1:]),)

    @property
    def slot(self) -> Slot:  # type: ignore[override]
        return "tuple", self.holder, len(self.items)

    @property
    def words(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(word for item in self.items for word in words_of(item))

    def joined(self, other: "Tuple") -> Kind:
        items = tuple(map(join, self.items, other.items))
        is_alike = not self.cases and not other.cases and _form(self.items) == _form(other.items)
        if is_alike or not (self.is_tagged and other.is_tagged):
            return Tuple(items, self.holder)
        return Tuple(items, self.holder, grouped([*self.all_cases(), *other.all_cases()]))


def _form(items: tuple[Type, ...]) -> tuple[Any, ...]:
    return tuple(tuple(kind.slot for kind in item) for item in items)


def grouped(cases: list[Case]) -> tuple[Case, ...]:
    """With each tag in one case, and one case for each form. A single case says nothing."""
    by_tag: dict[int, tuple[Type, ...]] = {}
    for tags, rest in cases:
        for tag in tags:
            by_tag[tag] = tuple(map(join, by_tag.get(tag, rest), rest))
    by_form: dict[Any, Case] = {}
    for tag, rest in sorted(by_tag.items()):
        tags, so_far = by_form.get(_form(rest), ((), rest))
        by_form[_form(rest)] = (*tags, tag), tuple(map(join, so_far, rest))
    return tuple(by_form.values()) if len(by_form) > 1 else ()


@dataclass(frozen=True)
class Frozen(Kind):
    """The address and the number of items that never change: a tuple, or a constant list."""

    item: Type
    is_list: bool = False
    words = (POINTER, I64)

    @property
    def slot(self) -> Slot:  # type: ignore[override]
        return "frozen", self.is_list

    def joined(self, other: "Frozen") -> Kind:
        return Frozen(join(self.item, other.item), self.is_list)


class Ref(Kind):
    """The address of a list or an object, which lasts until the rule returns."""

    words = (POINTER,)

    def __init__(self, node: "Node") -> None:
        self._node = node
        self.slot = ("ref", node.holder.__qualname__)

    @property
    def node(self) -> "Node":
        return self._node.root

    def joined(self, other: "Ref") -> Kind:
        self.node.unify(other.node)
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ref) and self.node is other.node

    def __hash__(self) -> int:
        return hash(self.slot)


@dataclass(frozen=True)
class View(Kind):
    """A pile, an array or a table where it lies in a record: its address, and its shape."""

    field: Field
    name: str
    family: str

    @property
    def slot(self) -> Slot:  # type: ignore[override]
        return "view", self.family, self.name, len(self.field.shape)

    @property
    def words(self) -> tuple[str, ...]:  # type: ignore[override]
        return (POINTER, *[I64] * len(self.field.shape))


@dataclass(frozen=True)
class Record(Kind):
    """A design, a state or the like. Agents and the match loop hold a design from `outside`."""

    layout: Layout
    outside: bool = False
    words = (POINTER,)

    @property
    def slot(self) -> Slot:  # type: ignore[override]
        return "record", self.layout.family, self.outside

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.slot == other.slot

    def __hash__(self) -> int:
        return hash(self.slot)


class Static(Kind):
    """A generator or an inner function. It has no words, and its code is put where it is used."""

    slot, words = ("static",), ()


def join(one: Type, other: Type) -> Type:
    if one is other or not other:
        return one
    kinds = {kind.slot: kind for kind in one}
    for kind in other:
        kinds[kind.slot] = kinds[kind.slot].joined(kind) if kind.slot in kinds else kind
    return tuple(kinds[slot] for slot in sorted(kinds))


def join_all(types: Any) -> Type:
    return reduce(join, types, NEVER)


def words_of(whole: Type) -> tuple[str, ...]:
    tag = (I64,) if len(whole) > 1 else ()
    return (*tag, *(word for kind in whole for word in kind.words))


def inner_kinds(whole: Type) -> list[Kind]:
    """Its kinds, and those inside its tuples."""
    found = [*whole]
    for kind in whole:
        for item in parts_of(kind):
            found += inner_kinds(item)
    return found


def parts_of(kind: Kind) -> tuple[Type, ...]:
    return (
        kind.items if isinstance(kind, Tuple) else (kind.item,) if isinstance(kind, Frozen) else ()
    )


def depth_of(whole: Type) -> int:
    return max((1 + depth_of(item) for kind in whole for item in parts_of(kind)), default=0)


def is_static(whole: Type) -> bool:
    return any(isinstance(kind, Static) for kind in inner_kinds(whole))


def is_whole(kind: Kind) -> bool:
    """Is it a number with no fraction?"""
    return kind in (BOOL, INT, LONG, BITS) or isinstance(kind, Member)


def is_number(kind: Kind) -> bool:
    return kind == FLOAT or is_whole(kind)
