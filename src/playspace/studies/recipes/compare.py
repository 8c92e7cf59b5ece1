"""Play two designs on the same deals, and say how they differ."""

import pandas as pd

from ...analysis.metrics.bunches import Reader
from ...analysis.metrics.differences import differences
from ...analysis.metrics.registry import compared_metrics
from ...analysis.metrics.renaming import flattened
from ...analysis.statistics.estimates import FALSE_DISCOVERY_RATE
from ...engine.design import Design
from ...errors import InputError, check_range
from ...limits import DETAILED_GAMES, MOST_SAMPLES
from ..line_ups import Agents, agents_of, games_of
from ..subjects import Subject
from .rounds import Recipe, Round

INCONCLUSIVE = "inconclusive"


def compare(
    subject: Subject, a: Design, b: Design, given: Agents, games: int, seed: int
) -> Recipe[pd.DataFrame]:
    """Estimates of `b` less `a`, with each side's value and a verdict."""
    check_range("games", games, 1, MOST_SAMPLES)
    if a.label == b.label:
        raise InputError("the two designs are the same; give each its own K=V with --a and --b")
    agents = agents_of(subject, a, given)
    subject.check(a, seed)
    subject.check(b, seed)
    pieces = [games_of(design, agents, games, recorded=DETAILED_GAMES) for design in (a, b)]
    metrics = compared_metrics(subject.game.events, subject.game.is_scored)
    if not pieces[0].rotate:
        metrics.remove("agent_win_rate")  # It would be the first seat's.
    results = yield Round(pieces, seed, metrics)

    found = differences(Reader(results.tables), metrics, b.label)
    sides = flattened(results.estimates, agents[0].name)
    for name, design in (("a", a), ("b", b)):
        own = sides[sides.design == design.label].set_index("metric")
        found[name] = found.metric.map(own.value)
    directions = (found.value > 0).map({True: "higher", False: "lower"})
    return found.assign(verdict=directions.where(found.q < FALSE_DISCOVERY_RATE, INCONCLUSIVE))
