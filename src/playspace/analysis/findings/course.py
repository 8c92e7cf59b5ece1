"""How games go: their length, their leads and their ends."""

from collections.abc import Iterator
from typing import Any

from ..metrics.matches.lengths import PERCENTILES
from ..metrics.registry import EVENT
from ..statistics.estimates import settings
from ..wording import listing, written
from . import fairness, words
from .evidence import Evidence
from .verdicts import NOTE, PROBLEM, Finding, Limit, Question, Verdict, judge

EARLY = 30  # Percent of a game.
NOTABLE = 0.1  # A difference in length, as a share of the experts'.
NOTABLE_RATE = 0.02
MOST_EVENTS = 12
RATES = {"draw_rate": "are drawn", "unfinished_rate": "reach the move limit"}
LIMITS = {
    "unfinished_rate": Limit(0.01, 0.03),
    "draw_rate": Limit(0.2, 0.3),
    "early_exit_rate": Limit(0.2, 0.3),
    "leader_wins": Limit(0.85, 0.95),
    "long_rate": Limit(0.1, 0.2),
    "forced_rate": Limit(0.7, 0.8),
}
UNFINISHED = Question(
    "unfinished",
    "Some games do not end",
    "Nearly all games end",
    "games end",
    "Add a rule that brings the end nearer on every turn. If games are only long, raise the limit.",
)
DRAWS = Question(
    "draws", "Draws are common", "Draws are not common", "draws are common", "Add a tie-break."
)
EXITS = Question(
    "early_elimination",
    "Players are eliminated early",
    "Early elimination is not common",
    "players are often eliminated early",
    "Protect players at the start, or end the game when the first is out.",
)
RUNAWAY = Question(
    "runaway_leader",
    "The winner is known early",
    "An early lead does not settle the game",
    "an early lead settles the game",
    "Let late turns score more than early ones, or help whoever is behind.",
)
LENGTH = Question(
    "length",
    "Many games drag on",
    "Few games drag on",
    "games often drag on",
    "Add a limit of rounds, or a second way for the game to end.",
)
FORCED = Question(
    "forced_moves",
    "Most moves are forced",
    "Players have choices",
    "most moves are forced",
    "Give players a second option, or let the rules make the forced moves themselves.",
)


def _asked(evidence: Evidence, question: Question, metric: str, fact: str, **where: int) -> Finding:
    verdict = evidence.weighed(metric, LIMITS[metric], 1, False, **where)
    return question.answered(verdict, f"{words.between(evidence)} {fact}.", evidence.panel.judges)


def unfinished(evidence: Evidence) -> Iterator[Finding]:
    if (row := evidence.measured("unfinished_rate")).value:
        fact = f"{written(row)} of games reach the move limit"
        limit, aimless = LIMITS["unfinished_rate"], evidence.row("unfinished_rate", "random")
        if aimless and {judge(x, limit).answer for x in (row, aimless)} == {PROBLEM}:
            fact = f"{words.between(evidence)} {fact}."  # No skill is needed to see that.
            yield UNFINISHED.answered(Verdict(PROBLEM), fact, evidence.panel.judges)
        else:
            yield _asked(evidence, UNFINISHED, "unfinished_rate", fact)


def endings(evidence: Evidence) -> Iterator[Finding]:
    if evidence.payoffs.has_rivals:
        draws, lost = evidence.measured("draw_rate"), evidence.measured("no_winner_rate")
        fact = f"{written(draws)} of games are drawn"
        fact += f", and nobody wins {written(lost)}" if lost.value else ""
        yield _asked(evidence, DRAWS, "draw_rate", fact)
    expert = evidence.panel.expert
    rows = evidence.rows("last_move", agent=expert)
    kinds = [f"“{settings(row)['kind']}” in {written(row)}" for row in rows]
    if len(kinds) > 1 and len({*_lengths(evidence)}) > 1:  # Or else the last move is just any.
        text = f"{words.between(evidence)} the move that ends a game is {listing(kinds[:4])}."
        yield Finding("endings", NOTE, text, (expert,))


