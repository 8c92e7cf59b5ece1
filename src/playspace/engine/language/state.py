"""The fields and methods that every state has."""

from collections import Counter
from copy import deepcopy
from enum import Enum
from itertools import chain
from numbers import Integral
from typing import Any, TypeVar, cast

from .card_tables import Row
from .fields import SEATS, move_pile, per_player
from .moves import Move, words
from .ordering import SCALARS

S = TypeVar("S", bound="BaseState")


class BaseState:
    """A game's State has all this whether it inherits it or not; inheriting tells an editor."""

    __slots__ = ("__dict__", "_notes")  # What was noted is no part of a position, or of its copy.
    _constants: dict[int, Any] = {}  # By id: the cards and the like that all copies share.

    player = 0
    turn = 0  # Moves made so far, by all players.
    over = False
    together = False  # While true, all choose unseen and `resolve` is called.
    out = per_player(False)
    reward = per_player(0.0)  # From 0 to 1.
    _chosen = cast(list[Move], move_pile(SEATS))

    def __init__(self) -> None:
        self._notes: Counter[tuple[str, int]] = Counter()  # By event and seat.

    def next_player(self) -> None:
        """Pass the turn, skipping those who are out."""
        for _ in range(len(self.out)):
            self.player = self.player + 1 if self.player + 1 < len(self.out) else 0
            if not self.out[self.player]:
                break

    def win(self, player: int) -> None:
        """End the game. Call it for each winner of a team or co-operative game."""
        self.over = True
        self.reward[player] = 1.0

    def lose(self) -> None:
        """End the game with no winner."""
        self.over = True

    def tie(self) -> None:
        self.over = True
        for player in range(len(self.reward)):
            self.reward[player] = 1 / max(2, len(self.reward))

    def highest_wins(self, scores: Any) -> None:
        """`scores` has one for each seat, or is a dict of those of some seats."""
        self.over = True
        if isinstance(scores, dict):
            seats, values = list(scores), list(scores.values())
            best = max(values)
            for place in range(len(seats)):
                self.reward[seats[place]] = 1 / values.count(best) if values[place] == best else 0.0
            return
        values = list(scores)
        best = max(values)
        for player in range(len(values)):
            self.reward[player] = 1 / values.count(best) if values[player] == best else 0.0

    def note(self, event: Any, player: int | None = None, amount: int = 1) -> None:
        """Count an event for a player, by default the one to move."""
        if not isinstance(amount, Integral):
            raise TypeError(f"note counts in whole numbers, not {amount!r}")
        seats, seat = range(len(self.out)), self.player if player is None else player
        if not -len(seats) <= seat < len(seats):
            raise IndexError(f"note takes a seat second, not {seat}; for a number, write amount=")
        seat = seats[seat]
        self._notes[words(event), seat] += amount

    def copy_from(self, other: "BaseState") -> None:
        copies = dict(other._constants)
        vars(self).update(vars(other))
        for name, value in vars(other).items():
            if type(value) not in SCALARS:
                vars(self)[name] = _copied(value, copies)


def copy_of(s: S) -> S:
    copy = type(s)()
    copy.copy_from(s)
    return copy


def _copied(value: Any, copies: dict[int, Any]) -> Any:
    """As `deepcopy`, but quicker for lists, such as a long log of moves."""
    if type(value) in SCALARS:
        return value
    if id(value) in copies:
        return copies[id(value)]
    if type(value) is not list:
        return deepcopy(value, copies)
    copy = copies[id(value)] = value.copy()
    if SCALARS.issuperset(map(type, value)):
        return copy
    kinds = set(map(type, value))
    if kinds == {tuple}:
        kinds = set(map(type, chain.from_iterable(value)))
    if not all(issubclass(kind, Enum | Row) for kind in kinds - SCALARS):
        copy[:] = [_copied(item, copies) for item in value]
    return copy
