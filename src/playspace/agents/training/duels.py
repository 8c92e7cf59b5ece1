"""Which of two agents is the stronger, on deals that neither training nor any match has."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...engine.agent import Agent
from ...engine.compiler.kernels import per_thread
from ...engine.play.match import Match
from ...threads import in_order
from .survey import TRAINING_SEED
from .trainer import Trainer

FIRST_GAMES, MOST_GAMES = 24, 20_000
DECISIVE = 3.0  # Standard errors of lead, at which a duel stops early.
REWARDS_DIFFER = 2.0  # With a smaller lead in a shared reward, the score decides.
MOVE_WORK, PYTHON_WORK = 100, 200_000  # Of the match loop, and an agent that does not compile.


class Record(NamedTuple):
    """Of one agent, by game."""

    rewards: np.ndarray
    scores: np.ndarray
    leads: np.ndarray  # In reward, over the mean of the other seats.
    moves: np.ndarray


class Duel(NamedTuple):
    """One agent's means, and the other's."""

    games: int
    rewards: tuple[float, float]
    scores: tuple[float, float]
    lead: float  # In standard errors. Where a shared reward shows none, it is the score's.
    by_score: bool = False


def move_work(trainer: Trainer, agent: Agent) -> float:
    """A strategy knows its own. Any other agent is charged for the moves that it tries."""
    costs = trainer.survey.traits.costs
    if agent.strategy:
        return agent.strategy.move_work
    match = Match(trainer.design, [agent] * trainer.design.players, TRAINING_SEED)
    moves = next(match.play(range(1), record=False))["games"]["moves"][0].as_py()
    tried = match.steps / max(1, moves)
    return PYTHON_WORK if match.calls_python else tried * (costs.step + costs.random_move)


def duel(trainer: Trainer, agent: Agent, other: Agent, work: float, may_stop: bool = True) -> Duel:
    """Rivals meet, with one seat for `agent`. Partners each play the same deals by themselves.

    The games double until the lead is decisive, or more would take too much work.
    """
    traits = trainer.survey.traits
    own, others = (move_work(trainer, each) for each in (agent, other))
    if traits.is_shared:
        tables = [[replace(each, name="")] * traits.players for each in (agent, other)]
        each_move = own + others
    else:
        tables = [[agent, *[other] * (traits.players - 1)]]
        each_move = (own + others * (traits.players - 1)) / traits.players
    each_move += MOVE_WORK + traits.costs.legal + traits.costs.step + traits.costs.redeal
    players = [_Table(trainer, table, f"{agent.name} v {other.name}") for table in tables]
    games = -(-FIRST_GAMES // traits.players) * traits.players
    while True:
        records = [table.play_until(games) for table in players]
        found = _partners(*records) if traits.is_shared else _rivals(records[0], traits.players)
        affordable = min(2 * games, MOST_GAMES, work / (each_move * records[0].moves.mean() + 1))
        more = int(affordable) // traits.players * traits.players
        if (may_stop and abs(found.lead) > DECISIVE) or more < 1.2 * games:
            return found
        games = more


class _Table:
    def __init__(self, trainer: Trainer, agents: list[Agent], what: str) -> None:
        self.trainer, self.what, self.rows = trainer, what, np.zeros((0, 4))
        rotate = not trainer.survey.traits.is_shared
        match = Match(trainer.design, agents, TRAINING_SEED, rotate)
        self.own_match = per_thread(lambda: replace(match))

    def play_until(self, games: int) -> Record:
        done, trainer = len(self.rows), self.trainer

        def chunk(numbers: range) -> np.ndarray:
            return self._play(range(done + numbers.start, done + numbers.stop))

        def show(more: int) -> None:
            trainer.show(self.what, done + more, games)

        self.rows = np.vstack([self.rows, *in_order(games - done, trainer.threads, chunk, show)])
        return Record(*self.rows.T)

    def _play(self, numbers: range) -> np.ndarray:
        players, found = self.trainer.design.players, []
        for batch in self.own_match().play(numbers, record=False):
            rows = batch["games"].sort_by([("game", "ascending"), ("entrant", "ascending")])
            rewards, scores, moves = (
                np.nan_to_num(rows[name].to_numpy().astype(float)).reshape(-1, players)
                for name in ("reward", "score", "moves")
            )
            leads = rewards[:, 0] - rewards[:, 1:].sum(axis=1) / max(1, players - 1)
            found.append(np.column_stack([rewards[:, 0], scores.mean(axis=1), leads, moves[:, 0]]))
        return np.vstack(found)


def _rivals(record: Record, players: int) -> Duel:
    """The unit is the deal, which is played once from each seat."""
    rewards = float(record.rewards.mean()), float((record.rewards - record.leads).mean())
    lead = _standard_errors(record.leads.reshape(-1, players).mean(axis=1))
    return Duel(len(record.leads), rewards, (0.0, 0.0), lead)


def _partners(one: Record, other: Record) -> Duel:
    rewards = float(one.rewards.mean()), float(other.rewards.mean())
    scores = float(one.scores.mean()), float(other.scores.mean())
    lead = _standard_errors(one.rewards - other.rewards)
    if abs(lead) > REWARDS_DIFFER or np.array_equal(one.scores, one.rewards):
        return Duel(len(one.rewards), rewards, scores, lead)
    return Duel(
        len(one.rewards), rewards, scores, _standard_errors(one.scores - other.scores), True
    )


def _standard_errors(gaps: np.ndarray) -> float:
    if not gaps.any():
        return 0.0
    return float(gaps.mean() * np.sqrt(len(gaps)) / max(gaps.std(ddof=1), 1e-9))
