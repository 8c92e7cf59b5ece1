"""Seat a strategy, which is always compiled, at a table that runs as Python."""

from collections.abc import Sequence
from typing import Any

from ...design import Design
from ...language.chance import Chance
from ...language.moves import Move, pack, unpack
from ...language.state import BaseState
from ..jit import kernel
from ..values.addresses import call_at
from ..values.chance import SharedChance
from .objects import CompiledDesign
from .seats import Strategy
from .simulator import Simulator


@kernel
def _call(where: int, mind: int, number: int, s: Any, rng: Any) -> int:
    return call_at(where, (mind, number, s, rng))


class Guest:
    def __init__(self, strategy: Strategy, design: Design) -> None:
        self.game = Simulator(CompiledDesign(design))
        self.seat, self.rng = strategy.seat(self.game), SharedChance()

    def choose(self, rules: Any, s: BaseState, moves: Sequence[Move], rng: Chance) -> Move:
        self.game.kept["offered"][: len(moves) + 1] = [len(moves), *map(pack, moves)]
        return unpack(self._ask(self.seat.decide, 0, s, rng), self.game.game.program.parts)

    def observe(self, seat: int, s: BaseState, rng: Chance) -> None:
        if self.seat.observe:
            self._ask(self.seat.observe, seat, s, rng)

    def _ask(self, where: int, number: int, s: BaseState, rng: Chance) -> int:
        self.rng.splitmix, position = rng.splitmix, self.game.positions(1, [s])
        with self.game.blamed():
            answer = _call(where, self.seat.mind.address, number, position, self.rng)
        rng.splitmix = self.rng.splitmix
        return answer
