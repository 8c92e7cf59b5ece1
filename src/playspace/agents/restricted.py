"""The expert with a rule of its own: `denied:1:buy:Witch`, or `forced:1:buy:Witch`.

More kinds and subjects may follow. An empty subject stands for the whole kind, and `-` for none.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from ..engine.compiler.blocks import Block
from ..engine.compiler.kernels import Workspace, hot, kernel
from ..engine.compiler.matches import move_sets
from ..engine.compiler.matches.seats import Seat
from ..engine.compiler.matches.simulator import Simulator
from ..engine.compiler.matches.strategies import strategy_seat
from ..engine.compiler.values.addresses import call_python
from ..engine.design import Design
from ..engine.loading.blame import blaming
from .exact.graph import TooLarge
from .exact.lookup import Lookup
from .exact.payoffs import Value
from .exact.restrictions import restricted
from .learning.learned import Player, Policy, choose_among
from .learning.model import Model
from .simple.move_names import is_named, require_named_moves
from .training.trainee import Arrays, Trainee, Training, objection_to
from .training.trainer import Trainer

USUAL_WORK = 1e9
_slot_of = hot(move_sets.slot_of)


@dataclass
class RestrictedPlayer(Workspace):
    player: Player
    allowed: Block  # A MoveSet of codes.


@dataclass(frozen=True)
class RestrictedPolicy:
    policy: Policy
    test_for: Callable[[Simulator], Callable[[int], bool]]

    @property
    def move_work(self) -> float:
        return self.policy.move_work

    def seat(self, game: Simulator) -> Seat:
        allowed = move_sets.compiled_set(self.test_for(game))
        return strategy_seat(RestrictedPlayer(self.policy.player(game), allowed), game, _choose)


class Restriction(Trainee):
    effort: float = 1.0
    actions: str = ""

    def validate(self) -> str | None:
        if not self.actions:
            return "give an effort and a kind of move, as in denied:1:buy"
        return objection_to(self.effort)

    def allows(self, is_listed: bool) -> bool:
        raise NotImplementedError

    def _pairs(self) -> list[tuple[str, str]]:
        words = self.actions.split(":")
        return [*zip_longest(words[::2], words[1::2], fillvalue="")]

    def _suit(self, design: Design) -> None:
        for kind, subject in self._pairs():
            require_named_moves(design, {"kind": kind, "subject": subject})

    def _test_for(self, game: Simulator) -> Callable[[int], bool]:
        rules, move_of, pairs = game.design.plain(), game.game.move_of, self._pairs()
        return lambda code: self.allows(
            any(is_named(rules, move_of(code), *pair) for pair in pairs)
        )

    def usual_work(self) -> float:
        return USUAL_WORK

    def train(self, trainer: Trainer) -> Training:
        with suppress(TooLarge):
            return self._solved(trainer, trainer.training(trainer.general("perfect")))
        learned = trainer.training(trainer.general(f"learned:{self.effort:g}"))
        name = f"{type(self).__name__.lower()}:{self.effort:g}:{self.actions}"
        return Training(name, "It is the learned policy, kept to its rule.", learned.arrays)

    def _solved(self, trainer: Trainer, perfect: Training) -> Training:
        free = Value(perfect.figures["value"], perfect.figures.get("score", 0.0), 1.0)
        is_timed, is_allowed = (
            Lookup.load(perfect.arrays).is_timed,
            self._test_for(trainer.survey.game),
        )
        with blaming():
            lookup, losses, exploitability = restricted(trainer, is_timed, free, is_allowed)
        points = " or ".join(f"{100 * loss:.2f}" for loss in losses)
        text = f"It solved the game under its rule, which costs it {points} points."
        figures = {"losses": losses, "exploitability": exploitability}
        return Training("perfect", text, lookup.arrays(), figures)

    def strategy(self, arrays: Arrays) -> RestrictedPolicy:
        return RestrictedPolicy(Policy(Model.load(arrays)), self._test_for)


class Denied(Restriction):
    def allows(self, is_listed: bool) -> bool:
        return not is_listed


class Forced(Restriction):
    def allows(self, is_listed: bool) -> bool:
        return is_listed


@hot
def _has(moves: Any, code: int) -> bool:
    slot = _slot_of(code)
    if moves.answers[slot] == move_sets.UNASKED or moves.codes[slot] != code:
        moves.codes[slot], moves.answers[slot] = code, call_python(moves.ask, code)
        if moves.answers[slot] == move_sets.UNASKED:
            raise ValueError("a move cannot be named")
    return moves.answers[slot] == move_sets.YES


@kernel
def _choose(mind: Any, rules: int, s: Any, rng: Any) -> int:
    moves, kept = mind.player.brain.game.options(), 0
    for move in moves:
        if _has(mind.allowed, move):
            moves[kept] = move
            kept += 1
    while 0 < kept < len(moves):
        moves.pop()
    return choose_among(mind.player, s, moves, rng)
