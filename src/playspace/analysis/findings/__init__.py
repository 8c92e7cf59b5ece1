"""A playtest's findings in plain sentences. docs/playtest.md lists the limits that they apply."""

from collections.abc import Iterable, Sequence

from ..metrics import registry
from . import course, depth, fairness, moves, roles, strategies, strength, trust
from .evidence import Evidence
from .verdicts import FAULT, SEVERITIES, Finding

__all__ = ["FAULT", "Finding", "findings", "in_order", "judged_metrics"]


def judged_metrics(events: Iterable[str], is_scored: bool) -> list[str]:
    """Those that findings take from each agent's games against itself."""
    names = registry.compared_metrics(events, is_scored)
    names += [*registry.names_of(registry.LENGTHS), "seat_share", "side_share", "last_move"]
    return [*names, "leader_wins"] if is_scored else names


def findings(evidence: Evidence, other_tables: Sequence[Evidence] = ()) -> list[Finding]:
    """Among those of one severity, the earlier matter more."""
    tables = sorted([evidence, *other_tables], key=lambda each: each.payoffs.players)
    first = (
        trust.value,
        trust.trust,
        course.unfinished,
        depth.unwinnable,
        depth.luck,
        depth.habits,
        roles.advantage,
        strength.strong,
    )
    later = (
        *(moves.dominant, moves.unreachable, moves.dead, course.endings, course.exits),
        *(course.leads, course.length, course.branching, depth.success, depth.ladder),
        *(strategies.strategies, strategies.course, strategies.points),
        *(course.beginners, course.events, moves.chains),
    )
    return [
        *(found for topic in first for found in topic(evidence)),
        *(found for table in tables for found in fairness.seats(table, len(tables) > 1)),
        *(found for topic in later for found in topic(evidence)),
    ]


def in_order(found: Iterable[Finding]) -> list[Finding]:
    return sorted(found, key=lambda each: SEVERITIES.index(each.severity))
