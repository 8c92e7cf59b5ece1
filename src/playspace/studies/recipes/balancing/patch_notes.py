"""Say what a balance changed, and what became of each problem."""

from collections.abc import Iterable, Iterator, Sequence

from ....analysis.findings import Finding
from ....analysis.findings.changes import gravest
from ....analysis.findings.evidence import Evidence
from ....analysis.findings.moves import DEAD, not_dead
from ....analysis.findings.roles import ROLES
from ....analysis.findings.strength import STRONG, not_strong
from ....analysis.findings.verdicts import FAULT, FINE, PROBLEM, UNSURE
from ....tables.labels import spell
from ...pieces import Values
from .knobs import Knob

WIDEN = "Widen the ranges, let another setting vary, or change the rule itself."
NO_PROBLEM = "The playtest found no problem, so nothing is changed."
NO_CURE = "No change in these ranges was found that does more good than harm."
NO_LONGER = "No longer shown, but not ruled out"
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


def fates(
    before: Sequence[Finding], after: Sequence[Finding], evidence: Evidence | None
) -> Iterator[Finding]:
    """The evidence is that of the later playtest."""
    earlier, later = problems_among(before), problems_among(after)
    verdicts = gravest(after)
    for found in earlier:
        left = [each for each in later if _overlap(found, each)]
        now = verdicts.get(found.kind, Finding(found.kind, FINE, ""))
        if left:
            yield _not_mended(found, left[0])
        elif now.severity == FINE:
            yield Finding(found.kind, FINE, f"Mended: {found.heading}. {now.details}".strip())
        elif evidence and (facts := _ruling_out(found, evidence)):
            yield Finding(found.kind, FINE, f"Mended: {found.heading}. {facts}")
        elif now.severity == UNSURE and _overlap(found, now):
            yield Finding(found.kind, UNSURE, f"{NO_LONGER}: {found.heading}. {now.details}")
        else:  # The later finding is about other cards.
            yield Finding(found.kind, UNSURE, f"{NO_LONGER}: {found.text}")
    for found in later:
        if not any(_overlap(found, each) for each in earlier):
            yield found._replace(text=f"Shown now, but hardly moved by the change: {found.text}")


def _ruling_out(problem: Finding, evidence: Evidence) -> str:
    """The cards that it names may be cleared, though others now have its kind of problem."""
    if problem.kind == STRONG.kind:
        return not_strong(evidence, problem.about)
    return not_dead(evidence, problem.about) if problem.kind == DEAD.kind else ""


def _not_mended(old: Finding, new: Finding) -> Finding:
    """It gives the earlier figures too, since mending one problem can make another worse."""
    text = f"Not mended: {new.text}"
    if new.details != old.details:
        text += f" Before the change: {old.details}"
    return Finding(new.kind, new.severity, text, remedy=WIDEN)


def _overlap(one: Finding, other: Finding) -> bool:
    """Is some of it the same problem? Any uneven role is, but another dead card is not."""
    if one.kind != other.kind:
        return False
    if one.kind == ROLES.kind or not one.about or not other.about:
        return True
    return not set(one.about).isdisjoint(other.about)
