"""Set up a network's training for a design, and run it on all cores."""

from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from ...engine.agent import Agent
from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Records
from ...engine.language.chance import streams
from ...engine.play.watchdog import PATIENCE, watching
from ...errors import InputError
from ..training.rivals import Rivals
from ..training.survey import TRAINING_SEED, Survey
from .adam import Adam
from .bans import NO_BANS, BanRule, Bans
from .gradients import Gradient, gradient_of
from .model import Model
from .policy import Brain
from .rounds import STOP, Schedule, work_on
from .self_play import EVENT, Lane

LANES = 16  # So no more cores are used.
# A lane's stretch is the root of the decisions that the budget buys, over this.
STRETCH_DIVISOR, SHORTEST_STRETCH, LONGEST_STRETCH = 50, 8, 256
# Room for options: of a decision at least, and of a stretch at most, which memory limits.
FEWEST_OPTIONS, MOST_STRETCH_OPTIONS = 64, 200_000
LAST_ENTROPY, BLUFFING_ENTROPY = 0.01, 0.06
WARM_ENTROPY = 0.2  # As a share of a new network's first.
# A network that meets only itself forgets how to beat the strategies that it has left behind.
ELDERS, ELDER_SHARE = 6, 0.25
CHEAP = 0.75  # Of the work of weighing the moves, that looking for a win among them may take.
HASTE = 0.05  # The share of a lead that a player forgoes by lasting one more usual game.


class Style(NamedTuple):
    trace: float
    exploration: float
    opening: float  # As a share of a random game's decisions.
    first_entropy: float  # The weight of its bonus, in spreads of advantage.
    weight_decay: float


# With no luck, self-play would keep to a few lines, and a search needs values off them too. With
# luck, the danger is to fit noise, or to settle on the first strategy that works.
CERTAIN = Style(trace=0.4, exploration=0.15, opening=0.3, first_entropy=0.1, weight_decay=0.01)
UNCERTAIN = Style(trace=0.7, exploration=0.01, opening=0.05, first_entropy=0.3, weight_decay=0.04)


class Opponent(NamedTuple):
    agent: Agent
    move_work: float
    share: float = 1.0  # Of the games. The others are self-play.


class Learner:
    """It changes the model's weights. With an opponent, the model takes one seat against it.

    A model that `is_warm` has learnt before, and explores less so that it keeps what it knows.
    The first `dealt` moves of every game are random.
    """

    def __init__(
        self,
        survey: Survey,
        model: Model,
        budget: float,
        seed: int,
        opponent: Opponent | None = None,
        is_warm: bool = False,
        bans: BanRule = NO_BANS,
        dealt: int = 0,
    ) -> None:
        self.bans, self.dealt = bans, dealt
        self.survey, self.model, self.budget, self.opponent = survey, model, budget, opponent
        self.style = CERTAIN if survey.traits.is_certain else UNCERTAIN
        if is_warm:
            self.style = self.style._replace(first_entropy=WARM_ENTROPY * self.style.first_entropy)
        is_cheap = survey.branching * survey.traits.costs.step < CHEAP * model.move_work
        self.takes_wins = survey.traits.has_sure_wins and is_cheap
        decisions = budget / (3 * model.move_work + (opponent.move_work if opponent else 0))
        shortest = SHORTEST_STRETCH * max(2, survey.players)
        self.stretch = int(np.clip(decisions**0.5 / STRETCH_DIVISOR, shortest, LONGEST_STRETCH))
        options = max(FEWEST_OPTIONS, int(2 * survey.branching))
        self.most_options = min(options * (self.stretch - 1), MOST_STRETCH_OPTIONS)
        has_elders = not (survey.traits.is_shared or opponent)
        self.elders = [Model.load(model.arrays()) for _ in range(ELDERS if has_elders else 0)]
        self.elder_brains: list[Brain] = []  # Lanes hold only their addresses.
        seeds = streams(TRAINING_SEED + seed, "lane", range(LANES)).tolist()
        self.gradients = [*map(self._gradient, seeds)]

    def _gradient(self, seed: int) -> Gradient:
        survey, traits, game = self.survey, self.survey.traits, self.survey.simulator()
        style = self.style
        rival, rival_work, rival_share = self.opponent or (None, 0.0, 0.0)
        elders = [Brain.of(elder, game) for elder in self.elders]
        self.elder_brains += elders
        brain = Brain.of(self.model, game, self.stretch, self.most_options)
        lane = Lane(
            brain,
            Bans.of(brain, self.bans),
            Rivals.of(game, rival, rival_work, seed),
            np.array([elder.address for elder in elders], np.int64),
            SharedChance(seed),
            s=game.positions(1),
            guess=game.positions(1),
            events=Records.zeros(EVENT, self.stretch),
            stretch=self.stretch,
            most_options=self.most_options,
            move_work=traits.costs.legal + traits.costs.step,
            redeal_work=traits.costs.redeal,
            hides=traits.hides,
            has_secrets=traits.has_secrets,
            takes_wins=self.takes_wins,
            exploration=style.exploration,
            opening=style.opening * survey.decisions,
            dealt=self.dealt,
            unfinished=traits.unfinished,
            rival_share=rival_share,
        )
        haste = min(0.01, HASTE * traits.players / survey.decisions)
        if traits.plays_for_score:  # It would drown the differences in score.
            haste = 0.0
        return gradient_of(lane, traits.players, style.trace, 1.0 - haste, traits.even)

    def _schedule(self, threads: int) -> Schedule:
        """Entropy damps the cycles of mixed strategies, and elders would skew them."""
        first, bluffing = self.gradients[0], self.survey.bluffing
        terms = len(first.lane.brain.tape.rows)
        return Schedule(
            Adam.of(self.model.net, self.survey.players, threads, terms, self.style.weight_decay),
            first,
            np.array([gradient.address for gradient in self.gradients]),
            counters=np.zeros(STOP + 1, np.int64),
            budget=float(self.budget),
            first_entropy=self.style.first_entropy,
            last_entropy=max(LAST_ENTROPY, BLUFFING_ENTROPY * bluffing),
            elder_share=ELDER_SHARE * (1 - bluffing),
        )

    def train(self, threads: int, show: Callable[[float], None]) -> int:
        """Give the decisions that it learnt from. `show` is told the share that is done."""
        threads = min(threads, LANES)
        schedule = self._schedule(threads)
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
