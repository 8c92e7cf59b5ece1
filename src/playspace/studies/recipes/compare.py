"""Play two designs on the same deals, and say how they differ."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from ...analysis.metrics.per_game import differences, means, per_game
from ...analysis.statistics.estimates import FALSE_DISCOVERY_RATE
from ...engine.agent import Agent
from ...engine.design import Design
from ...errors import InputError
from ...limits import DETAILED_GAMES
from ..bench import Bench

INCONCLUSIVE = "inconclusive"


def measured(
    bench: Bench, design: Design, agents: Sequence[Agent], games: int, what: str = ""
) -> pd.DataFrame:
    """A row for each game. Metrics of moves and leads are from the first games only."""
    match = replace(bench.match(design, agents), detailed=0)
    played = bench.play(match, games, DETAILED_GAMES, what)
    return per_game(played, has_leads(design))


def has_leads(design: Design) -> bool:
    return design.game.is_scored and design.players > 1


def compare(
    bench: Bench, a: Design, b: Design, agents: Sequence[Agent], games: int
) -> pd.DataFrame:
    """Estimates of `b` less `a`, with each side's value and a verdict."""
    if a.label == b.label:
        raise InputError("the two designs are the same; give each its own K=V with --a and --b")
    bench.check(a)
    bench.check(b)
    sides = [measured(bench, each, agents, games, each.label or "The default") for each in (a, b)]
    is_mirror = len({agent.name for agent in agents}) == 1  # Then it is the first seat's.
    found = differences(*(side.drop(columns=["agent_win_rate"] * is_mirror) for side in sides))
    for name, side in zip("ab", sides, strict=True):
        found[name] = found.metric.map(means(side, "", {}).set_index("metric").value)
    directions = (found.value > 0).map({True: "higher", False: "lower"})
    return found.assign(verdict=directions.where(found.q < FALSE_DISCOVERY_RATE, INCONCLUSIVE))
