"""Set up a network's training for a design, and run it on all cores."""

from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from ...engine.agent import Agent
from ...engine.chance import streams
from ...engine.compiler import Records
from ...engine.compiler.chance import SharedChance
from ...engine.watchdog import PATIENCE, watching
from ...errors import InputError
from ..training.rivals import Rivals
from ..training.survey import TRAINING_SEED, Survey
from .adam import Adam
from .gradients import Gradient, gradient_of
from .model import Model
from .policy import Brain
from .rounds import STOP, Schedule, work_on
from .self_play import EVENT, Lane

LANES = 16  # So no more cores are used.
# A lane's stretch is the root of the decisions that the budget buys, over this.
STRETCH_DIVISOR, SHORTEST_STRETCH, LONGEST_STRETCH = 50, 8, 256
LAST_ENTROPY, MIXING_ENTROPY = 0.01, 0.06
BLUFFING_DECISIONS = 2  # Of one player in a game.
# A network that meets only itself forgets how to beat the strategies that it has left behind.
ELDERS, ELDER_SHARE = 6, 0.25
HASTE = 0.05  # The share of a lead that a player forgoes by lasting one more usual game.


class Style(NamedTuple):
    trace: float
    exploration: float
    opening: float  # As a share of a random game's decisions.


# With no luck, self-play would keep to a few lines, and a search needs values off them too.
CERTAIN, UNCERTAIN = Style(0.4, 0.15, 0.3), Style(0.7, 0.01, 0.05)


class Opponent(NamedTuple):
    agent: Agent
    move_work: float


class Learner:
    """It changes the model's weights. With an opponent, the model takes one seat against it."""

    def __init__(
        self,
        survey: Survey,
        model: Model,
        budget: float,
        seed: int,
        opponent: Opponent | None = None,
    ) -> None:
        self.survey, self.model, self.budget, self.opponent = survey, model, budget, opponent
        decisions = budget / (3 * model.move_work + (opponent.move_work if opponent else 0))
        shortest = SHORTEST_STRETCH * max(2, survey.players)
        self.stretch = int(np.clip(decisions**0.5 / STRETCH_DIVISOR, shortest, LONGEST_STRETCH))
        has_elders = not (survey.traits.is_shared or opponent)
        self.elders = [Model.load(model.arrays()) for _ in range(ELDERS if has_elders else 0)]
        self.elder_brains: list[Brain] = []  # Lanes hold only their addresses.
        seeds = streams(TRAINING_SEED + seed, "lane", range(LANES)).tolist()
        self.gradients = [*map(self._gradient, seeds)]

    def _gradient(self, seed: int) -> Gradient:
        survey, traits, game = self.survey, self.survey.traits, self.survey.simulator()
        style = CERTAIN if traits.is_certain else UNCERTAIN
        elders = [Brain.of(elder, game) for elder in self.elders]
        self.elder_brains += elders
        lane = Lane(
            Brain.of(self.model, game, self.stretch),
            Rivals.of(game, *(self.opponent or (None, 0.0)), seed),
            np.array([elder.address for elder in elders], np.int64),
            SharedChance(seed),
            s=game.positions(1),
            guess=game.positions(1),
            events=Records.zeros(EVENT, self.stretch),
            stretch=self.stretch,
            move_work=traits.costs.legal + traits.costs.step,
            redeal_work=traits.costs.redeal,
            hides=traits.hides,
            has_secrets=traits.has_secrets,
            exploration=style.exploration,
            opening=style.opening * survey.decisions,
            unfinished=traits.unfinished,
        )
        # A discount would drown the differences in score that are all there is to learn.
        haste = (
            0 if traits.plays_for_score else min(0.01, HASTE * traits.players / survey.decisions)
        )
        return gradient_of(lane, traits.players, style.trace, 1.0 - haste, traits.even)

    @property
    def _mixing(self) -> float:
        """From 0 to 1: how much a game turns on mixing its moves, as short ones of bluff do.

        Entropy damps the cycles of mixed strategies, and elders would skew them.
        """
        each = self.survey.decisions / self.survey.players
        return min(1.0, BLUFFING_DECISIONS / each) if self.survey.traits.needs_mixing else 0.0

    def train(self, threads: int, show: Callable[[float], None]) -> int:
        """Give the decisions that it learnt from. `show` is told the share that is done."""
        threads, first = min(threads, LANES), self.gradients[0]
        adam = Adam.of(
            self.model.net, self.survey.players, threads, len(first.lane.brain.tape.rows)
        )
        lanes = np.array([gradient.address for gradient in self.gradients])
        counters = np.zeros(STOP + 1, np.int64)
        entropy = max(LAST_ENTROPY, MIXING_ENTROPY * self._mixing)
        schedule = Schedule(
            adam,
            first,
            lanes,
            counters,
            float(self.budget),
            entropy,
            ELDER_SHARE * (1 - self._mixing),
        )
        games = [gradient.lane.brain.game for gradient in self.gradients]

        def work() -> None:
            with watching(lambda: sum(game.pulse for game in games), PATIENCE, compiled=True):
                work_on(schedule)

        show(0)
        work_on.compile((schedule._numba_type_,))  # type: ignore[attr-defined]
        with ThreadPoolExecutor(threads) as pool:
            try:
                workers = [pool.submit(work) for _ in range(threads)]
                while not wait(workers, 0.1, FIRST_EXCEPTION).done:
                    show(schedule.records["work"][0] / self.budget)
            finally:  # Also on Ctrl-C.
                schedule.counters[STOP] = 1
        for error in filter(None, (worker.exception() for worker in workers)):
            for game in games:
                game.blame()
            raise InputError(str(error)) from error
        return int(schedule.records["decisions"][0])
