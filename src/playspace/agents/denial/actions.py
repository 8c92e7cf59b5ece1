"""The actions that may be denied in a design, and how often each is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from ...engine.agent import Agent
from ...engine.language.moves import Move, action
from ...engine.play.match import Match
from ..learning.bans import BanRule
from ..training.survey import TRAINING_SEED, Survey
from ..training.trainee import Arrays

MOST_ACTIONS = 2000
PILOT_GAMES, PILOT_OPTIONS = 1000, 1_000_000
# A player's bans in a game, at the least and for each action that they want in it.
FEWEST_BANS, BANS_FOR_A_WANT = 0.7, 0.1
GREATEST_CHANCE = 0.3
OTHERS = 2  # Numbers after the last: for other actions that are denied, and that are not.
ACTION = ["kind", "subject"]


@dataclass(frozen=True)
class Actions:
    names: list[tuple[str, str]]  # Kinds and subjects.
    chances: np.ndarray

    @classmethod
    def piloted(cls, survey: Survey, policy: Agent) -> "Actions":
        """Those that the policy is offered. Each is denied in about as many games as any other."""
        design, options = survey.design, survey.moves * survey.branching
        games = int(np.clip(PILOT_OPTIONS / max(1.0, options), 1, PILOT_GAMES))
        match = Match(design, [policy] * design.players, TRAINING_SEED, False, detailed=0)
        offers = pa.concat_tables(x["offers"] for x in match.play(range(games))).to_pandas()
        taken = offers.groupby([*ACTION, "game", "seat"]).taken.sum().gt(0).groupby(ACTION)
        seats = taken.agg(["sum", "size"]).sort_values(["sum", "size"], ascending=False)
        wanted = seats["sum"].head(MOST_ACTIONS).sort_index() / (games * design.players)
        bans = max(FEWEST_BANS, BANS_FOR_A_WANT * wanted.sum())
        each = bans / max(1, (wanted > 0.1 * wanted.mean()).sum())
        return cls([*wanted.index], (each / wanted).clip(upper=GREATEST_CHANCE).to_numpy())

    def with_those_of(self, other: "Actions") -> "Actions":
        """Its own keep their numbers."""
        own = {*self.names}
        new = [i for i, name in enumerate(other.names) if name not in own]
        new = new[: MOST_ACTIONS - len(own)]
        names = [*self.names, *(other.names[i] for i in new)]
        return Actions(names, np.append(self.chances, other.chances[new]))

    @classmethod
    def load(cls, arrays: Arrays) -> "Actions":
        return cls([*map(tuple, arrays["actions"].tolist())], arrays["chances"])

    def arrays(self) -> dict[str, np.ndarray]:
        return {"actions": np.array(self.names, str).reshape(-1, 2), "chances": self.chances}

    @property
    def features(self) -> int:
        return len(self.names) + OTHERS

    def at_random(self, rules: Any) -> BanRule:
        numbers, free = self._numbers(), self.features - 1
        chances = np.append(self.chances, [0.0] * OTHERS)
        return BanRule(chances, lambda move: numbers.get(action(rules, move)[:2], free))

    def always(self, rules: Any, is_denied: Callable[[Move], bool]) -> BanRule:
        numbers, other, free = self._numbers(), self.features - 2, self.features - 1

        def number_of(move: Move) -> int:
            return numbers.get(action(rules, move)[:2], other) if is_denied(move) else free

        return BanRule(np.append(np.ones(free), 0.0), number_of)

    def _numbers(self) -> dict[tuple[str, str], int]:
        return {name: number for number, name in enumerate(self.names)}
