"""How many games a playtest's time buys. Work is counted and never timed, so sizes repeat."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ....engine.agent import Agent
from ....engine.design import Design
from ....limits import FRESH_SEEDS, LEAST_EFFORT, MOST_EFFORT, USUAL_EFFORT, USUAL_MINUTES
from ...subjects import Subject

PLAYING_WORK = 2.5e10  # Of all games, for each of `--minutes`.
FEWEST_GAMES, MOST_GAMES = 12, 2000  # Of a duel. The most grows with the minutes.
PILOT_SEED, PILOT_GAMES, PILOT_WORK = 3 * FRESH_SEEDS, 20, 3e8
GAME_WORK, MOVE_WORK = 5e3, 100  # Of the match loop and its tables.
PYTHON_STEP, PYTHON_CHOICE = 3e4, 2e5  # Of rules, and of an agent among compiled ones.


class GameSize(NamedTuple):
    """Of one game, with an agent in every seat."""

    work: float
    moves: float
    choices: float  # Rows of that table.


@dataclass(frozen=True)
class Budget:
    minutes: float
    games: int | None = None  # Of a duel, if the user says.

    def part(self, share: float) -> "Budget":
        return replace(self, minutes=share * self.minutes)

    @property
    def effort(self) -> float:
        """Of the expert."""
        effort = float(f"{USUAL_EFFORT * self.minutes / USUAL_MINUTES:.2g}")
        return min(max(effort, LEAST_EFFORT), MOST_EFFORT)

    def games_for(self, share: float, work: float, times: int = 1) -> int:
        """For a match with a share of the time, and `times` the games of a duel at most."""
        if self.games:
            return times * self.games
        most = times * MOST_GAMES * max(1.0, self.minutes / USUAL_MINUTES)
        games = min(max(share * self.minutes * PLAYING_WORK / work, FEWEST_GAMES), most)
        return int(float(f"{games:.2g}"))


def game_size(subject: Subject, design: Design, agent: Agent) -> GameSize:
    """From a few games on deals of their own. An agent that needs training must have had it."""
    subject.show(f"Sizing the games of {agent.name}", 0, None)
    match, costs = subject.match(design, [agent], PILOT_SEED, rotate=False), None
    if not subject.interpret:
        costs = subject.trainer(design).survey.traits.costs
    work, moves, choices, games = 0.0, 0, 0, 0
    while games < PILOT_GAMES and work < PILOT_WORK:
        before, (tables,) = match.steps, match.play(range(games, games + 1))
        options = tables["moves"]["options"].to_numpy()
        steps, decisions = match.steps - before, int((options > 1).sum())
        work += GAME_WORK + steps * (costs.step + costs.random_move if costs else PYTHON_STEP)
        if costs:
            work += len(options) * (MOVE_WORK + costs.legal + costs.redeal)
            work += len(options) * PYTHON_CHOICE if match.calls_python else 0
        work += decisions * agent.strategy.move_work if agent.strategy else 0
        moves, choices, games = moves + len(options), choices + len(tables["choices"]), games + 1
    return GameSize(work / games, moves / games, choices / games)
