"""A playtest's findings in plain sentences. docs/playtest.md lists the limits that they apply."""

from collections.abc import Iterable

from ..metrics import registry
from . import course, depth, fairness, moves
from .evidence import FAULT, SEVERITIES, Evidence, Finding
from .verdicts import FALSE_ALARMS

__all__ = ["FAULT", "PROMISE", "Finding", "findings", "in_order", "judged_metrics"]
PROMISE = (
    f"A game that has none of these problems gets a false alarm in at most {FALSE_ALARMS:.0%} of "
    "playtests. People may play differently from these agents: mcts:64 imagines 64 random "
    "endings for each move, guided imagines them with the game's bot, and greedy takes the most "
    "points at once."
)


def judged_metrics(events: Iterable[str], is_scored: bool) -> list[str]:
    """Those that findings take from each agent's games against itself."""
    names = registry.compared_metrics(events, is_scored)
    names += [*registry.names_of(registry.LENGTHS), "seat_share", "last_move"]
    return [*names, "leader_wins"] if is_scored else names


def findings(evidence: Evidence) -> list[Finding]:
    """Among those of one severity, the earlier matter more."""
    topics = (
        *(course.unfinished, depth.shortcuts, depth.luck, moves.habits, fairness.seats),
        *(moves.dominant, moves.dead, course.endings, course.exits, course.leads),
        *(course.length, moves.branching, depth.ladder, course.events, moves.chains),
    )
    return [found for topic in topics for found in topic(evidence)]


def in_order(found: Iterable[Finding]) -> list[Finding]:
    return sorted(found, key=lambda each: SEVERITIES.index(each.severity))
