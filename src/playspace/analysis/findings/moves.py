"""Do the choices matter? Dead and dominant actions, habits that win, and chains."""

from collections.abc import Iterator
from typing import Any

from ..statistics.estimates import settings
from ..wording import MOST_LISTED, listing, parts, written
from .depth import BEATEN, result
from .evidence import NOTE, Evidence, Finding, action, judged
from .verdicts import FINE, PROBLEM, UNSURE, Limit, Verdict, judge

DEAD, SELDOM = Limit(0.25, 0.1), 0.5  # Of how often random play would take it.
FORCED = Limit(0.7, 0.8)
NO_WORSE = 0.08  # From an even share.


def dead(evidence: Evidence) -> Iterator[Finding]:
    expert, rows = evidence.expert, sorted(evidence.rows("preference"), key=lambda row: row.high)
    verdicts = [(judge(row, DEAD, len(rows)), row) for row in rows]
    found = [row for verdict, row in verdicts if verdict.answer == PROBLEM]
    scale = "The figures are how often it is taken when on offer, with 1 for random play."
    if found:
        text = f"Dead actions, which {expert} all but never wants: {_named(found)}. {scale}"
        if evidence.hides:
            text += " A search sees no value in looking at what is hidden."
        yield Finding("dead_action", PROBLEM, text, (expert,))
    doubtful = [(v, row) for v, row in verdicts if v.answer == UNSURE]
    if seldom := [row for row in rows if found and row.high < SELDOM and row not in found]:
        text = f"Actions that {expert} seldom wants: {_named(seldom)}. {scale}"
        yield Finding("seldom_action", NOTE, text, (expert,))
    if rows and not found:
        verdict = max((v for v, _ in doubtful), key=lambda v: v.games, default=Verdict(FINE))
        least = [row for _, row in doubtful] or rows[:1]
        fact = f"{expert} shows least liking for {_named(least)}. {scale}"
        yield judged(
            "dead_action", verdict, [expert], fact, "", "No action is dead", "an action is dead"
        )


def dominant(evidence: Evidence) -> Iterator[Finding]:
    """An action is dominant if insisting on it costs nothing, and going without it loses."""
    even, tests = evidence.even, len(evidence.suspects)
    for kind, subject, *names in evidence.suspects:
        always, never = (evidence.row("duel_share", agent=name) for name in names)
        free, name = settings(always)["against"], action(kind, subject)
        verdicts = [
            judge(always, Limit(even - NO_WORSE, even - BEATEN), tests),
            judge(never, Limit(even - BEATEN, even - NO_WORSE), tests),
        ]
        yield judged(
            "dominant_action",
            min(verdicts, key=lambda v: ((FINE, UNSURE, PROBLEM).index(v.answer), -v.games)),
            [*names, free],
            f"Against {free}, a search that takes it whenever it can gets {written(always)}, and "
            f"one denied it gets {written(never)}, where {even:.0%} is even.",
            f"{name} is dominant, so taking it is no real decision",
            f"{name} is a favourite, but not dominant",
            f"{name} is dominant",
        )


def habits(evidence: Evidence) -> Iterator[Finding]:
    top, even = evidence.top, evidence.even
    limit, tests = (
        Limit(even + NO_WORSE, even + BEATEN),
        len(evidence.simple) + len(evidence.favourers),
    )
    for agent in evidence.favourers:
        habit = f"“always {agent.partition(':')[2]}”"
        yield judged(
            "always_wins",
            judge(evidence.row("duel_share", agent=top, against=agent), limit, tests),
            [agent, top],
            f"It is played by {agent}, and {result(evidence, top, agent)}.",
            f"The habit {habit} is about as good as searching, or better",
            f"The habit {habit} beats random play, but not the search",
            f"the habit {habit} is as good as searching",
        )


def branching(evidence: Evidence) -> Iterator[Finding]:
    if forced := evidence.row("forced_rate"):
        yield judged(
            "forced_moves",
            judge(forced, FORCED),
            [evidence.expert],
            f"For {evidence.expert} a position has {written(evidence.row('branching'))} legal "
            f"moves, and {written(forced)} of moves are forced.",
            "Most moves are forced",
            "Players have choices",
            "most moves are forced",
        )


def chains(evidence: Evidence) -> Iterator[Finding]:
    for noun in ("combo", "counter"):
        rows = evidence.rows(f"{noun}_lift")[:3]
        if named := [f"“{settings(row)['chain']}” ×{parts(row)[0]}" for row in rows]:
            text = f"{noun.capitalize()}s that {evidence.expert} makes more often than expected: "
            text += f"{listing(named)}. Both moves may just belong to one stage of the game."
            yield Finding(f"{noun}s", NOTE, text, (evidence.expert,))


def _named(rows: list[Any]) -> str:
    names = [f"{action(settings(r)['kind'], settings(r)['subject'])} {parts(r)[0]}" for r in rows]
    return listing(names, MOST_LISTED)
