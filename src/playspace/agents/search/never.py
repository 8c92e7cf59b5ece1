"""Searches as `guided` does, but makes a move of one kind only when there is no other."""

from typing import Any

from ...engine.agent import agent
from ...engine.language.moves import Move
from .always import Always


@agent
class Never(Always):
    def likes(self, game: Any, move: Move) -> bool:
        return not Always.likes(self, game, move)
