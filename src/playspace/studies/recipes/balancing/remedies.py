"""Give each problem the change that moves it most, and a command to try."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from math import hypot, isnan
from typing import Any, NamedTuple

import pandas as pd

from ....analysis.findings import Finding
from ....analysis.findings.evidence import Evidence
from ....analysis.findings.gauges import Gauge, gauges_of
from ....analysis.findings.verdicts import PROBLEM
from ....analysis.wording import listing
from ....tables.labels import label, spell
from ..playtesting.arena import Arena
from ..playtesting.experiments import SOLVING_WORK
from ..rounds import Recipe
from .knobs import Knob, usual_knobs
from .probes import Prober
from .search import by_relevance, likelier_first

MOST_KNOBS, MOST_PROBES = 6, 6
NOTABLE = 0.25  # Of a miss, that a change must remove.
ENOUGH = 0.9  # Of a problem's whole miss. No other change could then do much more.
NEAR, FAR = 0.4, 1.0  # Of the way along a usual range.


class Lever(NamedTuple):
    """What one change did to a problem."""

    knob: Knob
    value: Any
    gain: float  # In the miss of all its gauges.
    gauge: Gauge  # The one that gained most,
    reading: float  # as it then stood,
    games: int  # in so many games.


class Case(NamedTuple):
    """One problem."""

    gauges: list[Gauge]
    tried: list[str]  # Knobs.
    levers: list[Lever]

    @property
    def is_mended(self) -> bool:
        miss = sum(gauge.miss(gauge.value) for gauge in self.gauges)
        return any(lever.gain >= ENOUGH * miss for lever in self.levers)


Turn = tuple[Case, Knob, Any]


def with_remedies(
    arena: Arena, evidence: Evidence, said: Sequence[Finding]
) -> Recipe[list[Finding]]:
    """The problems take turns at the probes until mended. No knob that helped is turned again."""
    problems = [found for found in said if found.severity == PROBLEM]
    gauges = [gauge for gauge in gauges_of(evidence, problems) if gauge.is_target]
    cases = {found: Case([x for x in gauges if x.bears_on(found)], [], []) for found in problems}
    cases = {found: case for found, case in cases.items() if case.gauges}
    knobs, prober = usual_knobs(arena.design), Prober(arena, evidence)
    turns = [_turns(case, knobs, evidence) for case in cases.values()]
    probes = _affordable_probes(arena, evidence)
    for case, knob, value in filter(None, chain.from_iterable(zip_longest(*turns))):
        if len(prober.found.keys() - {""}) >= probes:
            break
        if not case.is_mended and all(lever.knob != knob for lever in case.levers):
            base = yield from prober.probe({}, gauges)
            changed = yield from prober.probe({knob.name: value}, gauges)
            if changed is not None:
                case.tried.append(knob.name)
                case.levers.extend(_lever(knob, value, case.gauges, base, changed))
    return [_remedied(arena, x, cases[x], bool(knobs)) if x in cases else x for x in said]


def _turns(case: Case, knobs: Sequence[Knob], evidence: Evidence) -> Iterator[Turn]:
    """Each of its likeliest knobs the likelier way, and then the other way, and further."""
    later = []
    for knob in by_relevance(knobs, case.gauges, evidence)[:MOST_KNOBS]:
        first, *others = likelier_first(knob, case.gauges, NEAR)
        yield case, knob, first
        further = likelier_first(knob, case.gauges, FAR)[0]
        later += [(case, knob, value) for value in (*others, further) if value != first]
    yield from later


def _affordable_probes(arena: Arena, evidence: Evidence) -> int:
    if not evidence.panel.is_solved:
        return MOST_PROBES if arena.can_train else 0
    work = arena.training(evidence.panel.expert)["work"]
    return min(int(SOLVING_WORK * arena.budget.minutes / (1 + work)), MOST_PROBES)


def _lever(
    knob: Knob, value: Any, gauges: Sequence[Gauge], base: pd.DataFrame, changed: pd.DataFrame
) -> Iterator[Lever]:
    """There is one only if some gauge surely gains, and they gain together."""
    total, sure = 0.0, []
    for gauge in gauges:
        before, after = gauge.read(base), gauge.read(changed)
        if isnan(change := after.value - before.value):
            return
        reading = gauge.moved(change)
        total += (gain := gauge.miss(gauge.value) - gauge.miss(reading))
        is_sure = abs(change) > hypot(before.reach, after.reach)
        if is_sure and gain > NOTABLE * gauge.miss(gauge.value):
            sure.append((gain, Lever(knob, value, 0.0, gauge, reading, after.games)))
    if sure and total > 0:
        yield max(sure, key=lambda pair: pair[0])[1]._replace(gain=total)


def _remedied(arena: Arena, found: Finding, case: Case, has_knobs: bool) -> Finding:
    """The command names a range only where one knob may be enough."""
    if not arena.can_train:
        again = arena.subject.command("playtest", arena.design.label, "--interpret")
        return found._replace(command=again)
    design, tried, ranges = arena.design, [*dict.fromkeys(case.tried)], ""
    if lever := max(case.levers, key=lambda each: each.gain, default=None):
        remedy = _measured(lever, len(tried))
        is_alone = len({gauge.about for gauge in case.gauges if gauge.miss(gauge.value)}) == 1
        if is_alone and lever.knob.name not in design.values:
            ranges = label({lever.knob.name: lever.knob.spelt()})
    elif tried:
        remedy = f"{found.remedy} A first try at {listing(tried)} did little."
    elif has_knobs:
        remedy = found.remedy
    else:
        remedy = f"{found.remedy} Make the amount a parameter, and this command will find it."
    command = arena.subject.command("balance", f"{design.label} {ranges}")
    return found._replace(remedy=remedy, command=command)


def _measured(lever: Lever, knobs: int) -> str:
    knob, gauge = lever.knob, lever.gauge
    verb = "Change" if not knob.is_range else "Raise" if lever.value > knob.own else "Lower"
    among = f" Of {knobs} settings that were tried, it did most." if knobs > 1 else ""
    return (
        f"{verb} {knob.name}. Going from {spell(knob.own)} to {spell(lever.value)} changed "
        f"{gauge.name}: from {gauge.shown(gauge.value)} to {gauge.shown(lever.reading)}, in "
        f"{lever.games:,} games by players who had adapted.{among}"
    )
