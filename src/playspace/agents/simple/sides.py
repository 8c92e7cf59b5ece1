"""Whether players are rivals, as far as the end of one game shows."""

from typing import Any


def is_shared(game: Any, s: Any) -> bool:
    """All have one reward. In a draw, or an unfinished game, they have one score too."""
    is_undecided = not s.over or s.reward[0] == 1 / game.players
    for seat in range(1, game.players):
        if s.reward[seat] != s.reward[0]:
            return False
        if is_undecided and game.score(s, seat) != game.score(s, 0):
            return False
    return True


def mean_score(game: Any, s: Any) -> float:
    total = 0.0
    for seat in range(game.players):
        total += game.score(s, seat)
    return total / game.players
