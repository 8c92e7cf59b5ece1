"""What a playtest has measured, and what is said of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from ..metrics.atoms import ANY
from ..statistics.estimates import Query, only, select
from .verdicts import FINE, PROBLEM, UNSURE, Verdict

FAULT, NOTE = "fault", "note"
SEVERITIES = (FAULT, PROBLEM, UNSURE, FINE, NOTE, "")


class Finding(NamedTuple):
    kind: str
    severity: str
    text: str
    agents: tuple[str, ...] = ()  # Whose games show it.
    command: str = ""  # That shows it again.


class Suspect(NamedTuple):
    """An action that may be dominant, and the searches that always and never took it."""

    kind: str
    subject: str
    always: str
    never: str


@dataclass(frozen=True)
class Evidence:
    estimates: pd.DataFrame  # Of one design, by agent.
    players: int
    has_rivals: bool  # Or else it is played alone, or together.
    is_scored: bool
    hides: bool  # Whether the game has hidden information.
    skills: Sequence[str]  # The agents that played themselves, with the expert last.
    best: str  # By rating.
    # The rest come from a playtest's experiments.
    simple: Sequence[str] = ()
    searchers: Sequence[str] = ()
    top: str = ""  # The search that simple agents met,
    rollouts: int = 0  # and its rollouts.
    favourers: Sequence[str] = ()  # Stubborn agents that met it too.
    suspects: Sequence[Suspect] = ()

    @property
    def expert(self) -> str:
        """The best search."""
        return self.skills[-1]

    @property
    def even(self) -> float:
        """The share of a duel that an agent gets against its equals."""
        return 1 / self.players if self.has_rivals else 0.5

    def rows(self, metric: str, **where: Any) -> list[Any]:
        return select(self.estimates, Query(metric=metric, where=where))

    def row(self, metric: str, **where: Any) -> Any:
        """Of the expert, unless another agent is named."""
        return only(self.estimates, Query(metric=metric, where={"agent": self.expert} | where))


def judged(
    kind: str, verdict: Verdict, agents: Sequence[str], fact: str, *headings: str
) -> Finding:
    """`headings` say what is wrong, what is fine, and then what cannot be told."""
    heading = headings[(PROBLEM, FINE, UNSURE).index(verdict.answer)]
    if verdict.answer == UNSURE:
        heading = f"These games cannot tell whether {heading}"
        if verdict.games:
            fact += f" About {verdict.games:,} such games would tell."
        else:
            fact += " More games would not tell, since so many are unfinished."
    return Finding(kind, verdict.answer, f"{heading}. {fact}".lstrip(". "), tuple(agents))


def action(kind: str, subject: str) -> str:
    return f"“{kind}” of any sort" if subject == ANY else f"“{f'{kind} {subject}'.strip()}”"
