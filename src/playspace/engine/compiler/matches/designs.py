"""Lay out a design and its states in memory, and compile what is asked of its rules."""

import ctypes
import pickle
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from ....errors import NotCompiled, Outgrown
from ....limits import LARGEST_ARENA, LARGEST_FIELD, MOST_OPTIONS
from ...design import Design
from ...language import fields as declarations
from ...language.fields import Field, move_pile
from ...language.members import Members
from ...language.moves import Move
from ...language.state import BaseState
from ...language.zeros import lazy_zeros
from ...loading.blame import blaming
from ...loading.inventory import Inventory
from ...play.watchdog import Stall
from .. import modules
from ..blocks import Block, Layout, forms_of, record_of
from ..chance import SharedChance
from ..modules import Entry, Linked
from ..storage.inference import ADVICE, infer
from ..storage.openings import parsed_examples
from ..storage.packing import CHUNK, Misfit, Packer, Words
from ..storage.schema import FIRST_ROOM, Schema
from ..store import SALT, digest
from ..translation.cells import Refusal
from ..translation.code import WORD_BYTES
from ..translation.program import Program
from ..translation.runtime import RUNTIME
from . import requests

FIRST_ARENA = 1 << 24  # Bytes. Only those that are used take memory.
GROWTH = 4
MODULES = "match", "requests", "rollouts", "bot", "summary", "listing"  # Each has its constants.
OPTIONS = replace(move_pile(MOST_OPTIONS), outside=True)


@dataclass
class Compilation:
    """What all of one design's records share."""

    key: str  # It covers all that machine code depends on, and so not the design's numbers.
    schema: Schema
    inventory: Inventory
    room: int = FIRST_ROOM
    arena: int = FIRST_ARENA
    linked: dict[str, Linked] = field(default_factory=dict)


def compilation_of(design: Design) -> Compilation:
    if not design.compilation:
        with blaming(design.game.name):
            forms = forms_of(design.game.state), forms_of(design.members.fields)
            parsed, has_names = parsed_examples(design), hasattr(design.game.authored, "name")
            key = digest(design.inventory.key, forms, has_names, sorted(parsed))
            make = partial(infer, design, partial(_add_hooks, design), [*parsed.values()])
            schema = modules.once(f"schema {key}", make)
        inventory = design.inventory.copy()
        inventory.add_all(schema.words)
        design.compilation = Compilation(digest(key, schema), schema, inventory)
    return design.compilation


def _add_hooks(design: Design, program: Program, schema: Schema) -> None:
    fields = _design_fields(design)
    game = Layout("Design", fields, {}, design.game.rules, 0)
    s = Layout("State", schema.fields(design.game.state, 1, 0), {}, type(design.blank_state))
    rng = SharedChance().layout
    for function, *takes in (
        (requests.begin_game, rng),
        (requests.list_legal,),
        (requests.make_move, None, rng),
        (requests.deal_again, None, rng),
        (requests.score_of, None),
        (requests.is_reaction, None),
        (requests.move_at_random, rng),
    ):
        modules.add_entry(program, Entry(function, [game, s, *takes]))


def design_key(design: Design) -> str:
    """It covers the engine, the rules and all the numbers that they read."""
    from ..fingerprint import fingerprint

    inventory, fills = (
        design.inventory,
        [x.fill for x in design.game.state.values() if not x.is_object],
    )
    numbers = [inventory.contents(), fills, sorted(design.members.tables.items())]
    return fingerprint(SALT, compilation_of(design).key, repr(design.game.places), numbers)


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except Misfit as misfit:
        remedy = "if parse does, let the field's first value hold one too"
        raise Misfit(f"State.{name}: {misfit}; {remedy}") from None


def laid_out(members: Members, extras: Mapping[str, Field], players: int) -> dict[str, Field]:
    fields = {"_players": declarations.field(players), **members.fields, **extras}
    seated = {k: v for k, v in fields.items() if v.outside and v.seated}
    return fields | {k: replace(v, shape=(players, *v.shape[1:])) for k, v in seated.items()}


def outside_values(members: Members, fields: Mapping[str, Field]) -> dict[str, Any]:
    """Its tables, and new scratch space."""
    return {k: v.blank() for k, v in fields.items() if v.outside and not v.frozen} | members.tables


