"""Predict from a count model, and check how far it can be trusted."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import nan, prod
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import chdtrc, fdtrc

from ...errors import InputError
from ...limits import MOST_COMBINATIONS
from ..statistics.intervals import Estimate, ratio, within
from .fitting import Fit, Term, in_zeros
from .regression import independent, regress, settled

MOST_FOLDS = 50  # Further designs are left out several at a time.


class Check(NamedTuple):
    value: float = nan  # A ratio of variances, which is near 1 if the model fits.
    df: int = 0
    p: float = nan


def combinations(values: Mapping[str, Sequence[Any]]) -> pd.DataFrame:
    if prod(map(len, values.values())) > MOST_COMBINATIONS:
        raise InputError(f"at most {MOST_COMBINATIONS:,} combinations can be predicted")
    return pd.DataFrame(list(product(*values.values())), columns=list(values))


def predict(fit: Fit, rows: pd.DataFrame) -> list[Term]:
    """Each row's mean for one unit of exposure, as a `ratio`. The data may not settle it."""
    matrix = fit.coding.matrix(rows)
    known, zero = settled(matrix, fit.matrix[fit.live]), in_zeros(rows, fit.zeros)

    def term(row: int) -> Term:
        if zero[row]:
            return Term(ratio=0.0)
        return fit.along(matrix[row, fit.kept]) if known[row] else Term()

    return [term(row) for row in range(len(matrix))]


def held_out(fit: Fit, designs: np.ndarray) -> pd.DataFrame:
    """For each design: its `observed` rate, and that `predicted` by a fit to the others."""
    rows = pd.DataFrame({"design": designs, "size": fit.data.size, "y": fit.data.y})
    alike = rows.groupby(["design", "size"])  # Rows that are alike but for their count fit as one.
    first, y, weights = (
        alike.head(1).index.to_numpy(),
        alike.y.transform("mean"),
        alike.y.transform("size"),
    )
    x, size, live = fit.matrix[first][:, fit.kept], fit.data.size[first], fit.live[first]
    y, weights = y.to_numpy()[first], weights.to_numpy()[first]
    folds, predicted = pd.factorize(designs[first])[0] % MOST_FOLDS, np.where(live, nan, 0.0)
    theta = fit.regression.theta
    for fold in np.unique(folds[live]):
        known, left = live & (folds != fold), live & (folds == fold)
        if y[known].any() and (clear := settled(x[left], x[known])).any():
            kept = independent(x[known])
            coefs = regress(x[known][:, kept], y[known], size[known], theta, weights[known]).coefs
            rates = np.exp(np.minimum(x[left][:, kept] @ coefs, 700))
            predicted[left] = np.where(clear, rates * size[left], nan)
    sums = {"observed": y * weights, "predicted": predicted * weights, "size": size * weights}
    totals = pd.DataFrame(sums).groupby(designs[first], sort=False).sum(min_count=1)
    return totals[["observed", "predicted"]].div(totals["size"], axis=0)


def held_out_error(rates: pd.DataFrame) -> Estimate:
    """The mean miss, as a share of the mean rate."""
    rates = rates.dropna()
    if not rates.observed.any():
        return Estimate(nan, nan, nan, 0)
    found = ratio((rates.predicted - rates.observed).abs(), rates.observed, np.arange(len(rates)))
    return within(found, 0.0)


def pearson(fit: Fit) -> Check:
    """Do the counts vary around the model no more than its family allows?"""
    rows, df = _residuals(fit), int(fit.live.sum()) - len(fit.kept)
    statistic = float(((rows.y - rows["mean"]) ** 2 / rows.variance).sum())
    return Check(statistic / df, df, float(chdtrc(df, statistic))) if df > 0 else Check()


def lack_of_fit(fit: Fit, designs: np.ndarray) -> Check:
    """Do designs depart from the model more than their rows, or clusters, do from each other?"""
    units = np.arange(len(designs)) if fit.data.clusters is None else fit.data.clusters
    within = _residuals(fit).groupby([designs[fit.live], units[fit.live]]).sum()
    between = within.groupby(level=0).sum()
    df, spare = len(between) - len(fit.kept), len(within) - len(between)
    own_means = within["mean"].mul(between.y / between["mean"], level=0)
    noise = float(((within.y - own_means) ** 2 / within.variance).sum())
    if df <= 0 or spare <= 0 or noise < 1e-12:
        return Check()
    value = (
        float(((between.y - between["mean"]) ** 2 / between.variance).sum()) / df / (noise / spare)
    )
    return Check(value, df, float(fdtrc(df, spare, value)))


def _residuals(fit: Fit) -> pd.DataFrame:
    means = np.maximum(fit.regression.means, 1e-300)
    variances = means + means**2 / (fit.regression.theta or np.inf)
    return pd.DataFrame({"y": fit.data.y[fit.live], "mean": means, "variance": variances})
