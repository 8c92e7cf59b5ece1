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

from ...analysis.metrics.registry import PUZZLES, Metric, find_metric, match_metrics, names_of
from ...analysis.metrics.renaming import FIXED
from ...engine.game import Game
from ...engine.language.parameters import parameters, setting
from ...engine.puzzles.puzzle import solvers
from ...errors import InputError, located, unknown
from ...tables.labels import spell

RANGE = ".."
SIGNED = ("win_edge", "favour")  # Differences of shares.
RATE_TOLERANCE, NUMBER_TOLERANCE = 0.03, 0.05  # The latter is a share of the goal.


class Goal(NamedTuple):
    name: str  # A metric, and then the values of any keys, as in `seat_win_rate.1`.
    metric: Metric
    low: float
    high: float

    def __str__(self) -> str:
        end = f"{RANGE}{self.high:g}" if self.high > self.low else ""
        return f"{self.name}={self.low:g}{end}"

    @property
    def key(self) -> str:
        return self.name.removeprefix(self.metric.name).removeprefix(".")

    @property
    def samples(self) -> str:
        return "puzzles" if self.metric in PUZZLES else "games"

    @property
    def tolerance(self) -> float:
        """A miss that hardly matters. It weighs the goals against each other."""
        if self.metric.unit != "number":
            return RATE_TOLERANCE
        return NUMBER_TOLERANCE * (max(abs(self.low), abs(self.high)) or 1)

    def miss(self, value: float) -> float:
        """In tolerances."""
        return max(self.low - value, value - self.high, 0) / self.tolerance

    def verdict(self, row: Any) -> str:
        if row is None:
            return "missed"
        if self.miss(row.low) <= 1 and self.miss(row.high) <= 1:
            return "met"
        is_apart = row.low > self.high or row.high < self.low
        nearest = min(self.miss(row.low), self.miss(row.high))
        return "missed" if is_apart and nearest > 1 else "close"


def goals_of(wanted: Mapping[str, Any], game: Game) -> list[Goal]:
    if not wanted:
        raise InputError("give a goal, as in --goal first_seat_win_rate=0.5")
    known = match_metrics(game.events, game.is_scored)
    known += names_of(PUZZLES) if solvers(game) else []
    return [_goal(name, given, known) for name, given in wanted.items()]


def _goal(name: str, given: Any, known: Sequence[str]) -> Goal:
    stem = name if name in known else name.partition(".")[0]
    keys = [key for key in find_metric(stem).keys if key not in FIXED] if stem in known else []
    if stem not in known or (stem != name and not keys):
        raise unknown("metric", name, known)
    if keys and stem == name:
        raise InputError(f"say which {name} is meant, as in {name}.{'.'.join(keys).upper()}")
    ends = given if isinstance(given, tuple) else str(given).split(RANGE)
    try:
        low, high = _number(ends[0]), _number(ends[-1])
    except (ValueError, IndexError):
        low = high = math.nan
    if len(ends) > 2 or not -math.inf < low <= high < math.inf:
        raise InputError(f"the goal {name} must be a number or LOW..HIGH, not {given!r}")
    metric = find_metric(stem)
    least = -1 if stem in SIGNED else 0
    if metric.unit != "number" and not least <= low <= high <= 1:
        raise InputError(f"{name} runs from {least} to 1, so it cannot be {given}")
    return Goal(name, metric, low, high)


def _number(given: Any) -> float:
    text = str(given)
    return float(text.removesuffix("%")) / 100 if text.endswith("%") else float(text)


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
            if ends := ends_of(value):
                space[name] = _range(*map(typed, ends))
            elif options := options_of(value):
                space[name] = CategoricalDistribution([*dict.fromkeys(map(typed, options))])
            else:
                fixed[name] = value
    if not space:
        parameters(game.rules, fixed)  # A range that is miswritten is a bad value.
        raise InputError("give a parameter to vary, as in goal=50..150 or deck=small,large")
    return space, fixed


def spelt_range(value: Any) -> str:
    """As a command takes it."""
    if not isinstance(value, tuple | list):
        return str(value)
    return (RANGE if isinstance(value, tuple) else ",").join(map(str, value))


def ends_of(value: Any) -> Sequence[Any]:
    is_range = isinstance(value, str) and value.count(RANGE) == 1 and "/" not in value
    ends = value.split(RANGE) if is_range else value if isinstance(value, tuple) else ()
    if len(ends) not in (0, 2):
        raise InputError("a range has two ends")
    return ends


def options_of(value: Any) -> Sequence[Any]:
    if isinstance(value, str):
        return value.split(",") if "," in value and not value.startswith("[") else ()
    return value if isinstance(value, list) else ()


def _range(low: Any, high: Any) -> BaseDistribution:
    if not all(type(end) in (int, float) for end in (low, high)):
        raise InputError("only a number has a range; list other values with commas")
    if low > high:
        raise InputError("a range runs from the lower value to the higher")
    return (IntDistribution if isinstance(low, int) else FloatDistribution)(low, high)
