"""Seat trained agents, which are kernels, and any compiled agent among rules that run as Python."""

import ctypes
from collections.abc import Sequence
from typing import Any

from ...agent import Agent
from ...design import Design
from ...language.chance import Chance
from ...language.moves import Move
from ...language.state import BaseState
from ..blocks import Block
from ..chance import SharedChance
from ..jit import kernel
from ..values.addresses import address_of, call_at
from .designs import CompiledDesign
from .seats import Seat, compiled_seat
from .simulator import Simulator


def strategy_seat(
    mind: Block, game: Simulator, choose: Any, observe: Any = None, follow: Any = None
) -> Seat:
    """Compile a strategy's kernels. They get the game's address, and have no use for it."""
    taken = mind, int, game.positions(0), SharedChance()
    decide, shown, told = (address_of(f, *taken) if f else 0 for f in (choose, observe, follow))
    return Seat(mind, game.game, decide, shown, follow=told)


@kernel
def _call(where: int, mind: int, number: int, s: Any, rng: Any) -> int:
    return call_at(where, (mind, number, s, rng))


class Guest:
    """A compiled agent among rules that run as Python."""

    def __init__(self, agent: Agent, design: Design) -> None:
        self.game, self.rng = Simulator(CompiledDesign(design)), SharedChance()
        if agent.strategy:
            self.seat = agent.strategy.seat(self.game)
        else:
            self.seat = compiled_seat(agent, CompiledDesign(design, self.game.game))

    @property
    def memory(self) -> bytes:
        """All that its Memory holds."""
        return ctypes.string_at(self.seat.mind.address, self.seat.memory)

    @memory.setter
    def memory(self, stored: bytes) -> None:
        ctypes.memmove(self.seat.mind.address, stored, self.seat.memory)

    def choose(self, rules: Any, s: BaseState, moves: Sequence[Move], rng: Chance) -> Move:
        codes = [*map(self.game.game.code_of, moves)]
        self.game.kept["offered"][: len(moves) + 1] = [len(moves), *codes]
        return moves[codes.index(self._ask(self.seat.decide, self.seat.game.address, s, rng))]

    def observe(self, seat: int, s: BaseState, rng: Chance) -> None:
        if self.seat.observe:
            self._ask(self.seat.observe, seat, s, rng)

    def follow(self, s: BaseState, move: Move, rng: Chance) -> None:
        """Tell it which of several moves was made for its seat, where it was not asked."""
        if self.seat.follow:
            self._ask(self.seat.follow, self.game.game.code_of(move), s, rng)

    def _ask(self, where: int, number: int, s: BaseState, rng: Chance) -> int:
        self.rng.splitmix, position = rng.splitmix, self.game.positions(1, [s])
        with self.game.blamed():
            answer = _call(where, self.seat.mind.address, number, position, self.rng)
        rng.splitmix = self.rng.splitmix
        return answer
