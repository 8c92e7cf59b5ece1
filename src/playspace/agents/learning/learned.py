"""The policy that self-play taught, with no search."""

from dataclasses import dataclass
from typing import Any

from ...engine.compiler.kernels import Workspace, hot, kernel
from ...engine.compiler.matches.seats import Seat
from ...engine.compiler.matches.simulator import Simulator
from ...engine.compiler.matches.strategies import strategy_seat
from ..training.trainee import LEARNING_WORK, Arrays, Trainee, Training, objection_to
from ..training.trainer import Trainer
from .learner import Learner
from .model import Model
from .policy import MIXED_SHARE, NO_WIN, Brain, draw_move, winning_place

# Where no mix is needed, a move with less of the highest probability is only exploration.
PURE_SHARE = 0.5


@dataclass
class Player(Workspace):
    brain: Brain
    least_share: float
    takes_wins: bool  # Self-play may have taken them for the network, which then never learnt to.


@dataclass(frozen=True)
class Policy:
    model: Model

    @property
    def move_work(self) -> float:
        return self.model.move_work

    def player(self, game: Simulator) -> Player:
        traits = self.model.traits
        share = MIXED_SHARE if traits.needs_mixing else PURE_SHARE
        return Player(Brain.of(self.model, game), share, traits.has_sure_wins)

    def seat(self, game: Simulator) -> Seat:
        return strategy_seat(self.player(game), game, _choose)


class Learned(Trainee):
    effort: float = 1.0
    seed: int = 0

    def validate(self) -> str | None:
        return objection_to(self.effort, self.seed)

    def usual_work(self) -> float:
        return self.effort * LEARNING_WORK

    def train(self, trainer: Trainer) -> Training:
        survey = trainer.survey
        model, decisions = Model.new(survey, self.seed), 0
        if survey.sampled:
            learner = Learner(survey, model, self.usual_work(), self.seed)
            decisions = learner.train(trainer.threads, trainer.percentage("Learning by self-play"))
        text = f"It learnt from {decisions:,} decisions in self-play."
        return Training("learned", text, model.arrays(), {"decisions": decisions})

    def strategy(self, arrays: Arrays) -> Policy:
        return Policy(Model.load(arrays))


@kernel
def _choose(player: Any, rules: int, s: Any, rng: Any) -> int:
    return choose_among(player, s, player.brain.game.options(), rng)


@hot
def choose_among(player: Any, s: Any, moves: Any, rng: Any) -> int:
    brain = player.brain
    if len(moves) == 1:
        return moves[0]
    win = winning_place(brain, s, moves, rng) if player.takes_wins else NO_WIN
    move = draw_move(brain, s, moves, player.least_share, rng)  # The tape then has the position.
    return move if win == NO_WIN else moves[win]
