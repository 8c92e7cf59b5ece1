"""What a playtest has measured of one design, and which verdicts that bears."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import inf, isclose
from typing import Any, NamedTuple

import pandas as pd

from ..metrics.actions.uses import ANY
from ..metrics.cost_curves import Card
from ..metrics.matches.payoffs import Payoffs
from ..statistics.estimates import Query, joined, only, select, settings
from ..statistics.trainings import extrapolated, of_both_amounts, reconciled, widened
from .panel import Duels, Panel, Trust, trust_in
from .verdicts import UNSURE, Limit, Verdict, judge

KINGMAKING = "But that depends on whom players help when they can gain nothing themselves."


class Action(NamedTuple):
    kind: str
    subject: str

    @property
    def name(self) -> str:
        return " ".join(self).strip()

    def __str__(self) -> str:
        if self.subject == ANY:
            return f"“{self.kind}” of any sort"
        return f"“{self.name}”"


class Loss(NamedTuple):
    """What the expert loses by keeping to a rule, as a share of the wins."""

    value: float
    low: float
    high: float
    is_exact: bool


class Unreachable(NamedTuple):
    """Kinds and subjects of moves that the game names, and never offered."""

    names: Sequence[str] = ()
    switched_off: Sequence[str] = ()  # Another setting of one parameter offers these.
    games: int = 0


class Mark(NamedTuple):
    """The times in a game that one way of playing takes an action, and that the others do."""

    action: Action
    own: float
    usual: float


class Way(NamedTuple):
    """A way to win, and what it does more than the others."""

    agent: str
    marks: Sequence[Mark]


class Traits(NamedTuple):
    is_scored: bool
    has_secrets: bool  # Players know different things, or choose unseen.
    is_certain: bool = False  # It has no luck, and hides nothing.


@dataclass(frozen=True)
class Evidence:
    estimates: pd.DataFrame  # By agent.
    payoffs: Payoffs
    traits: Traits
    panel: Panel
    beginners: Sequence[str] = ()  # The weaker agents that played themselves.
    # The rest come from a playtest's experiments.
    ladder: Sequence[str] = ()  # Each of these agents met every other, and the expert.
    habits: Sequence[str] = ()  # Stubborn agents that met the expert too.
    answers: Mapping[str, str] = field(default_factory=dict)  # The exploiters of weak agents.
    dead: Mapping[Action, Loss | None] = field(default_factory=dict)  # Suspects, and their trials.
    # Suspects, and their losses when it is forced and when it is denied.
    dominant: Mapping[Action, tuple[Loss, Loss] | None] = field(default_factory=dict)
    unreachable: Unreachable = Unreachable()
    accepted: Mapping[str, str] = field(default_factory=dict)  # By the author, with reasons.
    roles: Sequence[str] = ()
    stand_ins: Sequence[str] = ()  # Quick policies, which played many games for the roles.
    worths: pd.DataFrame = field(default_factory=lambda: joined([]))  # Of all the appraisers.
    appraisers: Sequence[str] = ()  # The agents that were denied actions.
    appraisal_doubt: str = ""  # Why they may not speak for the expert, as a clause.
    cards: Mapping[str, Card] = field(default_factory=dict)
    ways: Sequence[Way] = ()
    way_duels: Duels = field(default_factory=dict)
    economy: pd.DataFrame = field(default_factory=lambda: joined([]))  # Resources and points.

    @property
    def even(self) -> float:
        return self.payoffs.even

    @property
    def has_exact_worths(self) -> bool:
        return self.panel.is_solved and self.appraisers == self.panel.judges

    @cached_property
    def duels(self) -> Duels:
        rows = self.rows("duel_share")
        return {(settings(row)["agent"], settings(row)["against"]): row for row in rows}

    @cached_property
    def trust(self) -> Trust:
        return trust_in(self.panel, self.duels, self.payoffs)

    def rows(self, metric: str, **where: Any) -> list[Any]:
        return select(self.estimates, Query(metric=metric, where=where))

    def row(self, metric: str, agent: str, **where: Any) -> Any:
        return only(self.estimates, Query(metric=metric, where={"agent": agent} | where))

    def measured(self, metric: str, **where: Any) -> Any:
        """Of both experts, with an interval that allows for the luck of training.

        Where the seats share out a whole reward, a solved game's shares are exact.
        """
        rows, solution = self._of(self.panel.judges, metric, **where), self.panel.solution
        if metric == "seat_share" and solution and isclose(sum(solution.rewards), 1, abs_tol=1e-5):
            exact = solution.rewards[where["seat"]]
            return rows[0]._replace(value=exact, low=exact, high=exact, samples=inf)
        own, quick = _pooled(rows), _pooled(self._of(self.stand_ins, metric, **where))
        return reconciled(quick, own) if quick and own else quick or own

    def _of(self, agents: Sequence[str], metric: str, **where: Any) -> list[Any]:
        return [*filter(None, (self.row(metric, name, **where) for name in agents))]

    def weighed(
        self, metric: str, limit: Limit, tests: int = 1, is_reward: bool = False, **where: Any
    ) -> Verdict:
        """The verdict of the experts' games, if it would hold for better players too.

        A share of the rewards can be off by as much as any agent gains against the expert. For
        other metrics nothing bounds the error, so they need an expert that is not in doubt.
        """
        measured, trust = self.measured(metric, **where), self.trust
        if self.panel.doubt or trust.is_weak or (trust.doubt and not is_reward):
            return self.doubted()
        row, lesser = measured, self.row(metric, self.panel.lesser, **where)
        if lesser:
            row = extrapolated(row, lesser)
        if is_reward:
            error = trust.gain * self.payoffs.winners + self._sway(**where)
            row = widened(row, error, error)
        verdict = judge(row, limit, tests)
        if verdict.answer != UNSURE:
            return verdict
        if is_reward and self._sway(**where):
            return Verdict(UNSURE, KINGMAKING)
        if not self.panel.second:
            return verdict
        rows = self._of(self.stand_ins, metric, **where) or self._of(
            self.panel.judges, metric, **where
        )
        if max(x.low for x in rows) > min(x.high for x in rows):
            return self.unsure("The two experts disagree.")
        if row != measured:
            return self.unsure("Better play may change it.")
        return self.unsure(verdict.settling)

    def _sway(self, seat: int | None = None, side: str = "", role: str = "") -> float:
        if not (self.panel.solution and (sways := self.panel.solution.sways)):
            return 0.0
        if role:
            return max(sways)
        return sum(sways[int(each)] for each in (side or str(seat)).split("+"))

    def doubted(self) -> Verdict:
        return self.unsure(f"But {self.trust.doubt}.")

    def unsure(self, reason: str) -> Verdict:
        return Verdict(UNSURE, f"{reason} {self.panel.advice}".strip())


def _pooled(rows: Sequence[Any]) -> Any:
    if len(rows) < 2:
        return next(iter(rows), None)
    return of_both_amounts(*rows)
