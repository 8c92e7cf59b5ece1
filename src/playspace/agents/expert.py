"""The strongest player that playspace can make of a design.

A game that can be solved is. Otherwise the learned search meets each other candidate in turn, and
the winner of each duel goes on to the next.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ..engine.game import Game
from ..errors import NotCompiled
from ..limits import MOST_ROLLOUTS
from . import own_agents
from .exact.graph import TooLarge
from .training.duels import Duel, duel
from .training.trainee import LEARNING_WORK, MOVE_WORK, Trainee, Training, objection_to
from .training.trainer import Trainer

SOUND = 0.002  # A solution that can be exploited for more is only one of the candidates.
DUEL_WORK = 1.2e10  # For all duels, at effort 1.
CLEAR = 1.0  # Standard errors by which a challenger must lead, since the first is usually best.
FEWEST_ROLLOUTS = 30  # For a move. A search that cannot afford so many is no candidate.


class Expert(Trainee):
    effort: float = 1.0
    seed: int = 0

    def validate(self) -> str | None:
        return objection_to(self.effort, self.seed)

    def relies_on(self, game: Game) -> list[str]:
        return own_agents(game)

    def usual_work(self) -> float:
        return self.effort * (LEARNING_WORK + DUEL_WORK)

    def train(self, trainer: Trainer) -> Training:
        solved = []
        with suppress(TooLarge):
            perfect = trainer.training(trainer.find("perfect"))
            if perfect.figures["exploitability"] <= SOUND:
                return replace(perfect, text=f"It plays as perfect. {perfect.text}")
            solved.append("perfect")
        first, *challengers = [*self._candidates(trainer), *solved]
        champion, results = trainer.ready(trainer.find(first)), []
        for place, spec in enumerate(challengers):
            challenger = trainer.ready(trainer.find(spec))
            work = self.effort * DUEL_WORK / (len(challengers) + 1) * (1 if place else 2)
            found = duel(trainer, challenger, champion, work)
            results.append(_result(challenger.name, champion.name, found))
            if found.lead > CLEAR:
                champion = challenger
        best = trainer.training(trainer.find(champion.name))
        text = f"It plays as {champion.name}. In its trials {'; '.join(results)}."
        return replace(best, text=text)

    def _candidates(self, trainer: Trainer) -> Iterator[str]:
        survey, traits, game = trainer.survey, trainer.survey.traits, trainer.design.game
        effort = f"{self.effort:g}"
        yield f"search:{effort}:learned:{self.seed}" if self.seed else f"search:{effort}"
        yield f"learned:{effort}:{self.seed}" if self.seed else f"learned:{effort}"
        yield from own_agents(game)
        if traits.is_scored:
            yield "greedy"
        rollout = survey.moves / 2 * (traits.costs.step + traits.costs.random_move)
        rollouts = int(self.effort * MOVE_WORK / (rollout + traits.costs.redeal))
        if rollouts < FEWEST_ROLLOUTS:
            return
        if game.has_bot:
            with suppress(NotCompiled):
                survey.game.allow_bot()
                yield f"search:{effort}:bot"
        if traits.has_secrets:
            yield f"mcts:{min(rollouts, MOST_ROLLOUTS)}"
        else:
            yield from (f"search:{effort}:{guide}" for guide in ("rave", "random"))


def _result(agent: str, other: str, found: Duel) -> str:
    one, two = (
        (f"{x:.4g}" for x in found.scores)
        if found.by_score
        else (f"{x:.0%}" for x in found.rewards)
    )
    return f"{agent} scored {one} to {other}'s {two} in {found.games:,} games"
