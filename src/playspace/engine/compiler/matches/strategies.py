"""Seat trained agents, which are kernels: at a compiled table, or at one that runs as Python."""

from collections.abc import Sequence
from typing import Any

from ...design import Design
from ...language.chance import Chance
from ...language.moves import Move
from ...language.state import BaseState
from ..blocks import Block
from ..chance import SharedChance
from ..jit import kernel
from ..values.addresses import address_of, call_at
from .designs import CompiledDesign
from .seats import Seat, Strategy
from .simulator import Simulator


def strategy_seat(mind: Block, game: Simulator, choose: Any, observe: Any = None) -> Seat:
    """Compile a strategy's kernels. They get the game's address, and have no use for it."""
    taken = mind, int, game.positions(0), SharedChance()
    shown = address_of(observe, *taken) if observe else 0
    return Seat(mind, game.game, address_of(choose, *taken), shown)


@kernel
def _call(where: int, mind: int, number: int, s: Any, rng: Any) -> int:
    return call_at(where, (mind, number, s, rng))


class Guest:
    """A strategy among rules that run as Python."""

    def __init__(self, strategy: Strategy, design: Design) -> None:
        self.game = Simulator(CompiledDesign(design))
        self.seat, self.rng = strategy.seat(self.game), SharedChance()

    def choose(self, rules: Any, s: BaseState, moves: Sequence[Move], rng: Chance) -> Move:
        codes = [*map(self.game.game.code_of, moves)]
        self.game.kept["offered"][: len(moves) + 1] = [len(moves), *codes]
        return moves[codes.index(self._ask(self.seat.decide, 0, s, rng))]

    def observe(self, seat: int, s: BaseState, rng: Chance) -> None:
        if self.seat.observe:
            self._ask(self.seat.observe, seat, s, rng)

    def _ask(self, where: int, number: int, s: BaseState, rng: Chance) -> int:
        self.rng.splitmix, position = rng.splitmix, self.game.positions(1, [s])
        with self.game.blamed():
            answer = _call(where, self.seat.mind.address, number, position, self.rng)
        rng.splitmix = self.rng.splitmix
        return answer
