"""Examine a design, and then measure what would mend its problems."""

from dataclasses import replace

from ...analysis.findings import Finding, fairness
from ...analysis.findings.verdicts import PROBLEM
from ...engine.design import Design
from ...tables.labels import label
from ..subjects import Subject
from .balancing.remedies import with_remedies
from .outcomes import Outcome
from .playtesting.examination import Request, examine
from .rounds import Recipe

__all__ = ["Request", "playtest"]


def playtest(subject: Subject, design: Design, request: Request) -> Recipe[Outcome]:
    """A problem of another number of players is left to a `balance` of that."""
    outcome, arena, evidence, other_tables = yield from examine(subject, design, request)
    if not arena or not evidence:
        return outcome
    elsewhere: dict[Finding, Finding] = {}
    for table in other_tables:
        settings = label({**design.values, "players": table.payoffs.players})
        for found in (x for x in fairness.seats(table, True) if x.severity == PROBLEM):
            elsewhere[found] = found._replace(command=subject.command("balance", settings))
    own = [found for found in outcome.findings if found not in elsewhere]
    remedied = dict(zip(own, (yield from with_remedies(arena, evidence, own)), strict=True))
    said = ((remedied | elsewhere)[found] for found in outcome.findings)
    return replace(outcome, findings=[_with_command(found, outcome.command) for found in said])


def _with_command(found: Finding, again: str) -> Finding:
    """What no setting can mend takes an edit, and then the same playtest."""
    return found._replace(command=found.command or again) if found.severity == PROBLEM else found
