"""The agents that give the verdicts, and how far their duels show that they can be trusted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from .verdicts import is_surely_above, is_surely_below

BEATEN = 0.02  # Past an even share, by an agent that had no training.
EXPLOITED = 0.15  # Likewise by the second expert, or the exploiter.
SETTLED = 0.1  # The most that more effort or an exploiter may gain, for play to count as settled.
Duels = Mapping[tuple[str, str], Any]  # Rows of `duel_share`, by agent and whom it met.


class Solution(NamedTuple):
    rewards: Sequence[float]  # By seat.
    score: float | None  # Where it is shared.
    exploitability: float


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

    @property
    def judges(self) -> tuple[str, ...]:
        return (self.expert, self.second) if self.second else (self.expert,)


class Trust(NamedTuple):
    doubt: str = ""  # Why the expert's games bear no verdict, as a clause.
    gain: float = 0.0  # Over an even share, by the agent that does best against the expert.
    is_settled: bool = False  # Neither more effort nor an exploiter finds much more.
    is_beaten: bool = False  # By an agent that had no training.


def trust_in(panel: Panel, duels: Duels, even: float, has_rivals: bool) -> Trust:
    if panel.is_solved and has_rivals:
        return Trust(gain=panel.solution.exploitability if panel.solution else 0, is_settled=True)
    met = {k: row for (agent, k), row in duels.items() if agent == panel.expert}
    beaters = [k for k, row in met.items() if is_surely_below(row, even - BEATEN, len(met))]
    gains = {name: even - met[name].value for name in beaters}
    beaters = [name for name in beaters if name not in (panel.second, panel.lesser)]
    challenges = {
        words: duels[name, panel.expert]
        for name, words in [(panel.second, "a second expert"), (panel.exploiter, "an exploiter")]
        if name
    }
    gains |= {k: row.value - even for k, row in challenges.items() if is_surely_above(row, even)}
    exploiters = [k for k, row in challenges.items() if row.low > even + EXPLOITED]
    doubt = panel.doubt
    if beaters or exploiters:
        doubt = f"{[*beaters, *exploiters][0]} beats the expert"
    trials = [*challenges.values(), *([met[panel.lesser]] if panel.lesser else [])]
    is_settled = panel.is_solved or (bool(trials) and all(x.high < even + SETTLED for x in trials))
    return Trust(doubt, max(gains.values(), default=0.0), is_settled and not doubt, bool(beaters))
