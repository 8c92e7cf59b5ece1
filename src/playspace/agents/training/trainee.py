"""An agent that must be trained for each design, and what its training leaves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ...engine.game import Game
from ...limits import LARGEST_SEED, LEAST_EFFORT, MOST_EFFORT

if TYPE_CHECKING:
    from ...engine.compiler.matches.seats import Strategy
    from .trainer import Trainer

Arrays = Mapping[str, np.ndarray]
# Units of work at effort 1: about a CPU minute to learn, and a millisecond to move.
LEARNING_WORK, MOVE_WORK = 3.6e10, 1e6


@dataclass(frozen=True)
class Training:
    plays_as: str  # The agent that makes the moves. If it is a trainee, it takes the arrays.
    text: str  # What was found, in sentences.
    arrays: Arrays = field(default_factory=dict)
    figures: Mapping[str, Any] = field(default_factory=dict)  # As for JSON.


class Trainee:
    """Its class attributes are its parameters, as any agent's are."""

    def __init_subclass__(cls) -> None:
        cls._is_agent = True  # type: ignore[attr-defined]

    def starts_warm(self) -> bool:
        """Can it go on from the same agent of another design?"""
        return False

    def relies_on(self, game: Game) -> list[str]:
        """The agents that an author may edit, and that this one meets in training."""
        return []

    def usual_work(self) -> float:
        """Of its training, for estimates."""
        raise NotImplementedError

    def train(self, trainer: "Trainer") -> Training:
        raise NotImplementedError

    def strategy(self, arrays: Arrays) -> "Strategy":
        raise NotImplementedError


def objection_to(effort: float, seed: int = 0) -> str | None:
    if not LEAST_EFFORT <= effort <= MOST_EFFORT:
        return f"effort must be from {LEAST_EFFORT} to {MOST_EFFORT:,}"
    return None if 0 <= seed <= LARGEST_SEED else f"seed must be from 0 to {LARGEST_SEED:,}"
