"""A game behind addresses, so that learners and solvers are compiled once for all games.

Through a Simulator a move is its code, and a state is a *position*: only the fields that every
state has can be named, and the others are read as bytes.
"""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np

from ....errors import InputError
from ....limits import MOST_OPTIONS
from ...language.chance import Chance
from ...language.fields import Field, declared, field
from ...language.state import BaseState
from ...loading.blame import blaming
from ...play import turns
from ...play.watchdog import PATIENCE, watching
from ..blocks import Block
from ..chance import SharedChance
from ..jit import hot
from ..modules import Entry
from ..storage.card_attributes import Cards
from ..storage.columns import Column, columns_of
from ..storage.summaries import Summary, atoms_in
from ..translation.runtime import RulesFailed
from ..translation.sources import Written
from ..values.addresses import address, call_at, float_from_bits, struct_at
from ..values.structs import METHODS, Struct
from . import requests
from .designs import CompiledDesign

POSITION = Struct("Position", {"_players": field(1), **declared(BaseState)})
CODES = Field("int64", 0, (MOST_OPTIONS,), grows=True, outside=True, checked=False)
SLOTS = Field("int32", 0, (2 * MOST_OPTIONS,), outside=True, checked=False)
NOTHING, BEGIN, LEGAL, STEP, REDEAL, SCORE, ROLLOUT, BOT = range(8)  # What the rules were asked.
NEEDS_COMPILING = "agents that learn or solve need rules that compile"
RETRIES = 20  # Of a request that failed, as Python, since a solver's draws are not the seed's.


