"""Choose the next design to try, with Optuna."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import ceil, inf, prod
from typing import Any

import optuna
from optuna.distributions import BaseDistribution
from optuna.samplers import RandomSampler, TPESampler
from optuna.trial import create_trial

from ...engine.language.chance import streams

Values = dict[str, Any]
ATTEMPTS = 5  # At a design that is new, before any will do.
STEPS = 25  # Across a range.
DIGITS = 3  # Of a number that need not be whole.


def next_design(
    space: dict[str, BaseDistribution],
    tried: Sequence[tuple[Values, float]],
    trials: int,
    seed: int,
) -> Values | None:
    """It depends only on its arguments, so a search that resumes goes on as it would have.

    `tried` has each design with its loss. A space no larger than `trials` is tried in full.
    """
    seen, levels = [values for values, _ in tried], {k: _levels(v) for k, v in space.items()}
    if prod(len(each) or inf for each in levels.values()) <= trials:
        grid = (dict(zip(levels, each, strict=True)) for each in product(*levels.values()))
        return next((values for values in grid if values not in seen), None)
    if len(tried) >= trials:
        return None
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    history = [create_trial(params=x, distributions=space, value=loss) for x, loss in tried]
    for attempt, stream in enumerate(streams(seed, f"trial {len(tried)}", range(40 * ATTEMPTS))):
        sampler = (TPESampler if attempt < ATTEMPTS else RandomSampler)(seed=int(stream >> 32))
        study = optuna.create_study(sampler=sampler)
        study.add_trials(history)
        if (values := _rounded(study.ask(space).params, space)) not in seen:
            return values
    return None


def neighbours(space: Mapping[str, Any], values: Values) -> Iterator[Values]:
    """A small step up and down each range."""
    for name, each in space.items():
        for sign in (-1, 1) if hasattr(each, "low") else ():
            step = (each.high - each.low) / STEPS
            value = values[name] + sign * (ceil(step) if _levels(each) else step)
            if each.low <= value <= each.high:
                yield _rounded(values | {name: value}, space)


def _levels(distribution: Any) -> Sequence[Any]:
    if isinstance(getattr(distribution, "low", None), int):
        return range(distribution.low, distribution.high + 1)
    return getattr(distribution, "choices", ())


def _rounded(values: Values, space: Mapping[str, Any]) -> Values:
    return {
        k: x
        if _levels(space[k])
        else min(max(float(f"{x:.{DIGITS}g}"), space[k].low), space[k].high)
        for k, x in values.items()
    }
