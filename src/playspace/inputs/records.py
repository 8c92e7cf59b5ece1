"""A game that people played, as a game's own reader gives it."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple


class Made(NamedTuple):
    player: int  # A place in the record's `players`.
    turn: int  # From 1.
    kind: str
    subject: str = ""
    target: str = ""
    score: float | None = None  # The player's, after the move.
    position: Any = None  # The state before the move, if the record shows enough of it.
    options: int | None = None  # How many moves were legal. The engine counts them in `position`.


@dataclass(frozen=True)
class Record:
    players: Sequence[str]
    moves: Sequence[Made]
    rewards: Sequence[float] | None = None  # From 0 to 1, if the result is known.
    scores: Sequence[float | None] | None = None
    _: KW_ONLY
    groups: Sequence[str] | None = None  # Of each player. They take the place of agents.
    facts: Mapping[str, Any] = field(default_factory=dict)
    warnings: Sequence[str] = ()  # Each names its line.
    agents: Sequence[int] = ()  # The places in `players` of any that are not people.
    is_seated: bool = False  # Places are seats. Otherwise seats go by who moves first.
