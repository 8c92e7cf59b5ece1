"""Lay out a design, its states and its agents in memory, as kernels take them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np

from ....limits import MOST_OPTIONS
from ...agent import Agent
from ...design import Design
from ...language.fields import MOVE, SEATS, Field, field, move_pile
from ...language.members import Members
from ...language.moves import Move, unpack
from ...language.state import BaseState
from ...loading.blame import blaming
from ..cache import SALT
from ..fingerprint import fingerprint
from ..program import program
from ..values.move_sets import compiled_set
from ..values.structs import Block


def design_key(design: Design) -> str:
    """It covers the engine, the rules and all the numbers that they read."""
    with blaming():
        code = CompiledDesign(design).program.family
    return fingerprint(SALT, code, repr(design.game.state), sorted(design.members.tables.items()))


class CompiledDesign(Block):
    """What compiled rules know as `self`. It owns its scratch space."""

    def __init__(self, design: Design) -> None:
        self.design, self.lists = design, _lists(design.game.state)
        self.program = program(design.game.rules, self.lists)
        parts = self.program.parts
        self.state = design.game.state | {"_chosen": move_pile(SEATS, parts)}

        options = replace(move_pile(MOST_OPTIONS, parts), outside=True)
        pooled = sum(prod(member.shape) for member in self.state.values() if member.pool)
        pool = Field("int64", 0, (pooled,), grows=True, outside=True)
        # The match loop lists moves in `_options`, which agents see as `_offered`.
        buffers = {"_moves": options, "_spare": options, "_options": options, "_pool": pool}
        fields, values = _laid_out(design.members, buffers | {"_pulse": field(0)}, design.players)
        fields["_offered"], values["_offered"] = replace(options, frozen=True), values["_options"]
        super().__init__(self.program.family, fields, values)

    def states(self, count: int, openings: Sequence[BaseState] = ()) -> Block:
        """States as they are before `start`, but that the first are copies of `openings`."""
        block = Block("State", {"_players": field(self.design.players), **self.state}, count=count)
        for name, member in self.state.items():
            column, blank = block.records[name], getattr(self.design.blank(), name)
            for row, s in enumerate(openings):
                if (value := getattr(s, name)) != blank:
                    member.store(value, column[row, ...])
        return block

    def decode(self, record: np.void) -> BaseState:
        """A compiled state as Python numbers and lists."""
        s = BaseState()
        for name, member in self.state.items():
            setattr(s, name, member.plain(record[name], self.design.players))
        return s

    def options(self) -> tuple[Move, ...]:
        """The moves that the match loop is offering."""
        codes = self.kept["_options"]
        return tuple(unpack(code, self.program.parts) for code in codes[1 : 1 + codes[0]].tolist())

    def mind(self, agent: Agent) -> Block:
        """What a compiled agent knows as `self`, and then a spare of it to start each game from."""
        members, memory = agent.members(self.design), agent.memory
        if clash := [
            k for k in memory if k in self.state and bool(memory[k].shape) != (k in self.lists)
        ]:
            raise TypeError(f"{agent.name}: Memory and State both have {clash[0]}; rename one")
        fields, values = _laid_out(members, memory, self.design.players)
        kind = f"{MOVE}{self.program.parts}"
        fields |= {k: replace(v, kind=kind) for k, v in fields.items() if v.kind.startswith(MOVE)}
        values |= {name: self.states(1) for name in members.spare_states}
        values |= {k: compiled_set(v, self.program.parts) for k, v in members.move_sets.items()}
        family = program(agent.holder, self.lists | _lists(memory)).family
        return Block(family, fields, values, count=2)


def _lists(fields: Mapping[str, Field]) -> frozenset[str]:
    return frozenset(name for name, member in fields.items() if member.shape)


def _laid_out(
    members: Members, extras: Mapping[str, Field], players: int
) -> tuple[dict[str, Field], dict[str, Any]]:
    fields = {"_players": field(players), **members.fields, **extras}
    values: dict[str, Any] = dict(members.tables)
    for name, member in fields.items():
        if member.outside and not member.frozen:
            values[name] = member.blank()
            if member.seated:
                fields[name] = replace(member, shape=(players, *member.shape[1:]))
    return fields, values
