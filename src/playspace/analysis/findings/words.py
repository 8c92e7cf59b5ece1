"""How findings speak of the agents, the seats and what is played for."""

from typing import Any

from ..wording import written
from .evidence import Evidence

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
ENDS = ("value", "low", "high")


def who(evidence: Evidence, agent: str) -> str:
    if agent == evidence.panel.expert and agent.startswith(("expert", "perfect")):
        return "the expert"
    return evidence.panel.called(agent)


def expert(evidence: Evidence) -> str:
    return who(evidence, evidence.panel.expert)


def between(evidence: Evidence) -> str:
    """It opens a sentence on the expert's games against itself."""
    name = expert(evidence)
    if not evidence.payoffs.has_rivals:
        return f"As {name} plays it,"
    return "Between experts" if name == "the expert" else f"Between {evidence.panel.expert} agents"


def prize(evidence: Evidence) -> str:
    return "stakes" if evidence.payoffs.sort == "stakes" else "wins"


def result(evidence: Evidence, agent: str, over: str, name: str = "", other: str = "") -> str:
    """A duel, as a clause. `name` and `other` stand for its agents."""
    name, other = name or who(evidence, agent), other or who(evidence, over)
    share, players = written(evidence.duels[agent, over]), evidence.payoffs.players
    if not evidence.payoffs.has_rivals:
        return f"{name} does better than {other} in {share} of games"
    table = other if players == 2 else f"{other} in all other seats"
    return f"{name} takes {share} of the {prize(evidence)} against {table}"


def even(evidence: Evidence) -> str:
    """A sentence, where it is not obvious."""
    if not evidence.payoffs.has_rivals:
        return " A tie counts as half."
    return f" An even share is {evidence.even:.0%}." if evidence.payoffs.players > 2 else ""


def in_score(evidence: Evidence, reward: float) -> str:
    """What a seat's mean reward is worth, in a game for stakes whose score says so."""
    if not evidence.payoffs.scoring:
        return ""
    slope, intercept = evidence.payoffs.scoring
    score = f"{round(slope * reward + intercept, 4):z.3g}".replace("-", "−")
    return f" (a score of {score} a game)"


def points(loss: Any) -> str:
    if loss.is_exact:
        return f"{100 * loss.value:z.2f} percentage points"
    interval = f"{100 * loss.low:z.1f} to {100 * loss.high:z.1f}"
    return f"{100 * loss.value:z.1f} percentage points ({interval})"


def in_a_hundred(row: Any) -> str:
    """An estimate that is a difference of shares."""
    return written(row._replace(unit="number", **{k: 100 * getattr(row, k) for k in ENDS}))


def sentence(clause: str) -> str:
    """An agent's name keeps its case."""
    is_words = clause.startswith(("the ", "a ", "an ", "it ", "random play"))
    return f"{clause[0].upper()}{clause[1:]}." if is_words else f"{clause}."
