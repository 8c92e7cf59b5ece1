"""A move is an integer or a tuple of small ones. Stored, it is one 63-bit code."""

from numbers import Integral
from typing import Any, NamedTuple

Move = Any  # Each game has its own kind: an int, or tuples of one length.
NOT_A_MOVE = (
    "legal yields {}, but a move is a whole number or a tuple of them; "
    "write `ROLL, HOLD = 0, 1`, and give the words in `name`"
)


class Action(NamedTuple):
    """A move in words, as a game's `name` gives it."""

    kind: str
    subject: str = ""
    target: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def action(rules: Any, move: Move) -> Action:
    named = rules.name(move)
    return Action(*map(str, named if isinstance(named, tuple) else (named,)))


def parts_of(move: Move) -> int:
    """The length of a tuple, or 0 for a bare integer."""
    return len(move) if isinstance(move, tuple) else 0


def part_width(parts: int) -> int:
    return 63 // max(parts, 1)


def too_wide(parts: int) -> str:
    return f"the parts of a move must be in range({1 << part_width(parts)})"


def check_form(move: Move) -> None:
    if not all(isinstance(x, Integral) for x in (move if isinstance(move, tuple) else (move,))):
        raise TypeError(NOT_A_MOVE.format(f"{move!r:.40}"))


def pack(move: Move) -> int:
    if not isinstance(move, tuple):
        return int(move)
    width = part_width(len(move))
    if not all(0 <= part < 1 << width for part in move):
        raise ValueError(too_wide(len(move)))
    return sum(int(part) << width * i for i, part in enumerate(move))


def unpack(code: int, parts: int) -> Move:
    width = part_width(parts)
    return tuple(code >> width * i & (1 << width) - 1 for i in range(parts)) if parts else code
