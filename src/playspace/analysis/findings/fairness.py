"""Does a seat, or a side, have an advantage?"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ..statistics.estimates import settings
from ..wording import listing, written
from . import words
from .evidence import Evidence
from .verdicts import FINE, PROBLEM, Finding, Limit, Question, Verdict, judge

ALARM, CLEAR = 0.02, 0.07  # From an even share.
USUAL_SPREAD = 0.25  # Of rewards. Where stakes vary less, the limits shrink with them.
MOSTLY_DRAWN = 0.9


class Place(NamedTuple):
    """A seat or a side, as estimates have it."""

    metric: str
    where: dict[str, Any]
    name: str


def seats(evidence: Evidence, is_one_of_many: bool = False) -> Iterator[Finding]:
    """`is_one_of_many` if other numbers of players are judged too."""
    if not (places := places_of(evidence)):
        return
    tests, even = 2 * len(places), 1 / len(places)
    cases = [
        (evidence.weighed(x.metric, limit, tests, True, **x.where), _row(evidence, x), x)
        for x in places
        for limit in limits(evidence, even)
    ]

    def gravity(case: tuple[Verdict, Any, Place]) -> tuple[bool, bool, float, float]:
        verdict, row, _ = case
        gap = round(abs(row.value - even), 9)
        return verdict.answer == PROBLEM, verdict.answer != FINE, gap, row.value

    verdict, row, place = max(cases, key=gravity)
    if verdict.answer == FINE and _may_be_forced(evidence):
        reason = (
            "With no luck, best play always ends the same way, and these experts' games do not."
        )
        verdict = evidence.unsure(reason)
    noun = "seat" if place.metric == "seat_share" else "side"
    table = f" with {evidence.payoffs.players} players" if is_one_of_many else ""
    is_ahead = row.value > even
    question = Question(
        "seat_advantage",
        f"{place.name.capitalize()} has {'an ' if is_ahead else 'a dis'}advantage{table}",
        f"No {noun} has much of an advantage{table}",
        f"the {noun}s are fair{table}",
        f"Give {'the others' if is_ahead else place.name} something extra at the start.",
    )
    fact = (
        f"{words.between(evidence)} {_taking(evidence, place, row)}, and {even:.0%} would be even."
    )
    yield question.answered(verdict, fact, evidence.panel.judges)


def among_beginners(evidence: Evidence, agent: str) -> Iterator[str]:
    """A clause on the place that is furthest ahead, if it has an advantage of another size."""
    if places := places_of(evidence):
        rows = [(evidence.row(x.metric, agent, **x.where), x) for x in places]
        row, place = max(rows, key=lambda pair: pair[0].value)
        verdict, usual = (
            judge(row, limits(evidence, 1 / len(places))[0], len(places)),
            _row(evidence, place),
        )
        if verdict.answer == PROBLEM and (row.low > usual.high or row.high < usual.low):
            yield _taking(evidence, place, row)


def places_of(evidence: Evidence) -> list[Place]:
    if not evidence.payoffs.has_rivals:
        return []
    sides = [settings(x)["side"] for x in evidence.rows("side_share", agent=evidence.panel.expert)]
    if sides:
        return [Place("side_share", {"side": side}, side_name(side)) for side in sides]
    return [
        Place("seat_share", {"seat": seat}, f"the {words.ORDINALS[seat]} player")
        for seat in range(evidence.payoffs.players)
    ]


def side_name(side: str) -> str:
    first, *others = (words.ORDINALS[int(seat)] for seat in side.split("+"))
    if others:
        return f"the side of the {listing([first, *others])} players"
    return f"the {first} player's side"


def _row(evidence: Evidence, place: Place) -> Any:
    return evidence.measured(place.metric, **place.where)


def limits(
    evidence: Evidence, even: float, alarm: float = ALARM, clear: float = CLEAR
) -> list[Limit]:
    """Above an even share, and below it."""
    unit = min(1.0, evidence.payoffs.spread / USUAL_SPREAD)
    return [Limit(even + sign * alarm * unit, even + sign * clear * unit) for sign in (1, -1)]


def _taking(evidence: Evidence, place: Place, row: Any) -> str:
    return f"{place.name} takes {written(row)} of the {words.prize(evidence)}"


def _may_be_forced(evidence: Evidence) -> bool:
    """Is an even share only the experts' mistakes, in a game that one side can always win?"""
    if not evidence.traits.is_certain or evidence.panel.is_solved:
        return False
    return bool(evidence.measured("draw_rate").low < MOSTLY_DRAWN)
