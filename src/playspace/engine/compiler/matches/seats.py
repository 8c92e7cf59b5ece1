"""Call agents by address, so that each is compiled once for a game, whoever it sits with."""

import warnings
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from ....errors import Advice, NotCompiled
from ...agent import Agent
from ...language.fields import field
from ...language.move_sets import MoveSet
from ...loading.inventory import Inventory
from .. import modules
from ..blocks import Block, forms_of
from ..chance import SharedChance
from ..modules import Entry, Linked
from ..storage.inference import ADVICE
from ..store import digest
from . import requests
from .designs import CompiledDesign, laid_out, outside_values
from .move_sets import compiled_set
from .proxies import PlainAgent, Proxy

if TYPE_CHECKING:
    from .simulator import Simulator

ENTRANT = np.dtype([(name, "i8") for name in ("decide", "observe", "mind", "size", "game")])


class Seat(NamedTuple):
    """An agent that is ready to be called."""

    mind: Block
    game: CompiledDesign  # Its own, so that it sees nothing in anyone's scratch space.
    decide: int  # The address of `(mind, game, s, rng)`, which gives the code of a move.
    observe: int = 0  # Perhaps that of `(mind, seat, s, rng)`, which sees every position.
    memory: int = 0  # The bytes of its mind that are restored for each game, from the next record.
    follow: int = 0  # With `observe`, perhaps that of `(mind, code, s, rng)`: see `Guest.follow`.

    @property
    def entrant(self) -> tuple[int, int, int, int, int]:
        return self.decide, self.observe, self.mind.address, self.memory, self.game.address


class Strategy(Protocol):
    """A trained agent. It is always compiled, and knows its game only through a Simulator."""

    @property
    def move_work(self) -> float:
        """What a move costs, in about nanoseconds."""

    def seat(self, game: "Simulator") -> Seat: ...


def seat_for(agent: Agent, host: CompiledDesign, guess: Block, agent_rngs: SharedChance) -> Seat:
    """One that runs as Python reads its state from `guess`, and its generator from `agent_rngs`."""
    game = CompiledDesign(host.design, host)
    if agent.strategy:
        from .simulator import Simulator

        return agent.strategy.seat(Simulator(game))
    try:
        return compiled_seat(agent, game)
    except NotCompiled as refusal:
        if not agent.may_be_plain:
            raise
        advice = "so this agent runs as Python, which is slower"
        warnings.warn(f"{agent.name}: {NotCompiled(refusal.faults, advice)}", Advice, 1)
    proxy = Proxy(PlainAgent(agent, game, guess, agent_rngs))
    return _linked_seat(proxy, game.compilation.inventory, game)


def compiled_seat(agent: Agent, game: CompiledDesign) -> Seat:
    """For an agent that needs no training. It raises NotCompiled if it must run as Python."""
    return _linked_seat(*_mind(agent, game), game)


def _mind(agent: Agent, game: CompiledDesign) -> tuple[Block, Inventory]:
    """What a compiled agent knows as `self`, and then a spare of it to start each game from."""
    design, memory = game.design, agent.memory
    if others := [name for name, each in memory.items() if each.is_object]:
        way_out = "declare it with pile, array or grid"
        raise NotCompiled([f"Memory.{others[0]} compiles only as numbers; {way_out}"], ADVICE)
    members = agent.members(design)
    fields = laid_out(members, {**memory, "_tables": field(0)}, design.players)
    values = outside_values(members, fields)
    values |= {name: game.states(1) for name in members.spare_states}
    values |= {k: compiled_set(partial(_has, game, v)) for k, v in members.move_sets.items()}
    mind = Block("Mind", fields, values, count=2, holder=agent.holder, owner=1)
    return mind, agent.inventory(game.compilation.inventory, members)


def _has(game: CompiledDesign, moves: MoveSet, code: int) -> bool:
    return moves.has(game.move_of(code))


def _linked_seat(mind: Block, inventory: Inventory, game: CompiledDesign) -> Seat:
    takes = [mind.layout, game.layout, game.states(0).layout, SharedChance().layout]
    given = (
        {"decide": Entry(requests.decide, takes)},
        inventory,
        game.design.game.state,
        game.schema,
    )
    links = [(name, link.family) for name, link in mind.layout.links.items()]
    key = digest(
        game.compilation.key, inventory.key, mind.layout.family, forms_of(mind.layout.fields), links
    )
    lingers = getattr(mind.layout.holder, "_lingers", False)  # See `storage/entering.py`.
    make = partial(modules.translated, *given, ADVICE, "_tables", lingers=lingers)
    module = modules.once(f"agent {key} {lingers}", make)
    mind.kept["_module"] = linked = Linked(module, inventory)
    mind.records["_tables"] = linked.tables
    return Seat(mind, game, linked.address("decide"), memory=mind.records.itemsize)
