"""Play single games as Python, and look closely at every position."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from typing import Any

from ...errors import unknown
from ..design import Design
from ..language.chance import Chance
from ..language.moves import Action, Move, action, move_key
from ..language.state import BaseState, copy_of
from ..loading.blame import explain
from ..play import turns
from ..play.interpreter import Decision
from ..play.match import Match
from ..play.modes import differences
from ..play.watchdog import watching
from .faults import Fault, fault_of
from .line_meter import LineMeter
from .redeals import RedealCheck

# Tests that copy the state are thinned out in a game that drags on, where a log may be growing.
EVERY_MOVE_UNTIL, LATE_STRIDE = 1000, 37
Onlooker = Callable[[Decision | None, BaseState], None]  # Told of the opening, and of each move.


class Inspector:
    def __init__(self, design: Design) -> None:
        self.design, self.redeals = design, RedealCheck(design)
        self.onlooker: Onlooker | None = None
        self.kinds: Counter[str] = Counter()  # Of moves that were on offer beside another kind.
        self.offered: dict[Hashable, Action] = {}  # Every move that has been legal, by its key.
        self.movers: set[int] = set()
        self.outs_that: set[str] = set()  # What players who are out have done: "moves", "wins".
        self.rng, self.meter = Chance(0), LineMeter()

    def inspect(self, match: Match, number: int, patience: float) -> tuple[BaseState, Fault | None]:
        """How far a game gets, and its first fault."""
        return match.roomily(lambda: self._inspect(match, number, patience))

    def _inspect(
        self, match: Match, number: int, patience: float
    ) -> tuple[BaseState, Fault | None]:
        batch, interpreter, fault = match.batch(range(number, number + 1)), match.interpreter, None
        (s,) = match.openings(batch)
        interpreter.pending = None

        def pulse() -> int:  # Counting slows a move down, so it must not use up the patience.
            return interpreter.pulse() + self.meter.counted

        try:
            with watching(pulse, patience, compiled=False), self.meter.running():
                for decision in interpreter.decisions(s, batch, 0):
                    self._record(decision, s)
                    if fault := next(self.faults(s), None):
                        break
                    if turns.running(interpreter.rules, s):
                        self.meter.next_move()
        except Exception as error:
            fault = fault_of(error)
        return s, fault and fault._replace(moment=self._moment(s, interpreter.pending))

    def faults(self, s: BaseState) -> Iterator[Fault]:
        rules = self.design.rules
        for name, field in self.design.game.state.items():
            if field.grows and (size := _longest(vars(s)[name], field.shape)) > field.shape[-1]:
                message = f"{name} holds {size} items, but is a pile({field.shape[-1]})"
                yield Fault("index_out_of_range", message, name)
        for name in vars(s).keys() - self.design.game.state.keys():
            stray = unknown(
                "field of State called", name, (k for k in self.design.game.state if k[0] != "_")
            )
            yield Fault("crash", f"a rule sets s.{name}, but {stray}", name)
        if broken := breach(rules, s):
            yield Fault("broken_invariant", broken)
        for player in range(self.design.players):
            float(rules.score(s, player))
        if turns.running(rules, s):
            turns.check_mover(rules, s)
            if s.turn > EVERY_MOVE_UNTIL and s.turn % LATE_STRIDE:
                return
            yield from self._illegal_picks(s)
            for message in self.redeals.alterations(s):
                yield Fault("redeal_alters", message, message.partition("[")[0])

    def verdict(self, s: BaseState, patience: float) -> str:
        """What `invariant` has against a position, even if it fails itself."""
        rules = self.design.rules
        if not hasattr(self.design.game.authored, "invariant"):  # Then no watchdog is needed.
            return breach(rules, s)
        try:
            with watching(lambda: rules._pulse, patience, compiled=False):
                rules._pulse += 1
                return breach(rules, s)
        except Exception as error:
            return explain(error)

    def _illegal_picks(self, s: BaseState) -> Iterator[Fault]:
        rules = self.design.rules
        before = copy_of(s)
        legal = rules._offer(s)
        if changed := differences(s, before):
            message = f"legal changes {changed}, but only start, play and resolve may"
            yield Fault("changed_state", message)
        if legal:
            picks = {"random_move": rules.random_move(s, self.rng)}
            if hasattr(rules, "bot"):
                picks["bot"] = rules.bot(s)
            for hook, move in picks.items():
                if move not in legal:
                    yield Fault("illegal_move", f"{hook} returns {move}, which is not legal", hook)

    def _record(self, decision: Decision | None, s: BaseState) -> None:
        if self.onlooker:
            self.onlooker(decision, s)
        self._note_outs(s)
        if decision:
            self.movers.add(decision.seat)
            kinds = dict.fromkeys(self.name(move).kind for move in decision.options)
            if len(kinds) > 1:
                self.kinds.update(list(kinds))

    def _note_outs(self, s: BaseState) -> None:
        """In a simultaneous round all choose, and a team's fallen may share its win."""
        if not s.over and not s.together and s.out[s.player % len(s.out)]:
            self.outs_that.add("moves")
        rewards = [reward for reward, is_out in zip(s.reward, s.out, strict=True) if not is_out]
        if s.over and rewards and max(s.reward) > max(rewards):
            self.outs_that.add("wins")

    def name(self, move: Move) -> Action:
        if (key := move_key(move)) not in self.offered:
            self.offered[key] = action(self.design.rules, move)
        return self.offered[key]

    def _moment(self, s: BaseState, pending: Decision | None) -> str:
        if pending:
            move = pending.move
            with suppress(Exception):  # What breaks `play` may well break `name`.
                move = self.name(move)
            return f"in move {s.turn}, seat {pending.seat}: {move}"
        return f"after move {s.turn}, with seat {s.player} to move" if s.turn else "at the start"


def breach(rules: Any, s: BaseState) -> str:
    """What is wrong with a position. An `invariant` may return a sentence or False, or assert."""
    if not all(0 <= reward <= 1 for reward in s.reward):
        return f"rewards run from 0 to 1, not {s.reward}"
    try:
        verdict = rules.invariant(s)
    except AssertionError as error:
        return explain(error)
    if verdict is None or isinstance(verdict, str):
        return verdict or ""
    return "" if verdict else "invariant returns False"


def _longest(value: list[Any], shape: tuple[int, ...]) -> int:
    return len(value) if len(shape) == 1 else max(_longest(each, shape[1:]) for each in value)
