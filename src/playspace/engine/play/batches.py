"""What both modes write down about a batch of games."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..language.fields import SEATS
from ..language.moves import Move

# `out` is the turn since which a seat has been out, or 0.
GAME = np.dtype(
    [("reward", "f8", SEATS), ("score", "f8", SEATS), ("turns", "i4"), ("moves", "i4")]
    + [("out", "i4", SEATS), ("over", "?")],
    align=True,
)
# `row` is the game's place in its batch, and `choice` the move's place among the options.
MOVE = np.dtype(
    [("score", "f8")] + [(k, "i4") for k in ("row", "seat", "turn", "options", "choice", "leader")],
    align=True,
)


class Batch(NamedTuple):
    """Games to be played. Each array has a row per game."""

    numbers: np.ndarray
    deals: np.ndarray
    entrants: np.ndarray  # By seat: which agent of the match sits there.
    chance_seeds: np.ndarray  # For the game's own chance.
    agent_seeds: np.ndarray  # By seat: for that agent's choices.

    @classmethod
    def empty(cls, players: int) -> "Batch":
        by_game, by_seat = np.zeros(0, np.int64), np.zeros((0, players), np.int64)
        return cls(by_game, by_game, by_seat, by_game.astype(np.uint64), by_seat.astype(np.uint64))

    def part(self, rows: slice) -> "Batch":
        return Batch(*(column[rows] for column in self))


class Log(NamedTuple):
    games: np.ndarray
    moves: np.ndarray  # Empty, like `offered`, unless they were asked for.
    offered: np.ndarray  # The options of each move in turn, as codes.
    move_of: Callable[[int], Move]  # The move that a code stands for.
    notes: dict[str, np.ndarray]  # Of each event: its times, by game and seat.
