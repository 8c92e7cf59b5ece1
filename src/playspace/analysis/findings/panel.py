"""The agents that give the verdicts, and how far their duels show that they can be trusted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..metrics.matches.payoffs import Payoffs
from .verdicts import is_surely_above

BEATEN = 0.02  # Past an even share, by an agent that had no training.
EXPLOITED = 0.15  # Likewise by the second expert, or the exploiter.
SETTLED = 0.1  # The most that more effort or an exploiter may gain, for play to count as settled.
Duels = Mapping[tuple[str, str], Any]  # Rows of `duel_share`, by agent and whom it met.


class Solution(NamedTuple):
    rewards: Sequence[float]  # By seat.
    score: float | None  # Where it is shared.
    exploitability: float
    sways: Sequence[float] = ()  # By seat: how far kingmakers can move its reward.


@dataclass(frozen=True)
class Panel:
    expert: str
    advice: str  # A sentence on how to get a stronger one.
    second: str = ""  # Trained from another seed.
    lesser: str = ""  # Trained with less effort.
    exploiter: str = ""
    is_solved: bool = False
    solution: Solution | None = None
    doubt: str = ""  # A reason not to trust the expert, whatever its duels show.
    # It plays by a solution or a network. If not, the experts share a script, and so its faults.
    has_learnt: bool = True
    skills: Mapping[str, str] = field(default_factory=dict)  # Such as "beginner", by agent.

    def called(self, agent: str) -> str:
        """In a sentence."""
        if skill := self.skills.get(agent):
            return f"{'an' if skill[0] in 'aeiou' else 'a'} {skill}"
        if is_habit(agent):
            return habit_name(agent)
        return "random play" if agent == "random" else agent

    @property
    def judges(self) -> tuple[str, ...]:
        return (self.expert, self.second) if self.second else (self.expert,)


def is_habit(agent: str) -> bool:
    return agent.startswith("favour:")


def habit_name(agent: str) -> str:
    return f"“always {agent.partition(':')[2]}”"


class Trust(NamedTuple):
    doubt: str = ""  # Why the expert's games bear no verdict, as a clause.
    gain: float = 0.0  # Over an even share, by the agent that does best against the expert.
    is_settled: bool = False  # Neither more effort nor an exploiter finds much more.
    is_weak: bool = False  # An agent that had no training beats it, or may well.


def trust_in(panel: Panel, duels: Duels, payoffs: Payoffs) -> Trust:
    if panel.is_solved and payoffs.has_rivals:
        return Trust(gain=panel.solution.exploitability if panel.solution else 0, is_settled=True)
    even, unit = payoffs.even, payoffs.edge_unit
    met = {k: row for (agent, k), row in duels.items() if agent == panel.expert}
    beaters = [k for k, row in met.items() if row.high < even - BEATEN * unit]
    gains = [even - met[name].value for name in beaters]
    weaker = {k: row for k, row in met.items() if k not in (panel.second, panel.lesser)}
    beaters = [name for name in beaters if name in weaker]
    challenges = {
        words: duels[name, panel.expert]
        for name, words in [(panel.second, "a second expert"), (panel.exploiter, "an exploiter")]
        if name
    }
    gains += [row.value - even for row in challenges.values() if is_surely_above(row, even)]
    exploiters = [k for k, row in challenges.items() if row.low > even + EXPLOITED * unit]
    unproven = [k for k, row in weaker.items() if not row.low > even - EXPLOITED * unit]
    doubt = panel.doubt
    if beaters or exploiters:
        doubt = f"{panel.called([*beaters, *exploiters][0])} beats the expert"
    elif unproven and not doubt and not panel.is_solved:
        doubt = f"the games do not show that the expert is as good as {panel.called(unproven[0])}"
    trials = [*challenges.values(), *([met[panel.lesser]] if panel.lesser else [])]
    has_passed = bool(trials) and all(row.high < even + SETTLED * unit for row in trials)
    is_settled = (panel.is_solved or (has_passed and panel.has_learnt)) and not doubt
    is_weak = bool(beaters or unproven) and bool(doubt)
    return Trust(doubt, max(gains, default=0.0), is_settled, is_weak)