class Simulator(Block):
    """It uses the scratch space of `game`, so each thread needs its own.

    Games start from one of `openings`, as a puzzle's do, or else from a blank state.
    """

    def __init__(self, game: CompiledDesign, openings: Sequence[BaseState] = ()) -> None:
        self.game, self.design = game, game.design
        self.state = s = game.states(0).layout
        self.record, rng = s.record, SharedChance().layout
        numbers = self.compiled(
            "requests",
            NEEDS_COMPILING,
            copy_at=(requests.copy_state, s),
            begin_at=(requests.begin_game, rng),
            legal_at=(requests.list_legal,),
            step_at=(requests.make_move, None, rng),
            redeal_at=(requests.deal_again, None, rng),
            score_at=(requests.score_of, None),
        )
        numbers |= {"rules": game.address, "size": self.record.itemsize}
        numbers |= {"players": self.design.players, "move_limit": self.design.move_limit}
        numbers |= {"opening_count": max(1, len(openings))}
        numbers |= dict.fromkeys(["rollout_at", "bot_at", "summary_at", "attributes"], 0)
        numbers |= dict.fromkeys(["request", "subject", "argument", "seed"], 0)
        fields = {name: field(number) for name, number in numbers.items()}
        fields |= {"moves": CODES, "offered": CODES, "slots": SLOTS}
        values: dict[str, Any] = {"moves": game.kept["_moves"], "offered": game.kept["_options"]}
        values["slots"] = np.zeros(SLOTS.shape, np.int32)
        values["openings"] = self.positions(numbers["opening_count"], openings)
        values["summary"] = Block(
            "Summary", {"words": Field("int64", 0, (self.summary_size // 8,))}
        )
        values["summary"]._numba_type_ = POSITION
        super().__init__("Simulator", fields, values | {"before": self.positions(1)})

    @cached_property
    def cards(self) -> Cards:
        return Cards(self.game.compilation.inventory)

    @cached_property
    def _stored_atoms(self) -> set[int]:
        return {each for shape in self.game.schema.objects.values() for each in atoms_in(shape)}

    @cached_property
    def _summary(self) -> Summary:
        game, atoms = self.design.game, self.game.compilation.inventory.atoms
        printed = {each for each in self._stored_atoms if self.cards.printed_on(atoms[each])}
        return Summary(
            self.game.schema, game.state, game.places, printed, self.state.offset("_notes")
        )

    @property
    def summary_size(self) -> int:
        return self._summary.size(self.design.players)

    @cached_property
    def columns(self) -> list[Column]:
        """Those of a summary."""
        declared = {
            k: v for k, v in self.design.game.state.items() if k not in self.game.schema.objects
        }
        return columns_of(declared, self.record) + self._summary.columns()

    def allow_summaries(self) -> bool:
        """Compile `summarised`. A state of nothing but declared fields is its own summary."""
        if self.game.schema.objects and not self.records["summary_at"][0]:
            request = Written("summary", self._summary.write), None, None
            self.kept["_attributes"] = table = self.cards.table(self._stored_atoms)
            self.records["attributes"] = table.ctypes.data
            self.records["summary_at"] = self.compiled("summary", NEEDS_COMPILING, at=request)["at"]
        return bool(self.game.schema.objects)

    def compiled(self, module: str, advice: str, **wanted: Sequence[Any]) -> dict[str, int]:
        """The addresses of requests: each a function, and what it takes after game and state."""
        first = [self.game.layout, self.state]
        entries = {name: Entry(each[0], [*first, *each[1:]]) for name, each in wanted.items()}
        with blaming():
            linked = self.game.module(module, entries, advice)
        return {name: linked.address(name) for name in entries}

    def positions(self, count: int, given: Sequence[BaseState] = ()) -> Block:
        """States in a row, which kernels reach with `game.nth`."""
        states = self.game.states(count, given)
        states._numba_type_ = POSITION
        return states

    def allow_rollouts(self) -> None:
        """Compile `rollout_step`, which most agents never need."""
        request = requests.move_at_random, SharedChance().layout
        self.records["rollout_at"] = self.compiled("rollouts", NEEDS_COMPILING, at=request)["at"]

    def allow_bot(self) -> None:
        advice = "so it cannot guide a search"
        self.records["bot_at"] = self.compiled("bot", advice, at=(requests.ask_bot,))["at"]

    @property
    def pulse(self) -> int:
        return self.game.pulse()

    def blame(self) -> None:
        """Compiled code knows no lines, so Python repeats the last request to find the author's."""
        last, rules = self.records[0], self.design.plain()
        if last["request"] == NOTHING:
            return
        stored = ctypes.string_at(int(last["subject"]), self.record.itemsize)
        for retry in range(RETRIES if last["request"] in (BEGIN, STEP) else 1):
            s, rng = self.game.decode(np.frombuffer(stored, self.record)[0]), Chance(0)
            rng.splitmix += int(last["seed"]) + retry
            with blaming(), watching(lambda: rules._pulse, PATIENCE / 10, compiled=False):
                self._repeat(int(last["request"]), rules, s, int(last["argument"]), rng)

    def _repeat(self, request: int, rules: Any, s: BaseState, argument: int, rng: Chance) -> None:
        rules._pulse += 1
        if request == BEGIN:
            turns.begin(rules, s, rng)
        elif request == LEGAL:
            turns.check_mover(rules, s)
            turns.check_options(len(rules._offer(s)))
        elif request == STEP:
            turns.step(rules, s, self.game.move_of(argument), rng)
        elif request == REDEAL:
            rules.redeal(s, argument, rng)
        elif request == SCORE:
            rules.score(s, argument)
        elif request == BOT:
            rules.bot(s)
        else:
            while turns.running(rules, s):
                turns.step(rules, s, rules.random_move(s, rng), rng)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """A context for calling kernels, in which a fault in the rules is an InputError."""
        self.records["request"] = NOTHING
        try:
            with watching(lambda: self.pulse, PATIENCE, compiled=True):
                try:
                    yield
                except RulesFailed:
                    raise self.game.failure() from None
        except (InputError, MemoryError):
            raise
        except Exception as error:
            self.blame()
            raise InputError(str(error)) from error


class _Methods:
    def nth(game: Any, positions: Any, index: int) -> Any:
        return struct_at(positions, address(positions) + index * game.size)

    def running(game: Any, s: Any) -> bool:
        return not s.over and s.turn < game.move_limit

    def copy(game: Any, target: Any, source: Any) -> None:
        call_at(game.copy_at, (game.rules, target, source))

    def begin(game: Any, s: Any, rng: Any) -> None:
        count = game.opening_count
        opening = game.nth(game.openings, rng.below(count) if count > 1 else 0)
        game.copy(s, opening)
        game.note(BEGIN, opening, 0, int(rng.splitmix))
        call_at(game.begin_at, (game.rules, s, rng))

    def listed(game: Any, s: Any) -> Any:
        """The list lasts only until the rules are next asked for one, or for a rollout's move."""
        game.note(LEGAL, s, 0, 0)
        call_at(game.legal_at, (game.rules, s))
        return game.moves

    def legal(game: Any, s: Any) -> Any:
        """Each move once, though rules may list one for every copy of a card."""
        game.listed(s)
        return game.without_repeats()

    def options(game: Any) -> Any:
        """As `legal`, for the moves that an agent has been offered."""
        game.moves.clear()
        game.moves.extend(game.offered)
        return game.without_repeats()

    def without_repeats(game: Any) -> Any:
        """`slots` is a hash table, which holds one more than the place of each move kept."""
        moves, size, kept = game.moves, 4, 0
        while size < 2 * len(moves):
            size *= 2
        for slot in range(size):
            game.slots[slot] = 0
        for move in moves:
            slot = (move * 0x2545F4914F6CDD1D >> 40) & (size - 1)
            while game.slots[slot] and moves[game.slots[slot] - 1] != move:
                slot = (slot + 1) & (size - 1)
            if not game.slots[slot]:
                moves[kept] = move
                kept = game.slots[slot] = kept + 1
        while len(moves) > kept:
            moves.pop()
        return moves

    def step(game: Any, s: Any, move: int, rng: Any) -> None:
        game.copy(game.before, s)
        game.note(STEP, game.before, move, int(rng.splitmix))
        call_at(game.step_at, (game.rules, s, move, rng))

    def successor(game: Any, after: Any, s: Any, move: int, rng: Any) -> None:
        """Make a move in a copy."""
        game.copy(after, s)
        game.note(STEP, s, move, int(rng.splitmix))
        call_at(game.step_at, (game.rules, after, move, rng))

    def imagine(game: Any, guess: Any, s: Any, me: int, rng: Any) -> None:
        """Fill `guess` with a state that `me` cannot tell from `s`, less this round's choices."""
        game.copy(guess, s)
        guess._chosen.clear()
        game.note(REDEAL, s, me, int(rng.splitmix))
        call_at(game.redeal_at, (game.rules, guess, me, rng))

    def score(game: Any, s: Any, seat: int) -> float:
        game.note(SCORE, s, seat, 0)
        return float_from_bits(call_at(game.score_at, (game.rules, s, seat)), 64)

    def summarised(game: Any, s: Any) -> Any:
        """It lasts until the next is asked for."""
        if not game.summary_at:
            return s
        call_at(game.summary_at, (game.rules, s, address(game.summary), game.attributes))
        return game.summary

    def bot(game: Any, s: Any) -> int:
        game.note(BOT, s, 0, 0)
        return call_at(game.bot_at, (game.rules, s))

    def begin_rollout(game: Any, s: Any, rng: Any) -> None:
        game.copy(game.before, s)
        game.note(ROLLOUT, game.before, 0, int(rng.splitmix))

    def rollout_step(game: Any, s: Any, rng: Any) -> int:
        """Make a move, and give its code."""
        return call_at(game.rollout_at, (game.rules, s, rng))

    def note(game: Any, request: int, s: Any, argument: int, seed: int) -> None:
        game.request, game.subject, game.argument, game.seed = request, address(s), argument, seed


METHODS["Simulator"] = {name: hot(f) for name, f in vars(_Methods).items() if name[0] != "_"}
