"""A value in compiled code, and what can be done with it that needs no branch."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .code import Word, integer, literal_of, real, truth
from .kinds import BOOL, FLOAT, INT, LONG, PLAIN, Atoms, Kind, Tuple, Type, words_of


class Value(NamedTuple):
    type: Type
    words: tuple[Word, ...] = ()
    exact: int | None = None  # A constant int that is too long for a word.

    @property
    def kind(self) -> Kind:
        """Of a value that can be of only one."""
        (only,) = self.type
        return only

    @property
    def word(self) -> Word:
        return self.words[0]

    @property
    def literal(self) -> bool | int | float | None:
        """The number that it is, if that is known."""
        if self.type in ((BOOL,), (INT,), (FLOAT,)):
            return literal_of(self.word)
        return self.exact

    @property
    def atom(self) -> int | None:
        """The number of the constant that it is, if that is known."""
        match self.type:
            case (Atoms(numbers),) if len(numbers) == 1:
                return next(iter(numbers))
        return None


def of(kind: Kind, *words: Word) -> Value:
    return Value((kind,), words)


def number(value: bool | int | float) -> Value:
    if isinstance(value, bool):
        return of(BOOL, truth(value))
    if isinstance(value, float):
        return of(FLOAT, real(value))
    if -(2**63) <= value < 2**63:
        return of(INT, integer(value))
    return Value((LONG,), (integer(value), truth(True)), value)


def atom(number: int) -> Value:
    return of(Atoms(frozenset({number})), integer(number))


NONE = atom(0)


def tuple_of(items: Sequence[Value], holder: int = PLAIN) -> Value:
    kind = Tuple(tuple(item.type for item in items), holder)
    return of(kind, *(word for item in items for word in item.words))


def items_of(value: Value) -> list[Value]:
    """Of a tuple whose length is known."""
    kind, start, items = value.kind, 0, []
    assert isinstance(kind, Tuple)
    for item in kind.items:
        size = len(words_of(item))
        items.append(Value(item, value.words[start : start + size]))
        start += size
    return items


def variants(value: Value) -> Iterator[Value]:
    """The value as each of its kinds. All but the one that it really is are rubbish."""
    start = int(len(value.type) > 1)
    for kind in value.type:
        yield of(kind, *value.words[start : start + len(kind.words)])
        start += len(kind.words)
