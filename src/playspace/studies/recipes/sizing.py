"""Choose a playtest's agents, and as many rollouts and games as its time allows."""

import time
import warnings
from collections.abc import Sequence
from dataclasses import replace

from ...agents import find_agent
from ...engine.agent import Agent
from ...engine.design import Design
from ...errors import Advice, NotCompiled
from ..bench import Bench
from .ladder import CHEAP, MOST_HABITS, MOST_SUSPECTS, STEP, Ladder, is_search, rollouts_of

FEWEST_ROLLOUTS, TOP_ROLLOUTS = 16, 2048  # Of the top rung.
FEWEST_GAMES, ENOUGH_GAMES, MOST_GAMES = 12, 300, 2000  # Rollouts rise only with enough.
PLAYING = 0.7  # The share of the time that is planned for games.
PILOT = 0.01  # The share for timing one agent.


def sized(
    bench: Bench,
    design: Design,
    given: Sequence[Agent],
    tables: int,
    minutes: float,
    games: int | None,
) -> Ladder:
    """`tables` counts the numbers of players to try. Only time is learnt from the pilot's games."""
    game, seconds = design.game, 60 * minutes
    usual = [
        find_agent(game, name) for name in ["greedy"] * game.is_scored + ["bot"] * game.has_bot
    ]
    given = [*{each.name: each for each in given}.values()]
    simple = [each for each in given if not is_search(each) and each.name != "random"]
    searchers = sorted(filter(is_search, given), key=rollouts_of)
    ladder = Ladder(find_agent(game, "random"), simple, searchers)
    clock = Clock(replace(bench.fresh(3), cores=1), design, PILOT * seconds)
    budget = PLAYING * seconds * bench.threads

    def affordable(each: Ladder) -> float:
        return budget / _cost(each, clock, design.players, tables)

    if not ladder.searchers:
        ladder = replace(ladder, simple=[*{a.name: a for a in [*usual, *simple]}.values()])
        guides, rollouts = game.has_bot and can_guide(bench, design), FEWEST_ROLLOUTS
        ladder = replace(ladder, searchers=_rungs(design, rollouts, guides))
        while (rollouts := 2 * rollouts) <= TOP_ROLLOUTS:
            if (
                affordable(higher := replace(ladder, searchers=_rungs(design, rollouts, guides)))
                < ENOUGH_GAMES
            ):
                break
            ladder = higher
    games = games or int(float(f"{min(max(affordable(ladder), FEWEST_GAMES), MOST_GAMES):.2g}"))
    return replace(ladder, games=games)


def can_guide(bench: Bench, design: Design) -> bool:
    try:
        if not bench.interpret:
            bench.play(bench.match(design, [find_agent(design.game, "guided:1")]), 1)
    except NotCompiled:
        warnings.warn("bot does not compile, so it cannot guide the search", Advice, 1)
        return False
    return True


class Clock:
    """The CPU seconds of one game with an agent in every seat."""

    def __init__(self, bench: Bench, design: Design, allowance: float) -> None:
        self.bench, self.design, self.allowance = bench, design, allowance
        self.timed: dict[str, float] = {}

    def __call__(self, agent: Agent) -> float:
        """A search is timed at a fraction of its rollouts."""
        if not is_search(agent):
            return self._time(agent)
        rollouts = rollouts_of(agent)
        fewer = max(1, rollouts // STEP)
        name = f"{agent.name.partition(':')[0]}:{fewer}"
        return self._time(find_agent(self.design.game, name)) * rollouts / fewer

    def _time(self, agent: Agent) -> float:
        if agent.name not in self.timed:
            self.bench.show(f"Timing {agent.name}", 0, 1)
            match, games, spent = self.bench.match(self.design, [agent]), 0, 0.0
            match.finals(range(0))  # Compiling does not count.
            while spent < self.allowance / 4 and games < MOST_GAMES:
                start, numbers = time.thread_time(), range(games, 2 * games + 1)
                [*match.play(numbers, record=False)]
                games, spent = numbers.stop, spent + time.thread_time() - start
            self.timed[agent.name] = spent / games
        return self.timed[agent.name]


def _rungs(design: Design, rollouts: int, guides: bool) -> list[Agent]:
    counts = sorted({max(4, rollouts // STEP**2), rollouts // STEP, rollouts})
    names = [f"mcts:{count}" for count in counts] + [f"guided:{rollouts}"] * guides
    return [find_agent(design.game, name) for name in names]


def _cost(ladder: Ladder, clock: Clock, players: int, tables: int) -> float:
    """The seconds of a whole playtest, for each of its `games`."""
    one, top, dearest = 1 / max(players, 2), clock(ladder.top), max(map(clock, ladder.searchers))
    duels = sum(n * (one * clock(a) + (1 - one) * clock(b)) for a, b, n in ladder.meetings())
    selves = CHEAP * clock(ladder.random) + 2 * clock(ladder.searchers[0]) + 2 * dearest
    tried = dearest * ladder.trying / ladder.rollouts
    return duels + selves * tables + MOST_HABITS * one * top + MOST_SUSPECTS * 4 * tried