def exits(evidence: Evidence) -> Iterator[Finding]:
    if evidence.payoffs.has_rivals and any(x.value for x in evidence.rows("early_exit_rate")):
        row = evidence.measured("early_exit_rate")
        fact = f"someone is out by halfway in {written(row)} of games"
        yield _asked(evidence, EXITS, "early_exit_rate", fact)


def leads(evidence: Evidence) -> Iterator[Finding]:
    if not evidence.payoffs.has_rivals:
        return
    if not evidence.traits.is_scored:
        yield Finding("leads", NOTE, "Lead changes and comebacks need a score method.")
    if not (early := evidence.measured("leader_wins", percent=EARLY)):
        return
    fact = f"the leader after {EARLY}% of a game takes {written(early)} of the wins"
    yield _asked(evidence, RUNAWAY, "leader_wins", fact, percent=EARLY)
    rows = [*map(evidence.measured, ("lead_changes", "comeback_rate", "decided_at"))]
    if all(rows):
        changes, comebacks, decided = map(written, rows)
        text = (
            f"{words.between(evidence)} the lead changes {changes} times a game. The winner is "
            f"behind at halfway in {comebacks} of games, and leads for good after {decided} of "
            "the turns."
        )
        yield Finding("leads", NOTE, text, evidence.panel.judges)


def length(evidence: Evidence) -> Iterator[Finding]:
    short, usual, most = _lengths(evidence)
    fact = f"the median game lasts {usual} turn{'' if usual == '1' else 's'}"
    fact += f", and nine in ten last from {short} to {most}" if short != most else ""
    fact += f". {written(evidence.measured('long_rate'))} last over twice the median"
    yield _asked(evidence, LENGTH, "long_rate", fact)


def branching(evidence: Evidence) -> Iterator[Finding]:
    if forced := evidence.measured("forced_rate"):
        fact = f"a position has {written(evidence.measured('branching'))} legal moves, and "
        yield _asked(
            evidence, FORCED, "forced_rate", f"{fact}{written(forced)} of moves are forced"
        )


def events(evidence: Evidence) -> Iterator[Finding]:
    names = [name for name in evidence.estimates.metric.unique() if name.startswith(EVENT)]
    rows = {name.removeprefix(EVENT): evidence.measured(name) for name in names}
    seen = [name for name, row in rows.items() if row.value and name not in evidence.roles]
    counts = [f"“{k}” {written(rows[k])}" for k in sorted(seen, key=lambda k: -rows[k].value)]
    if counts:
        text = f"{words.between(evidence)} a game has these events: {listing(counts, MOST_EVENTS)}."
        yield Finding("events", NOTE, text, evidence.panel.judges)


def beginners(evidence: Evidence) -> Iterator[Finding]:
    """What weaker agents see is never a verdict."""
    sentences, usual = [], evidence.measured("turns")
    for agent in evidence.beginners:
        turns = evidence.row("turns", agent)
        is_other_length = _differs(turns, usual, NOTABLE * usual.value)
        facts = [f"a game lasts {written(turns)} turns"] if is_other_length else []
        facts += fairness.among_beginners(evidence, agent)
        for metric, phrase in RATES.items():
            row = evidence.row(metric, agent)
            if row.value and _differs(row, evidence.measured(metric), NOTABLE_RATE):
                facts.append(f"{written(row)} of games {phrase}")
        if facts:
            sentences.append(f"With {words.who(evidence, agent)}, {listing(facts)}.")
    if sentences:
        text = " ".join(["Beginners see another game.", *sentences])
        yield Finding("beginners", NOTE, text, tuple(evidence.beginners))


def _differs(row: Any, usual: Any, by: float) -> bool:
    return bool(row.low > usual.high + by or row.high < usual.low - by)


def _lengths(evidence: Evidence) -> list[str]:
    rows = (evidence.measured("turns_percentile", percent=x) for x in PERCENTILES)
    return [f"{row.value:,.0f}" for row in rows]
