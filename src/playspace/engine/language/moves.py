"""A move is any value that `legal` gives. This puts it into words, and keeps it to its state."""

from collections.abc import Hashable, Iterable
from dataclasses import is_dataclass
from enum import Enum
from typing import Any, NamedTuple

from .card_tables import Row
from .ordering import SCALARS, attributes, in_order, order_key

Move = Any
COLLECTIONS = (tuple, list, set, frozenset)
KIND_FIELDS = ("kind", "verb", "action", "type")  # With one first, a record's class is no kind.


class Action(NamedTuple):
    """A move in words, as a game's `name` gives it."""

    kind: str
    subject: str = ""
    target: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def action(rules: Any, move: Move) -> Action:
    named = rules.name(move)
    return Action(*map(words, named if isinstance(named, tuple) else (named,)))


def default_name(move: Move) -> tuple[str, ...]:
    """The first part is the kind, and the second the subject, unless it is several things."""
    kind, *rest = parts_of(move) or [""]
    if rest and isinstance(rest[0], COLLECTIONS) and not own_name(rest[0]):
        rest.insert(0, None)
    return words(kind), words(rest[:1]), words(rest[1:])


def parts_of(move: Move) -> list[Any]:
    if own_name(move):
        return [move]
    if is_dataclass(move):
        fields = attributes(move)
        has_kind = next(iter(fields), "") in KIND_FIELDS
        return [*fields.values()] if has_kind else [type(move).__name__, *fields.values()]
    if isinstance(move, dict):
        return [*move.values()]
    return [*move] if isinstance(move, tuple | list) else ["None" if move is None else move]


def words(value: Any) -> str:
    """A card or a member of an enum goes by its name, and None goes unsaid."""
    if type(value) in SCALARS:
        return "" if value is None else str(value)
    if name := own_name(value):
        return name
    if isinstance(value, dict):
        return words([*value.items()])
    if isinstance(value, COLLECTIONS):
        return " ".join(filter(None, map(words, in_order(value))))
    is_record = is_dataclass(value) or not _defines(value, "__repr__")
    return words([*attributes(value).values()]) if is_record else str(value)


def own_name(value: Any) -> str:
    if isinstance(value, Row):
        return str(value)
    if isinstance(value, Enum):
        return value.name
    name = value.get("name") if isinstance(value, dict) else getattr(value, "name", None)
    if isinstance(name, str):
        return name
    return str(value) if _defines(value, "__str__") else ""


def _defines(value: Any, method: str) -> bool:
    return getattr(type(value), method) is not getattr(object, method)


def is_plain(move: Move) -> bool:
    """Is it made of nothing but numbers, words and None?"""
    parts = move if type(move) is tuple else (move,)
    return SCALARS.issuperset(map(type, parts)) or all(isinstance(x, int) for x in parts)


def move_key(move: Move) -> Hashable:
    """A plain move is its own key."""
    return move if is_plain(move) else ("", order_key(move))


def is_forced(moves: Iterable[Move]) -> bool:
    """Rules may list the only move once for every copy of a card."""
    return len({*map(move_key, moves)}) == 1


def objects_in(move: Move, constants: Any) -> list[Any]:
    """The things in a move that can change, and so may belong to one copy of the state."""
    if type(move) in SCALARS or id(move) in constants or isinstance(move, int | Enum | Row):
        return []
    if isinstance(move, COLLECTIONS):
        return [each for part in move for each in objects_in(part, constants)]
    is_frozen = is_dataclass(move) and move.__dataclass_params__.frozen  # type: ignore[union-attr]
    return objects_in([*attributes(move).values()], constants) if is_frozen else [move]


def with_new_lists(move: Move) -> Move:
    """A list in a move is a value, which `play` cannot change by changing the state."""
    if type(move) in (tuple, list):
        return type(move)(map(with_new_lists, move))
    return set(move) if type(move) is set else move
