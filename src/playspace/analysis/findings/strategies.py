"""The ways to win, and the course of a game."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from ..metrics.matches.resources import LOSERS, WINNERS
from ..statistics.estimates import keys_of
from ..wording import listing, written
from . import words
from .evidence import Evidence, Mark, Way
from .verdicts import NOTE, Finding, is_surely_above

LETTERS = "ABCD"
MOST_RESOURCES, MOST_SOURCES = 3, 5


def way_names(evidence: Evidence) -> dict[str, str]:
    """By agent."""
    return {way.agent: f"way {LETTERS[place]}" for place, way in enumerate(evidence.ways)}


def way_results(evidence: Evidence) -> dict[tuple[str, str], Any]:
    """By the names of two ways: the first's share at a table of the second."""
    names, results = way_names(evidence), {}
    for (one, other), row in evidence.way_duels.items():
        results[names[one], names[other]] = row
        if evidence.even == 0.5:
            mirror = row._replace(value=1 - row.value, low=1 - row.high, high=1 - row.low)
            results.setdefault((names[other], names[one]), mirror)
    return results


def strategies(evidence: Evidence) -> Iterator[Finding]:
    if not evidence.ways:
        return
    agents = tuple(way.agent for way in evidence.ways)
    if len(agents) == 1:
        text = "One way to win was found. A player who is denied a key action plays much the same "
        text += "game without it, or else seldom wins."
    else:
        text = " ".join([_heading(evidence), described(evidence), _results(evidence)])
    if evidence.trust.doubt or evidence.appraisal_doubt:
        text += " Better players may find other ways."
    yield Finding("strategies", NOTE, text, agents)


def _heading(evidence: Evidence) -> str:
    names, results = [*way_names(evidence).values()], way_results(evidence)
    tests, heading = len(results), f"There are {len(names)} ways to win"
    for name in names:
        own = [row for (first, _), row in results.items() if first == name]
        if all(is_surely_above(row, evidence.even, tests) for row in own):
            return f"{heading}, and {name} beats {'all the others' if own[1:] else 'the other'}."
    return f"{heading}, and none surely beats all the others."


def described(evidence: Evidence) -> str:
    ways = zip(LETTERS, evidence.ways, strict=False)
    return " ".join(f"Way {letter} {_habits(way)}." for letter, way in ways)


def _habits(way: Way) -> str:
    if not way.marks:
        return "does nothing much more than the others"
    return f"has more of {listing([*map(_mark, way.marks)])}"


def _mark(mark: Mark) -> str:
    return f"{mark.action} ({mark.own:.1f} a game, to the others' {mark.usual:.1f})"


def _results(evidence: Evidence) -> str:
    clauses = [
        f"{one} takes {written(row)} against {other}"
        for (one, other), row in way_results(evidence).items()
        if one < other
    ]
    return f"Of the {words.prize(evidence)}, {listing(clauses)}.{words.even(evidence)}"


def course(evidence: Evidence) -> Iterator[Finding]:
    """Halfway through, so that it says more than that winners end ahead."""
    rows = _by_result(evidence.economy, "resource", "resource", "round")
    halfway = sorted({turn for _, turn in rows})[len({turn for _, turn in rows}) // 2 :][:1]
    gaps = {
        name: (won, lost)
        for (name, turn), (won, lost) in rows.items()
        if turn in halfway and lost and (won.low > lost.high or won.high < lost.low)
    }
    if gaps:
        names = sorted(gaps, key=lambda name: -_apartness(*gaps[name]))[:MOST_RESOURCES]
        clauses = [f"“{x}” is {written(gaps[x][0])} to {written(gaps[x][1])}" for x in names]
        text = f"After round {halfway[0]}, those who go on to win already differ from the losers: "
        text += f"{listing(clauses)}. That may be a cause, or only a sign."
        yield Finding("course", NOTE, text, (evidence.panel.expert,))


def points(evidence: Evidence) -> Iterator[Finding]:
    rows = _by_result(evidence.economy, "points", "event")
    sources = sorted(rows.items(), key=lambda pair: -abs(pair[1][0].value))[:MOST_SOURCES]
    clauses = [
        f"{written(won)} from “{name}”" + (f" (losers {lost.value:z.3g})" if lost else "")
        for (name,), (won, lost) in sources
    ]
    if clauses:
        text = f"A winner's points are {listing(clauses)}.".replace("(losers -", "(losers −")
        yield Finding("points", NOTE, text, (evidence.panel.expert,))


def _by_result(economy: pd.DataFrame, metric: str, *by: str) -> dict[Any, tuple[Any, Any]]:
    """The estimates of winners, and of losers if there are any."""
    rows = {
        (keys_of(row.keys)["result"], tuple(keys_of(row.keys)[key] for key in by)): row
        for row in economy[economy.metric == metric].itertuples()
    }
    return {
        keys: (row, rows.get((LOSERS, keys)))
        for (result, keys), row in rows.items()
        if result == WINNERS
    }


def _apartness(won: Any, lost: Any) -> float:
    return float(abs(won.value - lost.value) / (won.high - won.low + lost.high - lost.low or 1e-9))
