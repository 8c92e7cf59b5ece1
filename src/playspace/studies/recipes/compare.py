"""Play two designs on the same deals, and say how they differ."""

import pandas as pd

from ...analysis.metrics.bunches import Reader
from ...analysis.metrics.differences import differences, unpaired
from ...analysis.metrics.registry import compared_metrics
from ...analysis.metrics.renaming import flattened
from ...analysis.statistics.estimates import FALSE_DISCOVERY_RATE, adjusted, joined
from ...analysis.statistics.trainings import over_trainings
from ...engine.agent import Agent
from ...engine.design import Design
from ...errors import InputError, check_range
from ...limits import DETAILED_GAMES, MOST_SAMPLES
from ..line_ups import Agents, games_of
from ..subjects import Subject
from .experts import given_or_expert, who_plays, with_second_expert
from .rounds import Recipe, Round

INCONCLUSIVE = "inconclusive"
ROLE_METRICS = ("role_win_rate", "role_gap")


def compare(
    subject: Subject, a: Design, b: Design, given: Agents | None, games: int, seed: int
) -> Recipe[pd.DataFrame]:
    """Estimates of `b` less `a`, with each side's value and a verdict.

    Each design has experts of its own, trained from nothing, since a warm start would favour the
    strategies of the other. Two share the games, so that the luck of training shows.
    """
    check_range("games", games, 1, MOST_SAMPLES)
    if a.label == b.label:
        raise InputError("the two designs are the same; give each its own K=V with --a and --b")
    subject.check(a, seed)
    subject.check(b, seed)
    agents = given_or_expert(subject, a, given)
    line_ups = yield from with_second_expert(subject, [a, b], agents, games, seed)
    parts = []
    for line_up, count in line_ups:
        parts.append((yield from _compared(subject, a, b, line_up, count, seed)))
    found = over_trainings([part.drop(columns=["a", "b"]) for part in parts])
    sides = pd.concat(parts).groupby("metric")[["a", "b"]].mean()
    found = found.join(sides, on="metric").assign(q=adjusted(found.p.fillna(1)))
    directions = (found.value > 0).map({True: "higher", False: "lower"})
    found["verdict"] = directions.where(found.q < FALSE_DISCOVERY_RATE, INCONCLUSIVE)
    found.attrs["agents"] = who_plays(line_ups)
    return found


def _compared(
    subject: Subject, a: Design, b: Design, agents: list[Agent], games: int, seed: int
) -> Recipe[pd.DataFrame]:
    pieces = [games_of(design, agents, games, recorded=DETAILED_GAMES) for design in (a, b)]
    metrics = compared_metrics(subject.game.events, subject.game.is_scored)
    if not pieces[0].rotate:
        metrics.remove("agent_win_rate")  # It would be the first seat's.
    results = yield Round(pieces, seed, [*metrics, *ROLE_METRICS])

    sides = flattened(results.estimates, agents[0].name)
    roles = sides[sides.metric.str.startswith(ROLE_METRICS)]
    of_roles = unpaired(*(roles[roles.design == design.label] for design in (a, b)))
    found = joined([differences(Reader(results.tables), metrics, b.label), of_roles])
    for name, design in (("a", a), ("b", b)):
        own = sides[sides.design == design.label].set_index("metric")
        found[name] = found.metric.map(own.value)
    return found
