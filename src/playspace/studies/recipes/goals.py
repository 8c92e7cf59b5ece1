"""What `tune` is asked for: the values that parameters may take, and the goals."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from optuna.distributions import (
    BaseDistribution,
    CategoricalDistribution,
    FloatDistribution,
    IntDistribution,
)

from ...analysis.metrics.per_game import unit_of
from ...engine.game import Game
from ...engine.language.parameters import parameters, setting
from ...errors import InputError, located, unknown
from ...tables.labels import spell

RANGE = ".."
RATE_TOLERANCE, NUMBER_TOLERANCE = 0.03, 0.05  # The latter is a share of the goal.


class Goal(NamedTuple):
    metric: str
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.metric}={self.low:g}" + f"{RANGE}{self.high:g}" * (self.high > self.low)

    @property
    def tolerance(self) -> float:
        """A miss that hardly matters. It weighs the goals against each other."""
        if unit_of(self.metric) != "number":
            return RATE_TOLERANCE
        return NUMBER_TOLERANCE * (max(abs(self.low), abs(self.high)) or 1)

    def miss(self, value: float) -> float:
        """In tolerances."""
        return max(self.low - value, value - self.high, 0) / self.tolerance

    def verdict(self, row: Any) -> str:
        if self.miss(row.low) <= 1 and self.miss(row.high) <= 1:
            return "met"
        is_apart = row.low > self.high or row.high < self.low
        nearest = min(self.miss(row.low), self.miss(row.high))
        return "missed" if is_apart and nearest > 1 else "close"


def goals_of(wanted: Mapping[str, Any], metrics: Sequence[str]) -> list[Goal]:
    if not wanted:
        raise InputError("give a goal, as in --goal first_seat_win_rate=0.5")
    goals = []
    for metric, given in wanted.items():
        if metric not in metrics:
            raise unknown("metric", metric, metrics)
        ends = given if isinstance(given, tuple) else str(given).split(RANGE)
        try:
            low, high = (
                float(str(x).rstrip("%")) / (100 if "%" in str(x) else 1) for x in (ends * 2)[:2]
            )
        except ValueError:
            low = high = math.nan
        if len(ends) > 2 or not -math.inf < low <= high < math.inf:
            raise InputError(f"the goal {metric} must be a number or LOW..HIGH, not {given!r}")
        if unit_of(metric) != "number" and not 0 <= low <= high <= 1:
            raise InputError(f"{metric} runs from 0 to 1, so it cannot be {given}")
        goals.append(Goal(metric, low, high))
    return goals


def space_of(
    game: Game, given: Mapping[str, Any]
) -> tuple[dict[str, BaseDistribution], dict[str, Any]]:
    """The parameters that vary, and those that are fixed."""
    space: dict[str, BaseDistribution] = {}
    fixed = {}
    for name, value in given.items():

        def typed(each: Any, name: str = name) -> Any:
            return setting(parameters(game.rules, {name: each}), name)

        with located(f"{name}={spell(value)}"):
            if ends := _ends(value):
                space[name] = _range(*map(typed, ends))
            elif options := _options(value):
                space[name] = CategoricalDistribution([*dict.fromkeys(map(typed, options))])
            else:
                fixed[name] = value
    if not space:
        parameters(game.rules, fixed)  # A range that is miswritten is a bad value.
        raise InputError("give a parameter to vary, as in goal=50..150 or deck=small,large")
    return space, fixed


def _ends(value: Any) -> Sequence[Any]:
    is_range = isinstance(value, str) and value.count(RANGE) == 1 and "/" not in value
    ends = value.split(RANGE) if is_range else value if isinstance(value, tuple) else ()
    if len(ends) not in (0, 2):
        raise InputError("a range has two ends")
    return ends


def _options(value: Any) -> Sequence[Any]:
    if isinstance(value, str):
        return value.split(",") if "," in value and not value.startswith("[") else ()
    return value if isinstance(value, list) else ()


def _range(low: Any, high: Any) -> BaseDistribution:
    if not all(type(end) in (int, float) for end in (low, high)):
        raise InputError("only a number has a range; list other values with commas")
    if low > high:
        raise InputError("a range runs from the lower value to the higher")
    return (IntDistribution if isinstance(low, int) else FloatDistribution)(low, high)
