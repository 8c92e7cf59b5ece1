"""The rounds of a playtest that measure factions, characters and decks."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from ....analysis.findings.evidence import Evidence
from ....analysis.metrics.registry import ROLES, names_of
from ....analysis.statistics.estimates import joined
from ..rounds import Recipe
from .arena import Arena
from .policies import adaptable, dealt, seeds_of

SHARE, MANY = 0.12, 6  # Of the time for games, and times the games of a duel, for each policy.
USUAL_ROLES = 5  # With more, each is in fewer of the games.


def with_roles(arena: Arena, evidence: Evidence) -> Recipe[Evidence]:
    """Experts would all choose the same, so roles that are chosen are dealt instead."""
    roles, panel = arena.subject.roles(arena.design), evidence.panel
    if not roles.names:
        return evidence
    seeds, stand_ins = seeds_of(arena, evidence), []
    if roles.moves and arena.can_train:
        stand_ins = [dealt(arena, roles.moves, seed) for seed in seeds]
    elif arena.has_network(panel.expert):
        stand_ins = [adaptable(arena, seed) for seed in seeds]
    yield from arena.train(stand_ins)
    are_dealt = bool(roles.moves and stand_ins)
    found = yield from role_rates(arena, stand_ins if are_dealt else [*stand_ins, *panel.judges])
    estimates = joined([evidence.estimates, found])
    return replace(evidence, estimates=estimates, roles=roles.names, stand_ins=stand_ins)


def role_rates(arena: Arena, agents: Sequence[str]) -> Recipe[pd.DataFrame]:
    more = max(1, len(arena.subject.roles(arena.design).names) // USUAL_ROLES)
    pieces = [arena.alone(name, SHARE, MANY * more, recorded=0.25) for name in agents]
    return (yield from arena.measure(pieces, names_of(ROLES)))
