"""The search, with rollouts that mostly follow the game's `bot`."""

from typing import Any

from ...engine.agent import agent
from ...engine.language.chance import Chance
from ...engine.language.moves import Move
from .mcts import Mcts

STRAY = 8  # One move in so many is random, so that a rule of thumb cannot loop for ever.


@agent
class Guided(Mcts):
    def rollout_move(self, game: Any, s: Any, rng: Chance) -> Move:
        return game._habit(s, rng) if rng.below(STRAY) else game.random_move(s, rng)
