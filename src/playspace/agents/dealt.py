"""A strong player whose first moves are made at random, so that roles to be chosen are dealt."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ..engine.compiler.kernels import Workspace, kernel
from ..engine.compiler.matches.seats import Seat, Strategy
from ..engine.compiler.matches.simulator import Simulator
from ..engine.compiler.matches.strategies import strategy_seat
from ..engine.compiler.values.addresses import call_at
from .exact.graph import TooLarge
from .exact.lookup import Lookup
from .exact.sights import IN_THE_OPEN
from .learning.continuing import WARM_SHARE, continued, warm_start
from .learning.learned import Policy
from .learning.model import Model
from .training.trainee import LEARNING_WORK, Arrays, Trainee, Training, objection_to
from .training.trainer import Trainer

PRACTICE = 0.4  # Of the work of learning.


@dataclass
class Opener(Workspace):
    game: Simulator
    moves: int
    mind: int  # The address of the player who takes over,
    decide: int  # and of their function.


@dataclass(frozen=True)
class RandomOpening:
    then: Strategy
    moves: int

    @property
    def move_work(self) -> float:
        return self.then.move_work

    def seat(self, game: Simulator) -> Seat:
        later = self.then.seat(game)
        opener = Opener(game, self.moves, later.mind.address, later.decide)
        opener.kept[""] = later
        return strategy_seat(opener, game, _choose)


class Dealt(Trainee):
    moves: int = 1  # Of the game, by all players.
    effort: float = 1.0
    seed: int = 0

    def validate(self) -> str | None:
        return "moves cannot be below 0" if self.moves < 0 else objection_to(self.effort, self.seed)

    def starts_warm(self) -> bool:
        return True

    def usual_work(self) -> float:
        return PRACTICE * self.effort * LEARNING_WORK

    def train(self, trainer: Trainer) -> Training:
        """An equilibrium with secrets has no answer to a position that its own play avoids."""
        name = f"dealt:{self.moves}:{self.effort:g}:{self.seed}"
        with suppress(TooLarge):
            perfect = trainer.training(trainer.general("perfect"))
            if Lookup.load(perfect.arrays).sight_method == IN_THE_OPEN:
                return Training(name, "After its opening it plays as perfect.", perfect.arrays)
        start, share = warm_start(trainer), WARM_SHARE
        if not start:
            start = trainer.training(trainer.general(f"learned:{self.effort}:{self.seed}"))
            share = PRACTICE
        found = continued(trainer, start, share * self.effort * LEARNING_WORK, dealt=self.moves)
        return Training(name, "It learnt to play on from random openings.", found.arrays)

    def strategy(self, arrays: Arrays) -> RandomOpening:
        then = Policy(Model.load(arrays)) if "weights" in arrays else Lookup.load(arrays)
        return RandomOpening(then, self.moves)


@kernel
def _choose(opener: Any, rules: int, s: Any, rng: Any) -> int:
    if s.turn < opener.moves:
        return rng.choice(opener.game.options())
    return call_at(opener.decide, (opener.mind, rules, s, rng))
