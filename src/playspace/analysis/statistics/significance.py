"""A study's tests of rates: against a figure, or against each other."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from pydantic import Field
from scipy.special import betainc, chdtrc

from ...errors import InputError, located
from .estimates import Query, Unit, frame, row, select
from .intervals import Estimate, wilson
from .totals import Z


class Test(Query):
    against: float | None = Field(None, gt=0, lt=1)  # Without it, the rates are compared.


def tested(tests: Mapping[str, Test], estimates: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for name, test in tests.items():
        with located(f"tests.{name}"):
            picked = select(estimates, test)
            if any(each.unit != "rate" for each in picked):
                raise InputError(f"{test.metric} is not a rate")
        fewest = 2 if test.against is None else 1
        if len(picked) >= fewest:
            rates, trials = np.transpose([(each.value, _trials(each)) for each in picked])
            unit: Unit = "number"
            if test.against is None:
                found = _chi_square(rates, trials)
            else:
                found, unit = _binomial(rates, trials, test.against), "rate"
            found = found._replace(n=sum(each.n for each in picked))
            rows.append(row(name, unit, "", {}, found, sum(each.samples for each in picked)))
    return frame(rows)


def _trials(rate: Any) -> float:
    """The independent games that would give a rate its interval. It undoes Wilson's formula."""
    ends = [end for end in (rate.low, rate.high) if 0 < end < 1]
    return min((Z**2 * end * (1 - end) / (rate.value - end) ** 2 for end in ends), default=1.0)


def _binomial(rates: np.ndarray, trials: np.ndarray, against: float) -> Estimate:
    """The pooled rate, and twice the smaller tail."""
    # scipy's `binomtest` takes whole numbers, and effective trials are not whole.
    n, wins = trials.sum(), rates @ trials
    upper = betainc(wins, n - wins + 1, against) if wins else 1.0
    lower = betainc(n - wins, wins + 1, 1 - against) if wins < n else 1.0
    return Estimate(wins / n, *wilson(wins / n, n), 0, p=min(1.0, 2 * min(upper, lower)))


def _chi_square(rates: np.ndarray, trials: np.ndarray) -> Estimate:
    """Pearson's statistic."""
    # scipy's `chi2_contingency` is slow to import, and refuses rates that are all 0 or all 1.
    pooled = rates @ trials / trials.sum()
    spread = trials @ (rates - pooled) ** 2 / (pooled * (1 - pooled)) if 0 < pooled < 1 else 0.0
    return Estimate(spread, spread, spread, 0, p=float(chdtrc(len(rates) - 1, spread)))
