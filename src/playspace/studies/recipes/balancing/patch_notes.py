"""Say what a balance changed, and what became of each problem."""

from collections.abc import Iterable, Iterator, Sequence

from ....analysis.findings import Finding
from ....analysis.findings.changes import gravest
from ....analysis.findings.verdicts import FAULT, FINE, PROBLEM, UNSURE
from ....tables.labels import spell
from ...pieces import Values
from .knobs import Knob

WIDEN = "Widen the ranges, let another setting vary, or change the rule itself."
NO_PROBLEM = "The playtest found no problem, so nothing is changed."
NO_CURE = "No change in these ranges was found that does more good than harm."
CONFIRMED = "That change had a playtest of its own, with new experts and fresh games."


def problems_among(findings: Iterable[Finding]) -> list[Finding]:
    return [found for found in findings if found.severity in (FAULT, PROBLEM)]


def patch(
    knobs: Sequence[Knob], change: Values, files: Iterable[str], command: str
) -> Iterator[Finding]:
    """`command` gives the playtest that confirmed it."""
    for knob in (knob for knob in knobs if knob.name in change):
        column = knob.name.partition(f".{knob.card}.")[2]
        what = f"{knob.card}: {column}" if knob.card else knob.name
        yield Finding("patch", "", f"{what} {spell(knob.own)} → {spell(change[knob.name])}")
    tables = (f"The mended table is {name}, beside the report." for name in files)
    yield Finding("confirmation", "", " ".join([CONFIRMED, *tables]), command=command)


def no_patch(findings: Sequence[Finding]) -> Finding:
    if problems_among(findings):
        return Finding("design", "", NO_CURE)
    if any(found.severity == UNSURE for found in findings):
        return Finding("design", "", f"{NO_PROBLEM} More --minutes may settle what is unsure.")
    return Finding("design", "", NO_PROBLEM)


def fates(before: Sequence[Finding], after: Sequence[Finding]) -> Iterator[Finding]:
    problems, verdicts = problems_among(before), gravest(after)
    for found in problems:
        now = verdicts.get(found.kind, Finding(found.kind, FINE, ""))
        if now.severity == FINE:
            yield Finding(found.kind, FINE, f"Mended: {found.heading}. {now.details}".strip())
        elif now.severity == UNSURE:
            text = f"No longer shown, but not ruled out: {found.heading}. {now.details}"
            yield Finding(found.kind, UNSURE, text)
        else:
            yield Finding(found.kind, now.severity, f"Not mended: {now.text}", remedy=WIDEN)
    for found in problems_among(after):
        if all(found.kind != each.kind for each in problems):
            yield found._replace(text=f"Shown now, but hardly moved by the change: {found.text}")
