"""The numbers behind a playtest's verdicts, each with the range that it should be in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf, isnan, nan
from typing import Any, NamedTuple

import pandas as pd

from ..metrics.matches.roles import NO_ROLE
from ..statistics.estimates import Query, keys_of, select
from . import course, depth, fairness, moves, roles, strength
from .evidence import Action, Evidence
from .panel import habit_name
from .verdicts import Finding

POINT = 0.01
LIKED, USED, UNIT_OF_LIKING = 0.5, 0.1, 0.1  # Preferences: of a mended action, and of any.
LEAST_SUCCESS = 0.1
SOMETIMES = 0.75  # Of its chances, that an action is taken once it is no longer dominant.
# From even, for a seat or a role that was a problem, and for one that was not. The first leaves
# room for how the search of an expert differs from the network of the trials.
NEARLY_EVEN, UNEVEN = 0.015, 0.045
SLACK = 2  # Units by which a gauge that is already at its limit may get worse.
HARDLY = 4  # Units of a shift between two trials that is too small to have caused a problem.
COURSE = {  # By metric: the kind of finding, and its name in a sentence.
    "unfinished_rate": ("unfinished", "the share of games that never end"),
    "draw_rate": ("draws", "the share of draws"),
    "early_exit_rate": ("early_elimination", "the share of games with an early exit"),
    "leader_wins": ("runaway_leader", "the early leader's share of the wins"),
    "long_rate": ("length", "the share of games that drag on"),
    "forced_rate": ("forced_moves", "the share of forced moves"),
}
Range = tuple[float, float]


class Reading(NamedTuple):
    value: float
    reach: float  # Of its interval.
    games: int


@dataclass(frozen=True)
class Gauge:
    kind: str  # Of finding.
    name: str
    metric: str
    where: Mapping[str, Any]
    value: float  # In the playtest.
    aim: Range  # Where it is a problem, it should be brought well within the limits.
    limits: Range
    unit: float = POINT  # A miss that matters.
    about: str = ""  # A card or a role.
    named: str = ""  # What a finding must be `about`, for this to bear on it.
    reach: float = 0.0  # Of the playtest's interval.
    absent: float = nan  # Its value where there is no estimate.
    is_target: bool = field(default=False, compare=False)

    @property
    def low(self) -> float:
        """One that is no problem must only not become one, or get worse."""
        return self.aim[0] if self.is_target else self.limits[0]

    @property
    def high(self) -> float:
        return self.aim[1] if self.is_target else self.limits[1]

    @property
    def is_local(self) -> bool:
        """It is too noisy to heed, unless its own card may change."""
        return self.metric == "preference" and not self.is_target

    @property
    def is_step(self) -> bool:
        """Players take a move or leave it, so a small change may show nothing."""
        return self.metric in ("preference", "worth", "chosen") or self.value in (0, 1)

    def miss(self, value: float) -> float:
        return max(self.low - value, value - self.high, 0.0) / self.unit

    def hardly_moved(self, old: pd.DataFrame, new: pd.DataFrame) -> bool:
        """Between two trials. A preference gets less room, lest a used action die unnoticed."""
        shift = abs(self.read(new).value - self.read(old).value)
        return shift <= (USED if self.metric == "preference" else HARDLY * self.unit)

    def bears_on(self, found: Finding) -> bool:
        return found.kind == self.kind and (not self.named or self.named in found.about)

    def read(self, estimates: pd.DataFrame) -> Reading:
        rows = select(estimates, Query(metric=self.metric, where={**self.where}))
        if self.kind == "unreachable_action":  # Its name may be a kind or a subject.
            rows = [row for row in rows if self.about in keys_of(row.keys).values()]
        if not rows:
            return Reading(self.absent, 0.0, 0)
        row = max(rows, key=lambda each: each.value)
        return Reading(row.value, _reach(row), row.samples)

    def moved(self, change: float) -> float:
        value = self.value + change
        if self.metric == "excess":
            return value
        return max(value, 0.0) if self.metric == "preference" else min(max(value, 0.0), 1.0)

    def shown(self, value: float) -> str:
        if self.metric == "preference":
            return f"{value:.2f} times"
        is_worth = self.metric in ("excess", "worth")
        text = f"{100 * value:z.2g} in 100" if is_worth else f"{value:.0%}"
        return text.replace("-", "−")


def gauges_of(evidence: Evidence, problems: Sequence[Finding]) -> list[Gauge]:
    """Those of the problems are targets. The limits of the others take in what they are now."""
    found = []
    for topic in (_roles, _cards, _seats, _actions, _skill, _course):
        for gauge in topic(evidence):
            low, high = gauge.limits
            slack = SLACK * gauge.unit
            limits = min(low, gauge.value - slack), max(high, gauge.value + slack)
            is_target = any(map(gauge.bears_on, problems))
            found.append(replace(gauge, limits=limits, is_target=is_target))
    return [gauge for gauge in found if not isnan(gauge.value)]


def _reach(row: Any) -> float:
    return float(row.high - row.low) / 2


def _about_even(evidence: Evidence, even: float, aim: float) -> tuple[Range, Range, float]:
    """The aim, the limits and the unit. They shrink where stakes are small."""
    above, below = fairness.limits(evidence, even, aim, UNEVEN)
    unit = POINT * (above.alarm - even) / aim
    return (below.alarm, above.alarm), (below.clear, above.clear), unit


def _roles(evidence: Evidence) -> Iterator[Gauge]:
    for role, row in roles.rates(evidence).items():
        if role != NO_ROLE:
            ranges = _about_even(evidence, roles.even_rate(evidence), NEARLY_EVEN)
            name, where = f"the wins of “{role}”", {"role": role}
            gauge = Gauge("role_advantage", name, "role_win_rate", where, row.value, *ranges)
            yield replace(gauge, about=role, reach=_reach(row))


def _seats(evidence: Evidence) -> Iterator[Gauge]:
    places = fairness.places_of(evidence)
    for place in places[:1] if len(places) == 2 else places:  # The other would count it twice.
        row = evidence.measured(place.metric, **place.where)
        ranges = _about_even(evidence, 1 / len(places), NEARLY_EVEN)
        name = f"the share of {place.name}"
        gauge = Gauge("seat_advantage", name, place.metric, place.where, row.value, *ranges)
        yield replace(gauge, reach=_reach(row))


def _cards(evidence: Evidence) -> Iterator[Gauge]:
    for card in strength.appraisals(evidence.worths, evidence.cards, evidence.payoffs):
        room, action = card.limit - card.par, card.action
        name = f"the worth of {action}, over that of a usual card"
        ranges = (-inf, room / 2), (-inf, room)
        gauge = Gauge("strong_action", name, "excess", action._asdict(), card.excess, *ranges)
        yield replace(gauge, about=action.subject, named=action.name)


def _actions(evidence: Evidence) -> Iterator[Gauge]:
    worths = strength.worth_rows(evidence.worths) if evidence.has_exact_worths else {}
    for action, row in moves.preferences(evidence).items():
        gauge = _liking("dead_action", action, action._asdict(), row.value)
        if action in worths:  # Perfect play may take a useless action, once nothing matters.
            unit = moves.EXACTLY_NOTHING * evidence.payoffs.edge_unit
            gauge = replace(gauge, metric="worth", name=f"the worth of {action}", unit=unit)
            gauge = replace(gauge, value=worths[action].value, aim=(10 * unit, inf))
            gauge = replace(gauge, limits=(4 * unit, inf))
        yield gauge
    for name in evidence.unreachable.names:
        yield _liking("unreachable_action", Action(name, ""), {}, 0.0)
    for action in evidence.dominant:
        where, name = action._asdict(), f"how often {action} is taken when it can be"
        value = evidence.measured("chosen", **where).value
        ranges = (0, SOMETIMES), (0, moves.FAVOURITE)
        gauge = Gauge("dominant_action", name, "chosen", where, value, *ranges, 5 * POINT)
        yield replace(gauge, about=action.subject or action.kind, named=action.name)


def _liking(kind: str, action: Action, where: Mapping[str, str], value: float) -> Gauge:
    name = f"how often {action} is wanted, against random play"
    ranges = (LIKED, inf), (USED, inf)
    gauge = Gauge(kind, name, "preference", where, value, *ranges, UNIT_OF_LIKING)
    return replace(gauge, about=action.subject or action.kind, named=action.name, absent=0.0)


def _skill(evidence: Evidence) -> Iterator[Gauge]:
    even, payoffs = evidence.even, evidence.payoffs
    if not payoffs.has_rivals:
        lost, name = evidence.measured("no_winner_rate").value, "the share of games that are lost"
        yield Gauge("unwinnable", name, "no_winner_rate", {}, lost, (0, 1 - LEAST_SUCCESS), (0, 1))
        return
    edges = {"random": ("luck", depth.ALARM * payoffs.greatest_edge, "")}
    for habit in evidence.habits:
        edges[habit] = "always_wins", depth.NO_WORSE * payoffs.edge_unit, habit_name(habit)
    for rival, (kind, edge, habit) in edges.items():
        value = evidence.duels[evidence.panel.expert, rival].value
        name = f"the expert's share against {habit or 'random play'}"
        ranges = (even + 1.5 * edge, inf), (even + edge, inf)
        yield Gauge(
            kind,
            name,
            "duel_share",
            {"against": rival},
            value,
            *ranges,
            named=rival if habit else "",
        )


def _course(evidence: Evidence) -> Iterator[Gauge]:
    for metric, (kind, name) in COURSE.items():
        where = {"percent": course.EARLY} if metric == "leader_wins" else {}
        if row := evidence.measured(metric, **where):
            alarm, clear = course.LIMITS[metric]
            aim = max(0.0, alarm - (clear - alarm) / 2)
            yield Gauge(
                kind, name, metric, where, row.value, (0, aim), (0, alarm), reach=_reach(row)
            )
