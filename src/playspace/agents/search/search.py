"""The stronger search. Its guide is the learned network, the game's `bot`, or random rollouts."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Workspace
from ...engine.compiler.matches.seats import Seat
from ...engine.compiler.matches.simulator import Simulator
from ...engine.compiler.matches.strategies import strategy_seat
from ...engine.game import Game
from ..learning.model import Model
from ..learning.network import SHARED_MARGIN_WORTH
from ..learning.policy import Brain
from ..training.state_keys import reads_turn, spans_by_viewer
from ..training.trainee import LEARNING_WORK, MOVE_WORK, Arrays, Trainee, Training, objection_to
from ..training.trainer import Trainer
from ..training.traits import Traits
from .guides import NetworkGuide, RolloutGuide
from .puct import DEEPEST, WINNING, Searcher, choose
from .rave import Rave
from .tree import Tree

# By guide: the exploration, and the pessimism about an untried move, in spreads of worth.
SETTINGS = {"learned": (2.0, 0.5), "bot": (3.0, 0.2), "random": (3.0, -0.5), "rave": (0.25, -0.5)}
UNCERTAIN_EXPLORATION = 1.0  # For `learned`, where luck makes up most of the spread.
BLUR = 0.05  # In spreads.
LEAST_WORK_A_NODE, FEWEST_NODES, MOST_NODES = 200, 100, 300_000


@dataclass(frozen=True)
class Searching:
    traits: Traits
    guide: str
    move_work: float
    model: Model | None

    def seat(self, game: Simulator) -> Seat:
        traits, costs = self.traits, self.traits.costs
        guide, spread = self._network(game, self.model) if self.model else self._rollouts(game)
        exploration, pessimism = SETTINGS[self.guide]
        if self.model and not traits.is_certain:
            exploration = UNCERTAIN_EXPLORATION
        nodes = int(np.clip(self.move_work / LEAST_WORK_A_NODE, FEWEST_NODES, MOST_NODES))
        searcher = Searcher(
            game,
            guide,
            Tree.sized(nodes, traits.players),
            Rave.of(self.guide == "rave"),
            *spans_by_viewer(game, reads_turn(game.design.game)),
            s=game.positions(1),
            after=game.positions(1),
            dice=SharedChance(),
            path_nodes=np.zeros(DEEPEST, np.int32),
            path_edges=np.zeros(DEEPEST, np.int32),
            worths=np.zeros(traits.players),
            budget=self.move_work,
            step_work=costs.step,
            legal_work=costs.legal,
            redeal_work=costs.redeal,
            spread=spread,
            exploration=exploration * spread,
            pessimism=pessimism * spread,
            even=traits.even,
            winning=np.inf if traits.plays_for_score else WINNING,
            hides=traits.hides,
            has_secrets=traits.has_secrets,
            mixes=traits.needs_mixing and self.model is not None,
        )
        return strategy_seat(searcher, game, choose)

    def _network(self, game: Simulator, model: Model) -> tuple[Workspace, float]:
        traits, spread = self.traits, model.net.spread
        guide = NetworkGuide(
            Brain.of(model, game),
            guess=game.positions(1),
            noise=SharedChance(),
            hides=traits.hides,
            redeal_work=traits.costs.redeal,
            margin_worth=SHARED_MARGIN_WORTH if traits.is_shared else 0.0,
            unfinished=traits.unfinished,
            blur=BLUR * spread,
        )
        return guide, spread

    def _rollouts(self, game: Simulator) -> tuple[Workspace, float]:
        traits, by_bot = self.traits, self.guide == "bot"
        game.allow_rollouts()
        if by_bot:
            game.allow_bot()
        work = traits.costs.step + (2 * traits.costs.legal if by_bot else traits.costs.random_move)
        spread, score_worth = 0.5, 0.0
        if traits.plays_for_score:
            spread = max(traits.reward_spread, SHARED_MARGIN_WORTH)
            score_worth = SHARED_MARGIN_WORTH / traits.margin_unit
        return RolloutGuide(game, by_bot, work, score_worth, traits.unfinished), spread


class Search(Trainee):
    effort: float = 1.0
    guide: Literal["learned", "bot", "random", "rave"] = "learned"
    seed: int = 0

    def validate(self) -> str | None:
        return objection_to(self.effort, self.seed)

    def relies_on(self, game: Game) -> list[str]:
        return ["bot"] if self.guide == "bot" else []

    def usual_work(self) -> float:
        return self.effort * LEARNING_WORK if self.guide == "learned" else 0

    def train(self, trainer: Trainer) -> Training:
        spec = f"search:{self.effort:g}:{self.guide}".removesuffix(":learned")
        if self.guide == "learned":
            learned = trainer.training(trainer.general(f"learned:{self.effort}:{self.seed}"))
            return Training(spec, learned.text, learned.arrays, learned.figures)
        if self.guide == "bot":
            trainer.survey.game.allow_bot()
        return Training(spec, "It needs no training.", trainer.survey.traits.arrays())

    def strategy(self, arrays: Arrays) -> Searching:
        model = Model.load(arrays) if self.guide == "learned" else None
        return Searching(Traits.load(arrays), self.guide, self.effort * MOVE_WORK, model)
