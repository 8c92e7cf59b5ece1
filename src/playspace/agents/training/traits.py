"""What a trained agent must know of its game in order to play."""

import json
from dataclasses import asdict, dataclass

import numpy as np

from .costs import Costs
from .trainee import Arrays


@dataclass(frozen=True)
class Traits:
    players: int
    is_shared: bool  # One player, or players who win and lose together.
    is_scored: bool
    has_chance: bool  # After the deal.
    has_rounds: bool  # Of simultaneous choices.
    hides: bool
    has_secrets: bool  # Players know different things, or choose unseen.
    margin_unit: float  # The spread of the final lead in random play, or of a shared score.
    reward_spread: float
    costs: Costs

    @property
    def needs_mixing(self) -> bool:
        """Can a player who is predictable be exploited?"""
        return self.has_secrets and not self.is_shared

    @property
    def is_certain(self) -> bool:
        return not (self.has_chance or self.has_rounds or self.hides)

    @property
    def has_sure_wins(self) -> bool:
        """Does trying a move show that it wins, and that nothing is better?"""
        return self.is_certain and not self.is_shared

    @property
    def plays_for_score(self) -> bool:
        return self.is_shared and self.is_scored

    @property
    def even(self) -> float:
        """The reward of a game that is neither won nor lost."""
        return 0.0 if self.is_shared else 1 / self.players

    @property
    def unfinished(self) -> float:
        """What agents take the move limit to give: more than a loss, but less than a draw."""
        return self.even / 2

    def arrays(self) -> dict[str, np.ndarray]:
        return {"traits": np.array(json.dumps(asdict(self)))}

    @classmethod
    def load(cls, arrays: Arrays) -> "Traits":
        stored = json.loads(str(arrays["traits"]))
        return cls(**stored | {"costs": Costs(*stored["costs"])})
