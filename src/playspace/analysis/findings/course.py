"""How games go: their length, their leads and their ends."""

from collections.abc import Iterator

from ..metrics.registry import EVENT
from ..statistics.estimates import settings
from ..wording import listing, written
from .evidence import NOTE, Evidence, Finding, judged
from .verdicts import PROBLEM, Limit, judge

DRAWS, EXITS, LONG, RUNAWAY = Limit(0.2, 0.3), Limit(0.2, 0.3), Limit(0.1, 0.2), Limit(0.85, 0.95)
EARLY = 30  # Percent of a game.


def unfinished(evidence: Evidence) -> Iterator[Finding]:
    rows = [row for row in evidence.rows("unfinished_rate") if row.value]
    agents = [settings(row)["agent"] for row in rows]
    if shares := [
        f"{written(row)} between {k} agents" for row, k in zip(rows, agents, strict=True)
    ]:
        text = f"Some games do not end before the move limit: {listing(shares)}."
        yield Finding("unfinished", PROBLEM, text, tuple(agents))


def endings(evidence: Evidence) -> Iterator[Finding]:
    expert, draws, lost = evidence.expert, evidence.row("draw_rate"), evidence.row("no_winner_rate")
    if evidence.has_rivals:
        fact = f"Between {expert} agents {written(draws)} of games are drawn"
        fact += f", and nobody wins {written(lost)}." if lost.value else "."
        headings = "Draws are common", "Draws are not common", "draws are common"
        yield judged("draws", judge(draws, DRAWS), [expert], fact, *headings)
    kinds = [
        f"“{settings(r)['kind']}” in {written(r)}" for r in evidence.rows("last_move", agent=expert)
    ]
    if len(kinds) > 1 and len({*_lengths(evidence)}) > 1:  # Or else the last move is just any.
        text = f"The move that ends a game between {expert} agents is {listing(kinds[:4])}."
        yield Finding("endings", NOTE, text, (expert,))


def exits(evidence: Evidence) -> Iterator[Finding]:
    if evidence.has_rivals and any(row.value for row in evidence.rows("early_exit_rate")):
        expert, row = evidence.expert, evidence.row("early_exit_rate")
        yield judged(
            "early_elimination",
            judge(row, EXITS),
            [expert],
            f"Someone is out by halfway in {written(row)} of games between {expert} agents.",
            "Players are eliminated early",
            "Early elimination is not common",
            "players are often eliminated early",
        )


def leads(evidence: Evidence) -> Iterator[Finding]:
    expert, changes = evidence.expert, evidence.row("lead_changes")
    if not changes:
        if evidence.has_rivals and not evidence.is_scored:
            yield Finding("leads", NOTE, "Lead changes and comebacks need a score method.")
        return
    if early := evidence.row("leader_wins", percent=EARLY):
        yield judged(
            "runaway_leader",
            judge(early, RUNAWAY),
            [expert],
            f"Between {expert} agents, the leader after {EARLY}% of a game wins {written(early)}.",
            "The winner is known early",
            "An early lead does not settle the game",
            "an early lead settles the game",
        )
    yield Finding(
        "leads",
        NOTE,
        f"Between {expert} agents the lead changes {written(changes)} times a game. The winner is "
        f"behind at halfway in {written(evidence.row('comeback_rate'))} of games, and leads for "
        f"good after {written(evidence.row('decided_at'))} of the turns.",
        (expert,),
    )


def length(evidence: Evidence) -> Iterator[Finding]:
    expert, long = evidence.expert, evidence.row("long_rate")
    short, usual, most = _lengths(evidence)
    spread = f", and nine in ten last from {short} to {most}" if short != most else ""
    yield judged(
        "length",
        judge(long, LONG),
        [expert],
        f"Between {expert} agents the median game lasts {usual} turns{spread}. "
        f"{written(long)} last over twice the median.",
        "Many games drag on",
        "Few games drag on",
        "games often drag on",
    )


def events(evidence: Evidence) -> Iterator[Finding]:
    names = [name for name in evidence.estimates.metric.unique() if name.startswith(EVENT)]
    if counts := [f"“{k.removeprefix(EVENT)}” {written(evidence.row(k))}" for k in names]:
        text = f"Events in one game between {evidence.expert} agents: {listing(counts)}."
        yield Finding("events", NOTE, text, (evidence.expert,))


def _lengths(evidence: Evidence) -> list[str]:
    return [f"{row.value:,.0f}" for row in evidence.rows("turns_percentile", agent=evidence.expert)]
