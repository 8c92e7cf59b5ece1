"""Follows the rule of thumb that a game gives as its method `bot(self, s)`."""

from collections.abc import Sequence
from typing import Any

from ...engine.agent import agent
from ...engine.language.chance import Chance
from ...engine.language.moves import Move


@agent
class Bot:
    def choose(self, game: Any, s: Any, moves: Sequence[Move], rng: Chance) -> Move:
        return game.bot(s)
