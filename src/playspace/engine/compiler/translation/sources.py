"""What compiled functions are made from, and the values that exist only while they are."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .code import Word
from .frames import Frame
from .kinds import Static, inner_kinds
from .origins import is_library
from .values import Value

Body = Callable[[Value], object]  # It writes what is done with each item.


class Source(NamedTuple):
    function: Any  # It has the globals.
    tree: Any
    names: tuple[str, ...]  # Of its arguments, and then of any variables that it sees outside.
    has_sink: bool = False  # A last argument takes what it yields.
    siblings: tuple[Any, ...] = ()  # The definitions of the inner functions that it can call.

    @property
    def may_recur(self) -> bool:
        return not is_library(self.function)


@dataclass(frozen=True)
class Written:
    key: Hashable
    write: Callable[..., Value | None] = field(compare=False)
    may_recur = False


@dataclass(eq=False)
class Closure(Static):
    """A lambda or an inner function."""

    tree: Any
    frame: Frame
    defaults: dict[str, Value]


@dataclass(eq=False)
class Generator(Static):
    run: Callable[[Body], None]
    pour: Callable[[Value], object] | None = None  # It adds all to a list, with no code put here.


@dataclass(eq=False)
class Super(Static):
    holder: type
    instance: Value


@dataclass(eq=False)
class Pairs(Static):
    """Those of a `Dispatch`, as a tuple."""

    pairs: Value


@dataclass(eq=False)
class Choice(Static):
    """Where branches meet and some have a static value. `place` says which of them it is."""

    place: Word
    options: list[Value]


def is_generator(value: Value) -> bool:
    """May it give its items only once?"""
    kinds = inner_kinds(value.type)
    options = (option for kind in kinds if isinstance(kind, Choice) for option in kind.options)
    return any(isinstance(kind, Generator) for kind in kinds) or any(map(is_generator, options))