class CompiledDesign(Block):
    """What compiled rules know as `self`. It has scratch space and an arena of its own.

    Each agent has one too, whose `host` is that of the table at which it sits.
    """

    def __init__(self, design: Design, host: "CompiledDesign | None" = None) -> None:
        self.design, self.compilation = design, compilation_of(design)
        self.schema, self.packer = self.compilation.schema, Packer(self.compilation.inventory)
        self.room: int = host.room if host else self.compilation.room
        self.state = self.schema.fields(design.game.state, design.players, self.room)
        self.arena = lazy_zeros((self.compilation.arena,), np.uint8)
        fields = _design_fields(design)
        values = outside_values(design.members, fields)
        values["_offered"] = values["_options"] = (host.kept if host else values)["_options"]
        start, end = self.arena.ctypes.data, self.arena[-CHUNK * WORD_BYTES :].ctypes.data
        values |= {"_top": start, "_start": start, "_end": end}
        super().__init__("Design", fields, values, holder=design.game.rules, owner=0)
        # The records of all at its table. To list the objects would keep their arenas in a cycle.
        self.at_table: list[np.void] = host.at_table if host else []
        self.at_table.append(self.records[0])

    def pulse(self) -> int:
        """The moves that have been made at its table, or only tried."""
        return sum(int(record["_pulse"]) for record in self.at_table)

    @property
    def first_size(self) -> int:
        """The bytes of a state before any field has grown."""
        return record_of(
            self.schema.fields(self.design.game.state, self.design.players, FIRST_ROOM), ()
        ).itemsize

    def require_headroom(self, states: Block) -> None:
        """Grow now, and not in the middle of long work, if these states come near their room."""
        lengths = (
            states.records[name][..., 0] for name in self.schema.boxed(self.design.game.state)
        )
        if any(GROWTH * each.max(initial=0) > self.room for each in lengths):
            raise self._outgrown("room")

    def module(self, name: str, entries: Mapping[str, Entry], advice: str = ADVICE) -> Linked:
        """One of MODULES."""
        shared = self.compilation
        if name not in shared.linked:
            given = entries, shared.inventory, self.design.game.state, self.schema, advice
            make = partial(modules.translated, *given, f"_tables_{name}", name)
            shared.linked[name] = Linked(
                modules.once(f"{name} {shared.key}", make), shared.inventory
            )
        self.records[f"_tables_{name}"] = shared.linked[name].tables
        return shared.linked[name]

    def call(self, address: int, *arguments: Block | int) -> int:
        if (result := modules.call(address, *arguments)) is None:
            raise self.failure()
        return result

    def failure(self) -> BaseException:
        """The exception for what has just failed at its table."""
        found: BaseException = RuntimeError("compiled code failed")
        for record in self.at_table:
            if record["_failure"]:
                found = self._error(record)
            elif record["_raised"]:
                found = _kernels_exception(int(record["_raised"]))
            record["_failure"] = record["_place"] = record["_raised"] = 0
        return found

    def _error(self, record: np.void) -> BaseException:
        linked = Linked.by_tables[int(record["_failed_in"])]
        site = linked.site(int(record["_failure"]))
        place = linked.place(site) or (
            record["_place"] and linked.place(linked.site(int(record["_place"])))
        )
        message = ": ".join(filter(None, [place or "", site.message or site.error.__name__]))
        if site.error is Outgrown:
            return self._outgrown(site.message)
        if site.error is Refusal:
            return NotCompiled([message], ADVICE)
        return Stall() if site.error is Stall else site.error(message)

    def _outgrown(self, what: str) -> BaseException:
        shared = self.compilation
        if what == "room":
            shared.room = max(shared.room, GROWTH * (self.room + 1) - 1)
        else:
            shared.arena = max(shared.arena, GROWTH * len(self.arena))
        if shared.room > LARGEST_FIELD:
            return MemoryError(f"a field of State grows past the limit of {LARGEST_FIELD:,} items")
        if shared.arena > LARGEST_ARENA:
            return MemoryError(f"one move makes lists past the limit of {LARGEST_ARENA >> 20} MB")
        return Outgrown(what)

    def states(self, count: int, openings: Sequence[BaseState] = ()) -> Block:
        """Copies of `openings`, and room for more. One by itself is as it is before `start`."""
        blank = self.design.blank_state
        block = Block("State", self.state, count=count, holder=type(blank))
        given = openings or ([blank] if count == 1 else [])
        for name, member in self.design.game.state.items():
            stored, first = block.records[name], getattr(blank, name)
            for row, s in enumerate(given):
                value = getattr(s, name)
                if name in self.schema.objects:
                    with _naming(name):
                        self._store_object(name, value, stored[row, ...])
                elif value != first:
                    value = [*map(self.code_of, value)] if name == "_chosen" else value
                    member.store(value, stored[row, ...])
        return block

    def _store_object(self, name: str, value: Any, stored: np.ndarray) -> None:
        seats = zip(value, stored, strict=True) if self.state[name].seated else [(value, stored)]
        for item, row in seats:
            self.packer.write(out := Words(), item, self.schema.objects[name])
            if not row.ndim:
                row[...] = out.words[0]
            elif len(out.words) + CHUNK < len(row):
                row[: len(out.words) + 1] = [len(out.words), *out.words]
            else:
                raise self._outgrown("room")

    def decode(self, record: np.void) -> BaseState:
        """A compiled state as Python has it."""
        s = type(self.design.blank_state)()
        for name in self.design.game.state:
            member = self.state[name]
            value = member.plain(record[name], self.design.players)
            if name in self.schema.objects:
                rows = value if member.seated else [value if member.grows else [value]]
                items = [self.packer.read(Words(row), self.schema.objects[name]) for row in rows]
                value = items if member.seated else items[0]
            setattr(s, name, [*map(self.move_of, value)] if name == "_chosen" else value)
        return s

    def move_of(self, code: int) -> Move:
        return self.schema.moves.unpack(code, self.compilation.inventory)

    def code_of(self, move: Move) -> int:
        return self.schema.moves.pack(move, self.compilation.inventory)

    def options(self) -> tuple[Move, ...]:
        """The moves that the match loop is offering."""
        codes = self.kept["_options"]
        return tuple(map(self.move_of, codes[1 : 1 + codes[0]].tolist()))


def _design_fields(design: Design) -> dict[str, Field]:
    """The match loop lists moves in `_options`, which agents see as `_offered`."""
    own = {"_moves": OPTIONS, "_options": OPTIONS, "_offered": replace(OPTIONS, frozen=True)}
    own |= dict.fromkeys(
        ["_pulse", *(f"_tables_{name}" for name in MODULES)], declarations.field(0)
    )
    return RUNTIME | laid_out(design.members, own, design.players)


def _kernels_exception(address: int) -> BaseException:
    """numba describes one by the address and the size of its pickle."""
    start, size = ctypes.c_void_p.from_address(address), ctypes.c_int32.from_address(address + 8)
    holder, arguments, _ = pickle.loads(ctypes.string_at(start.value or 0, size.value))
    return holder(*arguments or ())
