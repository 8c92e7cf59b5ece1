"""Chooses any legal move, each as likely as the others."""

from collections.abc import Sequence
from typing import Any

from ...engine.agent import agent
from ...engine.language.chance import Chance
from ...engine.language.moves import Move


@agent
class Random:
    def choose(self, game: Any, s: Any, moves: Sequence[Move], rng: Chance) -> Move:
        return rng.choice(moves)
