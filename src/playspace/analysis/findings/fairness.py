"""Does a seat have an advantage?"""

from collections.abc import Iterator
from typing import Any

from ..statistics.estimates import settings
from ..wording import listing, parts, written
from .evidence import Evidence, Finding, judged
from .verdicts import FINE, PROBLEM, Limit, Verdict, judge

ALARM, CLEAR = 0.02, 0.07  # From an even share.
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def seats(evidence: Evidence) -> Iterator[Finding]:
    """For each number of players: the best agent that shows an advantage, or else the expert."""
    every = evidence.rows("seat_share") if evidence.has_rivals else []
    counts = sorted({settings(row)["player_count"] for row in every} - {1})
    for count in counts:
        cases = [_worst(evidence, agent, count, 2 * len(every)) for agent in evidence.skills[::-1]]
        verdict, row = next((each for each in cases if each[0].answer == PROBLEM), cases[0])
        agent, seat = settings(row)["agent"], settings(row)["seat"]
        rows = evidence.rows("seat_share", player_count=count, seat=seat)
        others = [f"{parts(r)[0]} with {k}" for r in rows if (k := settings(r)["agent"]) != agent]
        who = f"the {ORDINALS[seat]} player"
        table = f" with {count} players" if len(counts) > 1 else ""
        rest = f" It is {listing(others)}." if others else ""
        yield judged(
            "seat_advantage",
            verdict,
            [agent],
            f"Between {agent} agents {who} takes {written(row)} of the wins, and {1 / count:.0%} "
            f"would be even.{rest}",
            f"{who.capitalize()} has {'an ' if row.value > 1 / count else 'a dis'}advantage{table}",
            f"No seat has much of an advantage{table}",
            f"the seats are fair{table}",
        )


def _worst(evidence: Evidence, agent: str, count: int, tests: int) -> tuple[Verdict, Any]:
    limits = [Limit(1 / count + sign * ALARM, 1 / count + sign * CLEAR) for sign in (1, -1)]
    rows = evidence.rows("seat_share", agent=agent, player_count=count)
    cases = [(judge(row, limit, tests), row) for row in rows for limit in limits]

    def gravity(case: tuple[Verdict, Any]) -> tuple[bool, bool, float, float]:
        verdict, row = case
        gap = round(abs(row.value - 1 / count), 9)
        return verdict.answer == PROBLEM, verdict.answer != FINE, gap, row.value

    return max(cases, key=gravity)
