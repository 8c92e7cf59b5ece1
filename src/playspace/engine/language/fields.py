"""What an author may declare in State and Memory, or return from `prepare`.

To a type checker each declaration is the list that rules see.
"""

import dataclasses
import inspect
from copy import deepcopy
from dataclasses import dataclass, replace
from enum import Enum
from math import prod
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike

from ...limits import LARGEST_FIELD, MOST_PLAYERS
from .bits import Bits
from .moves import Move
from .zeros import lazy_zeros

T = TypeVar("T")
SEATS = MOST_PLAYERS
BITS = "bits"  # How a kind such as `bits128` starts.
MOVE = "move"  # The kind of a move, which is stored as its code.
OBJECT = "object"  # The kind of any other value of Python's.
MARK = "playspace"  # In the metadata of a dataclass's field.


class BadField(TypeError):
    def __init__(self, holder: type, name: str, cause: object) -> None:
        super().__init__(f"{holder.__name__}.{name}: {cause}")
        self.name = name


@dataclass(frozen=True)
class Field:
    kind: str  # The numpy name of one stored number, a kind of Bits, MOVE or OBJECT.
    fill: Any = 0
    shape: tuple[int, ...] = ()
    grows: bool = False  # The last axis is a pile, stored as its length and then its items.
    seated: bool = False  # The first axis is as long as there are players.
    outside: bool = False  # Stored elsewhere, so its shape is no part of the machine code.
    frozen: bool = False
    checked: bool = True
    hidden: str = ""
    lists: tuple[bool, ...] = ()  # Of a frozen table: the axes that are lists, and not tuples.
    pool: str = ""
    own: bool = False  # Each player has such a pool to themselves.
    is_public: bool = False  # The author has said that all may see it.

    @property
    def is_object(self) -> bool:
        return self.kind == OBJECT

    @property
    def room(self) -> tuple[int, ...]:
        return (*self.shape[:-1], self.shape[-1] + 1) if self.grows else self.shape

    def blank(self) -> np.ndarray:
        kind = storage(self.kind)
        return np.full(self.room, self.fill, kind) if self.fill else lazy_zeros(self.room, kind)

    def first(self, players: int, shared: dict[int, Any] | None = None) -> Any:
        """The value that it starts with. The objects in `shared`, by their ids, are not copied."""
        if self.kind != OBJECT:
            return self.plain(self.blank(), players)
        others = {key: each for key, each in (shared or {}).items() if each is not self.fill}
        copies = [deepcopy(self.fill, dict(others)) for _ in range(players if self.seated else 1)]
        return copies if self.seated else copies[0]

    def plain(self, stored: np.ndarray, players: int) -> Any:
        """Turn stored numbers into Python numbers, and lists or tuples."""

        def convert(value: Any, depth: int) -> Any:
            is_list = not self.frozen or (depth and self.lists and self.lists[-depth])
            sequence = list if is_list else tuple
            if depth > 1:
                return sequence(convert(item, depth - 1) for item in value)
            if depth == 0:
                return self._numbers([value])[0]
            return sequence(self._numbers(value[1 : 1 + value[0]] if self.grows else value))

        return convert((stored[:players] if self.seated else stored).tolist(), len(self.shape))

    def store(self, value: Any, stored: np.ndarray) -> None:
        """Undo `plain`, writing into `stored`."""
        if stored.ndim == 0:
            stored[...] = value
        elif stored.ndim > 1:
            for item, row in zip(value, stored, strict=False):
                self.store(item, row)
        elif not self.grows:
            stored[: len(value)] = value
        elif len(value) < len(stored):
            stored[: len(value) + 1] = [len(value), *value]
        else:
            raise IndexError("too many items for this list")

    def _numbers(self, stored: list[Any]) -> list[Any]:
        return [*map(Bits, stored)] if self.kind.startswith(BITS) else stored


def size_of(kind: str) -> int:
    return int(kind.removeprefix(BITS))


def storage(kind: str) -> np.dtype:
    if kind.startswith(BITS):
        return np.dtype(np.uint64 if size_of(kind) == 64 else f"V{size_of(kind) // 8}")
    return np.dtype(np.int64 if kind == MOVE else kind)


def kind_of(dtype: DTypeLike) -> str:
    dtype = np.dtype(dtype)
    return f"{BITS}{8 * dtype.itemsize}" if dtype == np.uint64 or dtype.kind == "V" else dtype.name


def field(value: Any) -> Field:
    """Read a declaration: any other value stands for a field that starts with it."""
    if isinstance(value, Field):
        return value
    if isinstance(value, dataclasses.Field):
        factory: Any = value.default_factory
        has_default = factory is dataclasses.MISSING
        if has_default and value.default is dataclasses.MISSING:
            raise TypeError("it needs a value to start with, as in `pot: int = 0`")
        return mark_on(value) or field(value.default if has_default else factory())
    for kind, name in ((Bits, f"{BITS}64"), (bool, "bool"), (int, "int64"), (float, "float64")):
        if isinstance(value, kind) and not isinstance(value, Enum):
            return Field(name, value)
    if any(isinstance(x, dataclasses.Field) for x in getattr(value, "__dict__", {}).values()):
        example = "as in `hand: list = private([])`"
        raise TypeError(f"a {type(value).__name__} can hide only a dataclass's field, {example}")
    return Field(OBJECT, _with_values(value))


