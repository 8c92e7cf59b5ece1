"""Plays at random, but makes a move of one kind only when there is no other."""

from typing import Any

from ..engine.agent import agent
from ..engine.move_sets import MoveSet
from .favour import Favour


@agent
class Shun(Favour):
    def prepare(self, game: Any) -> dict[str, Any]:
        return {"liked": MoveSet(lambda move: not self.is_named(game, move))}
