"""Choose the next designs to try, with Optuna."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from math import ceil, inf, prod
from typing import Any

import optuna
from optuna.distributions import BaseDistribution
from optuna.samplers import RandomSampler, TPESampler
from optuna.trial import create_trial

from ...engine.language.chance import streams
from ..pieces import Values

ROUND = 5  # Designs that are chosen together, so that a cluster can play them at once.
ATTEMPTS, MOST_DRAWS = 5, 200  # At a design that is new: before any will do, and in all.
STEPS = 25  # Across a range.
DIGITS = 3  # Of a number that need not be whole.


def next_designs(
    space: dict[str, BaseDistribution],
    tried: Sequence[tuple[Values, float]],
    trials: int,
    seed: int,
) -> list[Values]:
    """They depend only on the arguments, so a search that resumes goes on as it would have.

    `tried` has each design with its loss. A space no larger than `trials` is tried in full.
    """
    seen = [values for values, _ in tried]
    if size_of(space) <= trials:
        grid = product(*map(_levels, space.values()))
        return [x for x in (dict(zip(space, each, strict=True)) for each in grid) if x not in seen]
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    history = [create_trial(params=x, distributions=space, value=loss) for x, loss in tried]
    for number in range(len(tried), min(len(tried) + ROUND, trials)):
        proposals = _proposals(space, history, streams(seed, f"trial {number}", range(MOST_DRAWS)))
        seen += islice((values for values in proposals if values not in seen), 1)
    return seen[len(tried) :]


def size_of(space: Mapping[str, BaseDistribution]) -> float:
    return prod(len(_levels(each)) or inf for each in space.values())


def _proposals(space: dict[str, BaseDistribution], history: Any, seeds: Any) -> Iterator[Values]:
    for attempt, seed in enumerate(seeds):
        sampler = (TPESampler if attempt < ATTEMPTS else RandomSampler)(seed=int(seed >> 32))
        study = optuna.create_study(sampler=sampler)
        study.add_trials(history)
        yield _rounded(study.ask(space).params, space)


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
