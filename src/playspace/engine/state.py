"""The fields and methods that every state has."""

from typing import Any, cast

from .fields import SEATS, move_pile, per_player
from .moves import Move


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
            self.reward[player] = (scores[player] == best) / scores.count(best)

    def copy_from(self, other: "BaseState") -> None:
        vars(self).update({name: _copied(value) for name, value in vars(other).items()})


def _copied(value: Any) -> Any:
    if not isinstance(value, list):
        return value
    return [*map(_copied, value)] if value and isinstance(value[0], list) else value.copy()
