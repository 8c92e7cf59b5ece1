"""Plays at random, but makes a move of one kind only when there is no other."""

from typing import Any

from ...engine.agent import agent
from ...engine.language.moves import Move
from .favour import Favour


@agent
class Shun(Favour):
    def likes(self, game: Any, move: Move) -> bool:
        return not Favour.likes(self, game, move)
