"""The course of the experts' games: what players have, and where their points come from."""

from dataclasses import replace

from ....analysis.findings.evidence import Evidence
from ....analysis.metrics.matches.resources import points, resources
from ....analysis.statistics.estimates import joined
from ....engine.play.match import Match
from ...holdings import holdings
from ..rounds import Recipe
from .arena import Arena


def with_economy(arena: Arena, evidence: Evidence) -> Recipe[Evidence]:
    piece = arena.alone(evidence.panel.expert, 0)
    tables = (yield from arena.play([piece])).tables
    match = Match(arena.design, [*map(arena.subject.agent, piece.agents)], arena.seed, piece.rotate)
    found = [resources(holdings(match, tables["moves"]), tables["games"])]
    if arena.design.game.is_scored:
        events = tables["events"]
        found.append(points(events[~events.event.isin(evidence.roles)], tables["games"]))
    return replace(evidence, economy=joined(found))
