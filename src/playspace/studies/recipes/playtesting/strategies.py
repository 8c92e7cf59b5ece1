"""The rounds of a playtest that find the ways to win, and set them against each other."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, permutations

import pandas as pd

from ....analysis.findings.evidence import Action, Evidence, Mark, Way
from ....analysis.findings.strength import worth_rows
from ....analysis.metrics.actions import profiles
from ..rounds import Recipe
from .arena import Arena
from .experiments import CHEAP, restricted_name

MOST_WAYS, MOST_WITHHELD, MOST_MARKS = 4, 4, 3
PROFILE, DUEL = 0.01, 0.015  # Shares of the time for games.
VIABLE = 0.25  # Of an even share, that a way must take from the expert's own.
KEY = 0.02  # The least worth of an action that may have a way built on it.


def with_strategies(arena: Arena, evidence: Evidence) -> Recipe[Evidence]:
    """A way is the policy kept from some actions, so its results are an experiment's.

    The candidates are the clusters of the expert's own play, the second expert's play, and what
    the expert turns to without each action that it most relies on.
    """
    if not evidence.appraisers:
        return evidence
    free, *second = evidence.appraisers
    own = yield from _players(arena, free)
    pure = [*_of_clusters(arena, profiles.clusters(own), free)]
    others = [restricted_name(arena, "denied", [x]) for x in _key_actions(evidence)]
    ways: dict[str, pd.Series] = {} if pure else {free: own.mean()}
    for name in dict.fromkeys([*pure, *second, *others]):
        if len(ways) < MOST_WAYS and (yield from _is_viable(arena, evidence, name, free)):
            way = (yield from _players(arena, name)).mean()
            if all(profiles.is_distinct(way, other) for other in ways.values()):
                ways[name] = way
    ways = ways or {free: own.mean()}
    pairs = [(a, b) for a, b in (combinations if evidence.even == 0.5 else permutations)(ways, 2)]
    duels = yield from arena.meet([(*pair, DUEL) for pair in pairs], CHEAP)
    results = dict(zip(pairs, duels, strict=True))
    return replace(evidence, ways=[*_described(ways)], way_duels=results)


def _players(arena: Arena, name: str) -> Recipe[pd.DataFrame]:
    piece = arena.alone(name, PROFILE, recorded=0.25)
    piece = piece.between(0, min(piece.stop, piece.recorded))
    return profiles.profiles((yield from arena.play([piece])).tables["offers"])


def _of_clusters(arena: Arena, clusters: list[pd.Series], free: str) -> Iterator[str]:
    for cluster in clusters:
        avoided = [Action(*each) for each in profiles.avoided(cluster, clusters)]
        yield restricted_name(arena, "denied", avoided) if avoided else free


def _key_actions(evidence: Evidence) -> list[Action]:
    """One for each card."""
    least, keys = KEY * evidence.payoffs.edge_unit, dict[str, Action]()
    for action, row in worth_rows(evidence.worths).items():
        if row.low > least:
            keys.setdefault(action.subject or action.kind, action)
    return [*keys.values()][:MOST_WITHHELD]


def _is_viable(arena: Arena, evidence: Evidence, name: str, free: str) -> Recipe[bool]:
    if name == free:
        return True
    yield from arena.train([name])
    (row,) = yield from arena.meet([(name, free, DUEL)])
    return bool(row.value > VIABLE * evidence.even)


def _described(ways: Mapping[str, pd.Series]) -> Iterator[Way]:
    for agent, way in ways.items():
        found = profiles.marks(way, [other for name, other in ways.items() if name != agent])
        marks = [Mark(Action(*action), *times) for action, *times in found.itertuples()]
        yield Way(agent, marks[:MOST_MARKS])
