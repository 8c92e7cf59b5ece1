"""The strongest player that playspace can make of a design.

A game that can be solved is. Otherwise candidates meet in duels, the likeliest first, and the
winner of each goes on to the next. A network that loses to a rule of thumb first learns against it.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..engine.agent import Agent
from ..engine.game import Game
from ..errors import NotCompiled
from ..limits import MOST_ROLLOUTS
from . import own_agents
from .exact.graph import TooLarge
from .learning.continuing import WARM_SHARE, continued, has_network, warm_start
from .learning.learner import Opponent
from .training.duels import Duel, duel, move_work
from .training.survey import Survey
from .training.trainee import LEARNING_WORK, MOVE_WORK, Trainee, Training, objection_to
from .training.trainer import Trainer

SOUND = 0.002  # A solution that can be exploited for more is only one of the candidates.
DUEL_WORK = 1.2e10  # For all duels, at effort 1.
CLEAR = 1.0  # Standard errors by which a challenger must lead, since the first is usually best.
BLUFFING = 0.3  # Past this the policy goes first, since a search reads nothing into rivals' moves.
FEWEST_ROLLOUTS = 30  # For a move. A search that cannot afford so many is no candidate.
MENDING = 0.1  # Of the work of learning.
MENDING_GAMES = 0.3  # The share that are against the rule of thumb.
QUICK_MOVE = 5e4  # The most work of a rival that there is time to learn against.
WENT_ON = "It went on learning from another design's expert."


class Expert(Trainee):
    effort: float = 1.0
    seed: int = 0

    def validate(self) -> str | None:
        return objection_to(self.effort, self.seed)

    def relies_on(self, game: Game) -> list[str]:
        return own_agents(game)

    def starts_warm(self) -> bool:
        return True

    def usual_work(self) -> float:
        return self.effort * (LEARNING_WORK + DUEL_WORK)

    def train(self, trainer: Trainer) -> Training:
        solved = []
        with suppress(TooLarge):
            perfect = trainer.training(trainer.general("perfect"))
            if is_solution(perfect.figures):
                return replace(perfect, text=f"It plays as perfect. {perfect.text}")
            solved.append(trainer.general("perfect"))
        if parent := warm_start(trainer):
            warm = continued(trainer, parent, WARM_SHARE * self.effort * LEARNING_WORK)
            return replace(warm, text=WENT_ON, figures={"is_warm": True})
        return self._winner(trainer, [*self._candidates(trainer), *solved])

    def _winner(self, trainer: Trainer, candidates: list[Agent]) -> Training:
        champion, *challengers = candidates
        best, results = trainer.training(champion), []
        for place, challenger in enumerate(challengers):
            shares = 1 if place else 2  # The first two are the closest.
            work, rival = (
                shares * self.effort * DUEL_WORK / len(candidates),
                trainer.ready(challenger),
            )
            found = duel(trainer, rival, trainer.revived(champion.name, best), work)
            if found.lead > CLEAR and (opponent := _teacher(trainer, best, rival)):
                best = continued(trainer, best, MENDING * self.effort * LEARNING_WORK, opponent)
                results.append(f"{champion.name} lost to {rival.name}, and learnt against it")
                found = duel(trainer, rival, trainer.revived(champion.name, best), work)
            results.append(_result(challenger.name, champion.name, found))
            if found.lead > CLEAR:
                champion, best = challenger, trainer.training(challenger)
        return replace(
            best, text=f"It plays as {champion.name}. In its trials {'; '.join(results)}."
        )

    def _candidates(self, trainer: Trainer) -> Iterator[Agent]:
        effort, seed = f"{self.effort:g}", self.seed
        search = f"search:{effort}:learned:{seed}" if seed else f"search:{effort}"
        learned = f"learned:{effort}:{seed}" if seed else f"learned:{effort}"
        is_bluffing = trainer.survey.bluffing > BLUFFING
        yield from map(trainer.general, (learned, search) if is_bluffing else (search, learned))
        yield from map(trainer.find, own_agents(trainer.design.game))
        if trainer.survey.traits.is_scored:
            yield trainer.find("greedy")
        yield from map(trainer.general, self._searches_by_rollouts(trainer.survey))

    def _searches_by_rollouts(self, survey: Survey) -> Iterator[str]:
        costs, effort = survey.traits.costs, f"{self.effort:g}"
        rollout = survey.moves / 2 * (costs.step + costs.random_move) + costs.redeal
        rollouts = int(self.effort * MOVE_WORK / rollout)
        if rollouts < FEWEST_ROLLOUTS:
            return
        if survey.design.game.has_bot:
            with suppress(NotCompiled):
                survey.game.allow_bot()
                yield f"search:{effort}:bot"
        if survey.traits.has_secrets:
            yield f"mcts:{min(rollouts, MOST_ROLLOUTS)}"
        else:
            yield from (f"search:{effort}:{guide}" for guide in ("rave", "random"))


def is_solution(about: Mapping[str, Any]) -> bool:
    """From what an expert's training found."""
    return bool(about.get("exploitability", 1) <= SOUND)


def _teacher(trainer: Trainer, best: Training, rival: Agent) -> Opponent | None:
    """Self-play may never meet a poor way of playing, and so have no answer to it."""
    if trainer.survey.traits.is_shared or not has_network(best) or rival.strategy:
        return None
    work = move_work(trainer, rival)
    return Opponent(rival, work, MENDING_GAMES) if work < QUICK_MOVE else None


def _result(agent: str, other: str, found: Duel) -> str:
    form, means = ("{:.4g}", found.scores) if found.by_score else ("{:.0%}", found.rewards)
    one, two = map(form.format, means)
    return f"{agent} scored {one} to {other}'s {two} in {found.games:,} games"
