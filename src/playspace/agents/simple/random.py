"""Chooses any legal move, each as likely as the others."""

from collections.abc import Sequence
from typing import Any

from ...engine.agent import agent
from ...engine.chance import Chance
from ...engine.moves import Move


@agent
class Random:
    def choose(self, game: Any, s: Any, moves: Sequence[Move], rng: Chance) -> Move:
        return rng.choice(moves)
