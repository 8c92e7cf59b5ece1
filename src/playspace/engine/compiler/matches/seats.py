"""Call agents by address, so that each is compiled once for a game, whoever it sits with."""

from typing import Any, NamedTuple, Protocol

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..jit import kernel
from ..values.addresses import address_of
from ..values.chance import SharedChance
from ..values.numbers import packed
from ..values.structs import Block
from .objects import CompiledDesign
from .simulator import Simulator

ENTRANT = np.dtype([("decide", "i8"), ("observe", "i8"), ("mind", "i8"), ("size", "i8")])


class Seat(NamedTuple):
    """An agent that is ready to be called. Its kernels take the address of its mind first."""

    mind: Block
    decide: int  # A kernel of `(mind, game, s, rng)`, which gives the code of a move.
    observe: int = 0  # Perhaps one of `(mind, seat, s, rng)`, which sees every position.
    memory: int = 0  # The bytes of its mind that are restored for each game.

    @property
    def entrant(self) -> tuple[int, int, int, int]:
        return self.decide, self.observe, self.mind.address, self.memory


class Strategy(Protocol):
    """A trained agent. It is always compiled, and knows its game only through a Simulator."""

    @property
    def move_work(self) -> float:
        """What a move costs, in about nanoseconds."""

    def seat(self, game: Simulator) -> Seat: ...


@kernel
def decide(mind: Any, game: Any, s: Any, rng: Any) -> int:
    return packed(game._offered, mind.choose(game, s, game._offered, rng))


def seat_of(mind: Block, game: CompiledDesign) -> Seat:
    """Compile an agent's `choose` for a game."""
    address = address_of(decide, mind, game, game.states(0), SharedChance())
    return Seat(mind, address, memory=mind.records.itemsize)


def strategy_seat(mind: Block, game: Simulator, choose: Any, observe: Any = None) -> Seat:
    """Compile a strategy's kernels. They get the game's address, and have no use for it."""
    taken = mind, int, game.positions(0), SharedChance()
    return Seat(mind, address_of(choose, *taken), address_of(observe, *taken) if observe else 0)


@intrinsic
def forget(typer: Any, mind: Any, size: Any) -> Any:
    """Restore the mind at an address from the spare that follows it."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        first = builder.inttoptr(args[0], cgutils.voidptr_t)
        cgutils.raw_memcpy(builder, first, builder.gep(first, [args[1]]), args[1], 1)

    return types.none(types.int64, types.int64), emit
