"""Estimates with 95% intervals. Rows that share a cluster, such as a deal, are not independent."""

from math import exp, nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import bdtr, ndtri, stdtrit

TAIL = 0.025
Z = float(ndtri(1 - TAIL))


class Estimate(NamedTuple):
    value: float
    low: float  # Not a number if the sample is too small for an interval.
    high: float
    n: int  # Clusters.
    unknown: int = 0  # Rows whose outcome is not known.


def wilson(share: float, n: float) -> tuple[float, float]:
    centre = (share + Z**2 / (2 * n)) / (1 + Z**2 / n)
    reach = Z * sqrt(share * (1 - share) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return 0.0 if share == 0 else centre - reach, 1.0 if share == 1 else centre + reach


def rate(wins: ArrayLike, clusters: ArrayLike, unknown: ArrayLike = False) -> Estimate:
    """The share known to succeed. The interval runs from all unknowns failing to all succeeding."""
    wins = np.asarray(wins, float)
    unknown = np.broadcast_to(np.asarray(unknown, bool), wins.shape)
    groups = _groups(clusters)
    least, most = np.where(unknown, 0.0, wins), np.where(unknown, 1.0, wins)
    low, high = _clustered_wilson(least, groups)[0], _clustered_wilson(most, groups)[1]
    return Estimate(float(least.mean()), low, high, int(groups.max()) + 1, int(unknown.sum()))


def mean(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    values = np.asarray(values, float)
    value = float(values.mean())
    return _around(value, (values - value) / len(values), _groups(clusters))


def ratio(values: ArrayLike, per: ArrayLike, clusters: ArrayLike) -> Estimate:
    """One total over another, such as times taken over times available."""
    values, per = np.asarray(values, float), np.asarray(per, float)
    value = float(values.sum() / per.sum())
    return _around(value, (values - value * per) / per.sum(), _groups(clusters))


def median(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    """The interval is between order statistics, with each cluster counted as one draw."""
    ordered, n = np.sort(np.asarray(values, float)), int(_groups(clusters).max()) + 1
    outside = int(np.searchsorted(bdtr(np.arange(n), n, 0.5), TAIL, side="right")) - 1
    rank = outside * len(ordered) // n
    low, high = (ordered[rank], ordered[-1 - rank]) if outside >= 0 else (nan, nan)
    return Estimate(float(np.median(ordered)), float(low), float(high), n)


def exact(value: float, n: int) -> Estimate:
    return Estimate(value, value, value, n)


def product_of_means(values: ArrayLike, steps: ArrayLike, clusters: ArrayLike) -> Estimate:
    """Multiply the mean at each step. The interval is by the delta method, on the logarithm."""
    values, which = np.asarray(values, float), _groups(steps)
    counts = np.bincount(which)
    means = np.bincount(which, values) / counts
    if means.min() <= 0:
        return Estimate(float(means.prod()), nan, nan, int(_groups(clusters).max()) + 1)
    influence = (values / means[which] - 1) / counts[which]
    log = _around(float(np.log(means).sum()), influence, _groups(clusters))
    return Estimate(exp(log.value), exp(log.low), exp(log.high), log.n)


def peak(values: ArrayLike, steps: ArrayLike, clusters: ArrayLike) -> Estimate:
    """The mean at the highest step, which each half of the clusters chooses for the other.

    Choosing and measuring on the same rows would flatter it.
    """
    values, which, groups = np.asarray(values, float), _groups(steps), _groups(clusters)
    counts = [np.bincount(which, groups % 2 == half) for half in (0, 1)]
    sums = [np.bincount(which, values * (groups % 2 == half)) for half in (0, 1)]
    shared = (counts[0] > 0) & (counts[1] > 0)
    if not shared.any():
        return Estimate(float(values.max()), nan, nan, int(groups.max()) + 1)
    means = np.where(shared, np.divide(sums, np.maximum(counts, 1)), -np.inf)
    held_out = which == means.argmax(axis=1)[1 - groups % 2]
    return mean(values[held_out], groups[held_out])


def _groups(labels: ArrayLike) -> np.ndarray:
    return np.unique(np.asarray(labels), return_inverse=True)[1]


def _variance(influence: np.ndarray, groups: np.ndarray) -> float:
    totals = np.bincount(groups, influence)
    return float(totals @ totals) * len(totals) / (len(totals) - 1) if len(totals) > 1 else nan


def _around(value: float, influence: np.ndarray, groups: np.ndarray) -> Estimate:
    n = int(groups.max()) + 1
    reach = float(stdtrit(n - 1, 1 - TAIL)) * sqrt(_variance(influence, groups))
    return Estimate(value, value - reach, value + reach, n)


def _clustered_wilson(wins: np.ndarray, groups: np.ndarray) -> tuple[float, float]:
    """Wilson's interval, for as many independent rows as would give the same variance."""
    share, n = float(wins.mean()), int(groups.max()) + 1
    variance = _variance((wins - share) / len(wins), groups)
    if not 0 < share < 1 or n == 1:
        return wilson(share, n)
    # Rotating seats can cancel luck, but a small sample may only seem to: never count more rows.
    effective = share * (1 - share) / variance if variance > 0 else len(wins)
    return wilson(share, min(max(effective, n), len(wins)))
