"""List the legal moves of given positions in compiled code."""

from typing import Any

from ...design import Design
from ...language.state import BaseState
from ..jit import kernel
from ..refusals import compiling
from ..values.structs import nth
from .objects import CompiledDesign


@kernel
def list_moves(game: Any, states: Any, row: int) -> int:
    return len(game._offer(nth(states, row)))


class Lister:
    def __init__(self, design: Design) -> None:
        self.game = CompiledDesign(design)

    def count(self, position: BaseState) -> int:
        with compiling():
            return list_moves(self.game, self.game.states(1, [position]), 0)
