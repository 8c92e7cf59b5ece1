"""Does a faction, a character or a deck have an advantage?"""

from collections.abc import Iterator
from typing import Any

from ..metrics.matches.roles import NO_ROLE
from ..statistics.estimates import settings
from ..wording import listing, written
from . import fairness, words
from .evidence import Evidence
from .verdicts import FINE, NOTE, PROBLEM, Finding, Question, Verdict

ALARM, CLEAR = 0.05, 0.08  # From an even rate.
MOST_LISTED = 8
SEATED = "In these games each role kept to one seat, or all had it, so roles cannot be judged."
ROLES = Question(
    "role_advantage",
    "",
    "No role has much of an advantage",
    "the roles are even",
    "Give the weak roles something extra at the start, or take something from the strong.",
)


def rates(evidence: Evidence) -> dict[str, Any]:
    """The strongest first."""
    rows = evidence.rows("role_win_rate", agent=_who(evidence))
    names = dict.fromkeys(settings(row)["role"] for row in rows)
    found = {name: evidence.measured("role_win_rate", role=name) for name in names}
    return dict(sorted(found.items(), key=lambda pair: -pair[1].value))


def even_rate(evidence: Evidence) -> float:
    rate, edge = (evidence.rows(x, agent=_who(evidence))[0] for x in ("role_win_rate", "role_edge"))
    return float(rate.value - edge.value)


def matchups(evidence: Evidence) -> dict[tuple[str, str], Any]:
    rows = evidence.rows("matchup_win_rate", agent=_who(evidence))
    pairs = dict.fromkeys((settings(row)["role"], settings(row)["rival"]) for row in rows)
    return {x: evidence.measured("matchup_win_rate", role=x[0], rival=x[1]) for x in pairs}


def _who(evidence: Evidence) -> list[str]:
    return [*evidence.stand_ins, *evidence.panel.judges]


def advantage(evidence: Evidence) -> Iterator[Finding]:
    if not (rows := rates(evidence)):
        yield from [Finding("roles", NOTE, SEATED)] if evidence.roles else []
        return
    even, agents = even_rate(evidence), tuple(evidence.stand_ins or evidence.panel.judges)
    named = [name for name in rows if name != NO_ROLE]
    verdicts = {name: _verdict(evidence, name, even, 2 * len(named)) for name in named}
    uneven = [name for name in named if verdicts[name].answer == PROBLEM]
    doubts = (verdict for verdict in verdicts.values() if verdict.answer != FINE)
    verdict = Verdict(PROBLEM) if uneven else next(doubts, Verdict(FINE))
    clauses = [
        _too(adjective, names)
        for adjective, names in [
            ("strong", [name for name in uneven if rows[name].value > even]),
            ("weak", [name for name in uneven[::-1] if rows[name].value < even]),
        ]
        if names
    ]
    question = ROLES._replace(problem=", and ".join(clauses))
    yield question.answered(verdict, _rates_in_words(evidence, rows, even), agents, uneven)
    pairs = matchups(evidence)
    if len(named) > 2 and evidence.payoffs.has_rivals and pairs:
        role, rival = max(pairs, key=lambda pair: pairs[pair].low)
        text = f"The most lopsided matchup is “{role}” against “{rival}”, where the first wins "
        yield Finding("matchups", NOTE, f"{text}{written(pairs[role, rival])}.", agents)


def _verdict(evidence: Evidence, role: str, even: float, tests: int) -> Verdict:
    limits = fairness.limits(evidence, even, ALARM, CLEAR)
    verdicts = [evidence.weighed("role_win_rate", x, tests, True, role=role) for x in limits]
    return max(verdicts, key=lambda each: (each.answer == PROBLEM, each.answer != FINE))


def _too(adjective: str, names: list[str]) -> str:
    quoted = listing([f"“{name}”" for name in names], MOST_LISTED)
    return f"{quoted} {'is' if len(names) == 1 else 'are'} too {adjective}"


def _rates_in_words(evidence: Evidence, rows: dict[str, Any], even: float) -> str:
    names = [*rows]
    if len(names) > MOST_LISTED:
        names = names[: MOST_LISTED // 2] + names[-MOST_LISTED // 2 :]
    first, *others = ("a player with no role" if x == NO_ROLE else f"“{x}”" for x in names)
    takes = "wins" if evidence.payoffs.sort != "stakes" else "has a mean reward of"
    clauses = [f"{first} {takes} {written(rows[names[0]])}"]
    clauses += [f"{who} {written(rows[x])}" for who, x in zip(others, names[1:], strict=True)]
    return f"{words.between(evidence)} {listing(clauses)}, whatever the seat. {even:.0%} is even."
