"""Choose a playtest's agents, and as many rollouts and games as its time allows."""

import time
import warnings
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...engine.agent import Agent
from ...engine.design import Design
from ...errors import Advice, NotCompiled
from ...files import cache_folder, forget_unused, write_text
from ...limits import FRESH_SEEDS
from ...sources import key_of
from ..identity import identity
from ..subjects import Subject
from .ladder import CHEAP, MOST_HABITS, MOST_SUSPECTS, STEP, Ladder, is_search, rollouts_of

FEWEST_ROLLOUTS, TOP_ROLLOUTS = 16, 2048  # Of the top rung.
FEWEST_GAMES, ENOUGH_GAMES, MOST_GAMES = 12, 300, 2000  # Rollouts rise only with enough.
PLAYING = 0.7  # The share of the time that is planned for games.
PILOT = 0.01  # The share for timing one agent.
PILOT_SEEDS = 3 * FRESH_SEEDS
SUFFIX = ".playspace-time"


def sized(
    subject: Subject,
    design: Design,
    given: Sequence[Agent],
    tables: int,
    minutes: float,
    games: int | None,
    seed: int,
) -> Ladder:
    """`tables` counts the numbers of players to try. Only time is learnt from the pilot's games."""
    game, seconds = design.game, 60 * minutes
    usual = [subject.agent("greedy")] if game.is_scored else []
    usual += [subject.agent("bot")] if game.has_bot else []
    given = [*{each.name: each for each in given}.values()]
    simple = [each for each in given if not is_search(each) and each.name != "random"]
    searchers = sorted(filter(is_search, given), key=rollouts_of)
    ladder = Ladder(subject.agent("random"), simple, searchers)
    clock = Clock(subject, design, PILOT * seconds, seed + PILOT_SEEDS)
    budget = PLAYING * seconds * subject.threads

    def affordable(each: Ladder) -> float:
        return budget / _cost(each, clock, design.players, tables)

    if not ladder.searchers:
        ladder = replace(ladder, simple=[*{a.name: a for a in [*usual, *simple]}.values()])
        guides, rollouts = game.has_bot and can_guide(subject, design), FEWEST_ROLLOUTS
        ladder = replace(ladder, searchers=_rungs(subject, rollouts, guides))
        while (rollouts := 2 * rollouts) <= TOP_ROLLOUTS:
            higher = replace(ladder, searchers=_rungs(subject, rollouts, guides))
            if affordable(higher) < ENOUGH_GAMES:
                break
            ladder = higher
    games = games or int(float(f"{min(max(affordable(ladder), FEWEST_GAMES), MOST_GAMES):.2g}"))
    return replace(ladder, games=games)


def can_guide(subject: Subject, design: Design) -> bool:
    try:
        if not subject.interpret:
            subject.match(design, [subject.agent("guided:1")], 1, rotate=False).finals(range(1))
    except NotCompiled:
        warnings.warn("bot does not compile, so it cannot guide the search", Advice, 1)
        return False
    return True


class Clock:
    """The CPU seconds of one game with an agent in every seat.

    Times are kept in the cache, so a playtest that is started again gets the same sizes.
    """

    def __init__(self, subject: Subject, design: Design, allowance: float, seed: int) -> None:
        self.subject, self.design, self.allowance, self.seed = subject, design, allowance, seed
        self.timed: dict[str, float] = {}

    def __call__(self, agent: Agent) -> float:
        """A search is timed at a fraction of its rollouts."""
        if not is_search(agent):
            return self._time(agent)
        rollouts = rollouts_of(agent)
        fewer = max(1, rollouts // STEP)
        name = f"{agent.name.partition(':')[0]}:{fewer}"
        return self._time(self.subject.agent(name)) * rollouts / fewer

    def _time(self, agent: Agent) -> float:
        if agent.name not in self.timed:
            subject, design = self.subject, self.design
            who = identity(subject, design, [agent.name]), subject.source.game, agent.name
            key = key_of(who, design.label, subject.interpret, self.allowance)
            kept = cache_folder() / f"{key}{SUFFIX}"
            try:
                self.timed[agent.name] = float(kept.read_bytes())
            except (OSError, ValueError):
                self.timed[agent.name] = self._measure(agent)
                with suppress(OSError):
                    write_text(kept, repr(self.timed[agent.name]))
                    forget_unused(kept.parent, SUFFIX)
        return self.timed[agent.name]

    def _measure(self, agent: Agent) -> float:
        self.subject.show(f"Timing {agent.name}", 0, 1)
        match, games, spent = self.subject.match(self.design, [agent], self.seed, False), 0, 0.0
        match.finals(range(0))  # Compiling does not count.
        while spent < self.allowance / 4 and games < MOST_GAMES:
            start, numbers = time.thread_time(), range(games, 2 * games + 1)
            [*match.play(numbers, record=False)]
            games, spent = numbers.stop, spent + time.thread_time() - start
        return spent / games


def _rungs(subject: Subject, rollouts: int, guides: bool) -> list[Agent]:
    counts = sorted({max(4, rollouts // STEP**2), rollouts // STEP, rollouts})
    names = [f"mcts:{count}" for count in counts]
    return [*map(subject.agent, [*names, f"guided:{rollouts}"] if guides else names)]


def _cost(ladder: Ladder, clock: Clock, players: int, tables: int) -> float:
    """The seconds of a whole playtest, for each of its `games`."""
    one, top, dearest = 1 / max(players, 2), clock(ladder.top), max(map(clock, ladder.searchers))
    duels = sum(n * (one * clock(a) + (1 - one) * clock(b)) for a, b, n in ladder.meetings())
    selves = CHEAP * clock(ladder.random) + 2 * clock(ladder.searchers[0]) + 2 * dearest
    tried = dearest * ladder.trying / ladder.rollouts
    return duels + selves * tables + MOST_HABITS * one * top + MOST_SUSPECTS * 4 * tried