def _with_values(value: Any) -> Any:
    """Inside a list or a dict, a declaration stands for the value that it starts with."""
    if isinstance(value, Field | dataclasses.Field):
        inner = field(value)
        if inner.seated or inner.hidden:
            raise TypeError("per_player, secret and private go around a whole field")
        return inner.first(1)
    if type(value) is dict and any(_holds_fields(each) for each in value.values()):
        return {key: _with_values(each) for key, each in value.items()}
    return [*map(_with_values, value)] if type(value) is list and _holds_fields(value) else value


def _holds_fields(value: Any) -> bool:
    if type(value) in (list, dict):
        return any(map(_holds_fields, value.values() if type(value) is dict else value))
    return isinstance(value, Field | dataclasses.Field)


def mark_on(declaration: "dataclasses.Field[Any]") -> Field | None:
    """What `secret`, `private` or `public` has said of a dataclass's field."""
    return declaration.metadata.get(MARK)


def declared(holder: type | None) -> dict[str, Field]:
    """The fields of a State or Memory class, inherited ones first."""
    fields = {}
    for base in reversed(holder.__mro__[:-1] if holder else ()):
        for name, value in {**vars(base), **vars(base).get("__dataclass_fields__", {})}.items():
            if isinstance(value, Field) or not (name.startswith("_") or is_method(value)):
                try:
                    fields[name] = field(value)
                except TypeError as error:
                    raise BadField(base, name, error) from None
    return fields


def is_method(value: Any) -> bool:
    return inspect.isclass(value) or hasattr(value, "__get__")


def pile(size: int, kind: DTypeLike = np.int32) -> list[int]:
    """A list of at most `size` items, empty at first."""
    dtype = np.dtype(kind)
    if dtype == np.uint64 or size > np.iinfo(dtype.name).max:
        raise ValueError(f"a pile of {dtype} cannot count to {size}")
    return cast(Any, Field(dtype.name, 0, (size,), grows=True))


def move_pile(size: int) -> Field:
    return Field(MOVE, 0, (size,), grows=True)


def move_array(size: int) -> list[Move]:
    """For an agent: `size` moves of whichever game it plays."""
    return cast(Any, Field(MOVE, 0, (size,)))


def array(size: int, fill: Any = 0, kind: DTypeLike | None = None) -> list[Any]:
    """A list of exactly `size` items."""
    return cast(Any, _filled((size,), fill, kind))


def grid(rows: int, columns: int, fill: Any = 0, kind: DTypeLike | None = None) -> list[list[Any]]:
    """A list of `rows` arrays."""
    return cast(Any, _filled((rows, columns), fill, kind))


def _filled(shape: tuple[int, ...], fill: Any, kind: DTypeLike | None) -> Field:
    if isinstance(fill, int | float | np.number) and not isinstance(fill, Enum) or kind:
        usual = np.float64 if isinstance(fill, float) else np.int16
        return Field(kind_of(kind or usual), fill, shape)
    require_small(shape)
    cells = [deepcopy(_with_values(fill)) for _ in range(prod(shape))]
    rows = [cells[start : start + shape[-1]] for start in range(0, len(cells), shape[-1] or 1)]
    return Field(OBJECT, rows if len(shape) > 1 else cells)


def require_small(shape: tuple[int, ...]) -> None:
    if prod(shape) > LARGEST_FIELD:
        raise TypeError(f"it has {prod(shape):,} items, and the limit is {LARGEST_FIELD:,}")


def per_player(each: T) -> list[T]:
    """A list with one `each` for every player."""
    one = field(each)
    if one.seated:
        raise TypeError("per_player cannot hold per_player")
    return cast(Any, replace(one, shape=(SEATS, *one.shape), seated=True))


def secret(what: T, pool: str = "", own: bool = False) -> T:
    """Seen by nobody, but for a pile's length. Piles that trade cards name one `pool`.

    With `own`, each player's cards in that pool stay theirs.
    """
    return _marked(replace(field(what), hidden="secret", pool=pool, own=own))


def private(what: T, pool: str = "", own: bool = False) -> T:
    """Like `secret`, but each player sees their own."""
    return _marked(replace(field(what), hidden="private", pool=pool, own=own))


def public(what: T) -> T:
    """Seen by all, as any field is unless it is hidden. This tells the checker that it is meant."""
    return _marked(replace(field(what), is_public=True))


def _marked(member: Field) -> Any:
    """In a form that a dataclass takes too."""
    return dataclasses.field(default_factory=lambda: member.first(1), metadata={MARK: member})


def scratch(what: T) -> T:
    """Working space, returned from `prepare`. It holds rubbish when a rule is entered."""
    if not field(what).shape or field(what).kind == OBJECT:
        raise TypeError("scratch needs a pile, array, grid or per_player of numbers")
    return cast(Any, replace(field(what), outside=True))


def unchecked(what: T) -> T:
    """Scratch space whose indexes compiled code trusts. Only built-in agents use it."""
    return cast(Any, replace(field(scratch(what)), checked=False))
