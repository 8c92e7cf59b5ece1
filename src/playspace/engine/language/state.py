"""The fields and methods that every state has."""

from typing import Any, TypeVar, cast

from .fields import SEATS, move_pile, per_player
from .moves import Move
from .notes import note_field

S = TypeVar("S", bound="BaseState")


class BaseState:
    """A game's State has all this whether it inherits it or not; inheriting tells an editor."""

    player = 0
    turn = 0  # Moves made so far, by all players.
    over = False
    together = False  # While true, all choose unseen and `resolve` is called.
    out = per_player(False)
    reward = per_player(0.0)  # From 0 to 1.
    _chosen = cast(list[Move], move_pile(SEATS))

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
        self.over = True
        best = max(scores)
        for player in range(len(scores)):
            self.reward[player] = 1 / scores.count(best) if scores[player] == best else 0.0

    def note(self, event: str, player: int | None = None) -> None:
        """Count an event for a player, by default the one to move."""
        if note_field(str(event)) not in vars(self):
            raise ValueError('note needs its event in quotes, as in s.note("bust")')
        vars(self)[note_field(event)][self.player if player is None else player] += 1

    def copy_from(self, other: "BaseState") -> None:
        vars(self).update({name: _copied(value) for name, value in vars(other).items()})


def copy_of(s: S) -> S:
    copy = type(s)()
    copy.copy_from(s)
    return copy


def _copied(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return [*map(_copied, value)] if value and isinstance(value[0], list) else value.copy()
