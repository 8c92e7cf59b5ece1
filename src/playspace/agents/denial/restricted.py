"""The expert with a rule of its own: `denied:1:buy:Witch`, or `forced:1:buy:Witch`.

More kinds and subjects may follow. An empty subject stands for the whole kind, and `-` for none.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from ...engine.compiler.kernels import Workspace, kernel
from ...engine.compiler.matches.seats import Seat
from ...engine.compiler.matches.simulator import Simulator
from ...engine.compiler.matches.strategies import strategy_seat
from ...engine.design import Design
from ...engine.language.moves import Move
from ...engine.loading.blame import blaming
from ..exact.graph import TooLarge
from ..exact.lookup import Lookup
from ..exact.payoffs import Value
from ..exact.restrictions import restricted
from ..learning.bans import Bans, draw_ban, drop_denied, is_first_want, lift_bans
from ..learning.learned import Player, Policy, choose_among
from ..learning.model import Model
from ..simple.move_names import is_named, require_named_moves
from ..training.trainee import Arrays, Trainee, Training, objection_to
from ..training.trainer import Trainer
from .actions import Actions

USUAL_WORK = 1e9


@dataclass
class RestrictedPlayer(Workspace):
    player: Player
    bans: Bans


@dataclass(frozen=True)
class RestrictedPolicy:
    policy: Policy
    actions: Actions
    is_allowed: Callable[[Any, Move], bool]  # It takes the rules first.

    @property
    def move_work(self) -> float:
        return self.policy.move_work

    def seat(self, game: Simulator) -> Seat:
        player, rules = self.policy.player(game), game.design.plain()
        rule = self.actions.always(rules, lambda move: not self.is_allowed(rules, move))
        mind = RestrictedPlayer(player, Bans.of(player.brain, rule))
        return strategy_seat(mind, game, _choose, _observe)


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

    def _is_allowed(self, rules: Any, move: Move) -> bool:
        return self.allows(any(is_named(rules, move, *pair) for pair in self._pairs()))

    def usual_work(self) -> float:
        return USUAL_WORK

    def train(self, trainer: Trainer) -> Training:
        with suppress(TooLarge):
            return self._solved(trainer, trainer.training(trainer.general("perfect")))
        policy = trainer.training(trainer.general(f"adaptable:{self.effort:g}"))
        name = f"{type(self).__name__.lower()}:{self.effort:g}:{self.actions}"
        return Training(name, "It is the adaptable policy, kept to its rule.", policy.arrays)

    def _solved(self, trainer: Trainer, perfect: Training) -> Training:
        free = Value(perfect.figures["value"], perfect.figures.get("score", 0.0), 1.0)
        is_timed = Lookup.load(perfect.arrays).is_timed
        rules, move_of = trainer.design.plain(), trainer.survey.game.game.move_of

        def is_allowed(code: int) -> bool:
            return self._is_allowed(rules, move_of(code))

        with blaming():
            lookup, losses, exploitability = restricted(trainer, is_timed, free, is_allowed)
        points = " or ".join(f"{100 * loss:.2f}" for loss in losses)
        text = f"It solved the game under its rule, which costs it {points} points."
        figures = {"losses": losses, "exploitability": exploitability}
        return Training("perfect", text, lookup.arrays(), figures)

    def strategy(self, arrays: Arrays) -> RestrictedPolicy:
        return RestrictedPolicy(Policy(Model.load(arrays)), Actions.load(arrays), self._is_allowed)


class Denied(Restriction):
    def allows(self, is_listed: bool) -> bool:
        return not is_listed


class Forced(Restriction):
    def allows(self, is_listed: bool) -> bool:
        return is_listed


@kernel
def _observe(mind: Any, seat: int, s: Any, rng: Any) -> int:
    if s.turn == 0:
        lift_bans(mind.bans)
    return 0


@kernel
def _choose(mind: Any, rules: int, s: Any, rng: Any) -> int:
    bans, seat, moves = mind.bans, s.player, mind.player.brain.game.options()
    while True:
        drop_denied(bans, seat, moves)
        move = choose_among(mind.player, s, moves, rng)
        if not (is_first_want(bans, seat, move, moves) and draw_ban(bans, seat, move, rng)):
            return move
