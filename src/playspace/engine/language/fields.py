"""What an author may declare in State and Memory, or return from `prepare`.

To a type checker each declaration is the list that rules see.
"""

import inspect
from dataclasses import dataclass, replace
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike

from ...limits import MOST_PLAYERS
from .bits import Bits
from .moves import Move, pack, unpack

T = TypeVar("T")
SEATS = MOST_PLAYERS
BITS, MOVE = "bits", "move"  # Kinds such as `bits128` and `move3`: a width, and a count of parts.
INSTEAD: dict[type, str] = {
    dict: "; for a dict, number its keys and use array(size), or per_player(0)",
    set: "; for a set, use pile(size) or Bits()",
    list: "; for a list, use pile(size) if it grows, array(size) if not, or per_player(0)",
    str: "; give each word a number, as in `ROLLING, BUYING = 0, 1`",
    type(None): "; let -1 stand for None",
}


class BadField(TypeError):
    def __init__(self, holder: type, name: str, cause: object) -> None:
        super().__init__(f"{holder.__name__}.{name}: {cause}")
        self.name = name


@dataclass(frozen=True)
class Field:
    kind: str  # The numpy name of one stored number, or a kind of Bits or of move.
    fill: Any = 0
    shape: tuple[int, ...] = ()
    grows: bool = False  # The last axis is a pile, stored as its length and then its items.
    seated: bool = False  # The first axis is as long as there are players.
    outside: bool = False  # Stored elsewhere, so its shape is no part of the machine code.
    frozen: bool = False
    checked: bool = True
    hidden: str = ""
    pool: str = ""
    is_public: bool = False  # The author has said that all may see it.

    @property
    def room(self) -> tuple[int, ...]:
        return (*self.shape[:-1], self.shape[-1] + 1) if self.grows else self.shape

    def blank(self) -> np.ndarray:
        kind = storage(self.kind)  # Zeros take no memory until they are written to.
        return np.full(self.room, self.fill, kind) if self.fill else np.zeros(self.room, kind)

    def plain(self, stored: np.ndarray, players: int) -> Any:
        """Turn stored numbers into Python numbers and lists, or tuples if frozen."""
        sequence = tuple if self.frozen else list

        def convert(value: Any, depth: int) -> Any:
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
            items = map(pack, value) if self.kind.startswith(MOVE) else value
            stored[: len(value) + 1] = [len(value), *items]
        else:
            raise IndexError("too many items for this list")

    def _numbers(self, stored: list[Any]) -> list[Any]:
        if self.kind.startswith(MOVE):
            return [unpack(code, size_of(self.kind)) for code in stored]
        return [*map(Bits, stored)] if self.kind.startswith(BITS) else stored


def size_of(kind: str) -> int:
    return int(kind.removeprefix(BITS).removeprefix(MOVE))


def storage(kind: str) -> np.dtype:
    if kind.startswith(BITS):
        return np.dtype(np.uint64 if size_of(kind) == 64 else f"V{size_of(kind) // 8}")
    return np.dtype(np.int64 if kind.startswith(MOVE) else kind)


def kind_of(dtype: DTypeLike) -> str:
    dtype = np.dtype(dtype)
    return f"{BITS}{8 * dtype.itemsize}" if dtype == np.uint64 or dtype.kind == "V" else dtype.name


def field(value: Any) -> Field:
    """Read a declaration: a number stands for a field that starts with that value."""
    if isinstance(value, Field):
        return value
    for kind, name in ((Bits, f"{BITS}64"), (bool, "bool"), (int, "int64"), (float, "float64")):
        if isinstance(value, kind):
            return Field(name, value)
    advice = INSTEAD.get(type(value), "")
    raise TypeError(f"{value!r} is not a number, pile, array, grid or per_player{advice}")


def declared(holder: type | None) -> dict[str, Field]:
    """The fields of a State or Memory class, inherited ones first."""
    fields = {}
    for base in reversed(holder.__mro__[:-1] if holder else ()):
        for name, value in vars(base).items():
            if isinstance(value, Field) or not (name.startswith("_") or inspect.isfunction(value)):
                try:
                    fields[name] = field(value)
                except TypeError as error:
                    raise BadField(base, name, error) from None
    return fields


def pile(size: int, kind: DTypeLike = np.int32) -> list[int]:
    """A list of at most `size` integers, empty at first."""
    dtype = np.dtype(kind)
    if dtype == np.uint64 or size > np.iinfo(dtype.name).max:
        raise ValueError(f"a pile of {dtype} cannot count to {size}")
    return cast(Any, Field(dtype.name, 0, (size,), grows=True))


def move_pile(size: int, parts: int = 0) -> Field:
    return Field(f"{MOVE}{parts}", 0, (size,), grows=True)


def move_array(size: int) -> list[Move]:
    """For an agent: `size` moves of whichever game it plays."""
    return cast(Any, Field(f"{MOVE}0", 0, (size,)))


def array(size: int, fill: int = 0, kind: DTypeLike = np.int16) -> list[int]:
    """A list of exactly `size` numbers."""
    return cast(Any, Field(kind_of(kind), fill, (size,)))


def grid(rows: int, columns: int, fill: int = 0, kind: DTypeLike = np.int16) -> list[list[int]]:
    """A list of `rows` arrays."""
    return cast(Any, Field(kind_of(kind), fill, (rows, columns)))


def per_player(each: T) -> list[T]:
    """A list with one `each` for every player."""
    one = field(each)
    if one.seated:
        raise TypeError("per_player cannot hold per_player")
    return cast(Any, replace(one, shape=(SEATS, *one.shape), seated=True))


def secret(what: T, pool: str = "") -> T:
    """Seen by nobody, but for a pile's length. Piles that trade cards name one `pool`."""
    return cast(Any, replace(field(what), hidden="secret", pool=pool))


def private(what: T, pool: str = "") -> T:
    """Like `secret`, but each player sees their own."""
    if not field(what).seated:
        raise TypeError("private needs per_player(...)")
    return cast(Any, replace(field(what), hidden="private", pool=pool))


def public(what: T) -> T:
    """Seen by all, as any field is unless it is hidden. This tells the checker that it is meant."""
    return cast(Any, replace(field(what), is_public=True))


def scratch(what: T) -> T:
    """Working space, returned from `prepare`. It holds rubbish when a rule is entered."""
    if not field(what).shape:
        raise TypeError("scratch needs a pile, array, grid or per_player")
    return cast(Any, replace(field(what), outside=True))


def unchecked(what: T) -> T:
    """Scratch space whose indexes compiled code trusts. Only built-in agents use it."""
    return cast(Any, replace(field(scratch(what)), checked=False))
