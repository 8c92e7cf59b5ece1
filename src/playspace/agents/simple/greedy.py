"""Makes the move that leaves it best off at once: by reward, by its lead, and then by score."""

from collections.abc import Sequence
from typing import Any

from ...engine.agent import agent, spare_state
from ...engine.language.chance import Chance
from ...engine.language.moves import Move
from ...engine.play.turns import step


@agent
class Greedy:
    after: Any

    def prepare(self, game: Any) -> dict[str, Any]:
        return {"after": spare_state()}

    def choose(self, game: Any, s: Any, moves: Sequence[Move], rng: Chance) -> Move:
        best, highest, ties = moves[0], (-1.0, 0.0, 0.0), 0
        for move in moves:
            self.after.copy_from(s)
            step(game, self.after, move, rng)
            while len(self.after._chosen) > 0:  # The rest of a simultaneous round.
                step(game, self.after, game.random_move(self.after, rng), rng)
            value = standing(game, self.after, s.player)
            if value > highest:
                highest, ties = value, 0
            if value == highest:
                ties += 1
                if rng.below(ties) == 0:
                    best = move
        return best


def standing(game: Any, s: Any, me: int) -> tuple[float, float, float]:
    """The outcome, the lead over the best rival, and the score, which partners all share."""
    mine = float(game.score(s, me))
    lead = mine if game.players == 1 else mine - game.score(s, (me + 1) % game.players)
    for rival in range(game.players):
        if rival != me:
            lead = min(lead, mine - game.score(s, rival))
    return outcome(game, s, me), lead, mine


def outcome(game: Any, s: Any, me: int) -> float:
    """The reward, where a game that goes on counts as a draw."""
    return s.reward[me] if s.over else 1 / max(2, game.players)
