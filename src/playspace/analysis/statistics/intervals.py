"""Estimates with 95% intervals. Rows that share a cluster, such as a deal, are not independent."""

from math import exp, hypot, inf, isnan, nan, pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

# Not scipy.stats or statsmodels, which would add a second to the start of every command.
from scipy.special import bdtr, gammainc, gammaincc, gammaincinv, ndtri, stdtr, stdtrit

TAIL = 0.025
Z = float(ndtri(1 - TAIL))
EXTREMES = 10  # The values at each end that show how a tail falls.


class Estimate(NamedTuple):
    value: float
    low: float  # Not a number if the sample is too small for an interval.
    high: float
    n: int  # Clusters.
    unknown: int = 0  # Rows whose outcome is not known.
    p: float = nan  # Where a hypothesis is tested.


def wilson(share: float, n: float) -> tuple[float, float]:
    # statsmodels' takes over a hundred times as long, and each rate needs two.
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
    return around(value, (values - value) / len(values), _groups(clusters))


def count(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    """The mean of a count. Unless some amount is negative, its interval is not."""
    found = mean(values, clusters)
    return found if np.min(values) < 0 else within(found, 0.0)


def within(found: Estimate, least: float, most: float = inf) -> Estimate:
    """Cut an interval to the values that are possible."""
    # Not a number stays so, being first.
    return found._replace(low=max(found.low, least), high=min(found.high, most))


def ratio(values: ArrayLike, per: ArrayLike, clusters: ArrayLike) -> Estimate:
    """One total over another. Unless some amount is negative, its interval is not."""
    found = signed_ratio(values, per, clusters)
    return found if min(np.min(values), np.min(per)) < 0 else within(found, 0.0)


def proportion(part: ArrayLike, whole: ArrayLike, clusters: ArrayLike) -> Estimate:
    """A ratio from 0 to 1, such as times taken over times available."""
    return within(signed_ratio(part, whole, clusters), 0.0, 1.0)


def signed_ratio(values: ArrayLike, per: ArrayLike, clusters: ArrayLike) -> Estimate:
    values, per = np.asarray(values, float), np.asarray(per, float)
    value = float(values.sum() / per.sum())
    return around(value, (values - value * per) / per.sum(), _groups(clusters))


def difference(
    values: ArrayLike, side: ArrayLike, strata: ArrayLike, clusters: ArrayLike
) -> Estimate:
    """The mean where `side` holds, less the mean where it does not, within strata. `p` tests 0."""
    which = _groups(strata)
    x, y = (np.asarray(each, float) for each in (side, values))
    x, y = (each - (np.bincount(which, each) / np.bincount(which))[which] for each in (x, y))
    if not x.any():
        return Estimate(nan, nan, nan, 0)
    found = signed_ratio(x * y, x * x, clusters)
    error = (found.high - found.value) / float(stdtrit(found.n - 1, 1 - TAIL))
    if not error:
        return found._replace(p=0.0 if found.value else 1.0)
    t = abs(found.value) / error
    return found._replace(p=float(2 * stdtr(found.n - 1, -t)))


def lift(
    observed: ArrayLike, expected: ArrayLike, above: float = nan, below: float = nan
) -> Estimate:
    """Events seen over events expected, each given by cluster. `p` tests one of the two bounds.

    The interval is Garwood's, for as few Poisson events as would vary as much as the clusters do.
    """
    observed, expected = np.asarray(observed, float), np.asarray(expected, float)
    value = float(observed.sum() / expected.sum())
    excess = max(1.0, float(((observed - value * expected) ** 2).sum()) / max(observed.sum(), 1))
    events, exposure = observed.sum() / excess, expected.sum() / excess
    low = float(gammaincinv(events, TAIL) / exposure) if events else 0.0
    high = float(gammaincinv(events + 1, 1 - TAIL) / exposure)
    p = (
        gammainc(events, above * exposure)
        if isnan(below)
        else gammaincc(events + 1, below * exposure)
    )
    return Estimate(value, low, high, int(np.count_nonzero(expected)), p=float(p))


def variety(items: ArrayLike, samples: ArrayLike, clusters: ArrayLike, size: int) -> Estimate:
    """The distinct items to expect in `size` of the samples (rarefaction), with a jackknife.

    Each row is an item of a sample, and no row is repeated. There must be more than `size` samples.
    """
    item, sample = _groups(items), _groups(samples)
    total, holders = int(sample.max()) + 1, np.bincount(item)

    def seen(total: int, holders: np.ndarray) -> np.ndarray:
        drawn = np.arange(size)
        return 1 - ((total - holders[:, None] - drawn).clip(0) / (total - drawn)).prod(axis=1)

    brought = np.bincount(sample, (seen(total - 1, holders) - seen(total - 1, holders - 1))[item])
    groups = _groups(clusters)[np.unique(sample, return_index=True)[1]]
    influence = (brought - brought.mean()) * (total - 1) / total
    return within(around(float(seen(total, holders).sum()), influence, groups), 0.0)


def median(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    return quantile(values, clusters, 0.5)


def quantile(values: ArrayLike, clusters: ArrayLike, share: float) -> Estimate:
    """The interval is between order statistics, with each cluster counted as one draw."""
    ordered, n = np.sort(np.asarray(values, float)), int(_groups(clusters).max()) + 1
    below, above = (
        int(np.searchsorted(bdtr(np.arange(n), n, tail), TAIL, side="right")) - 1
        for tail in (share, 1 - share)
    )
    low, high = ordered[below * len(ordered) // n], ordered[-1 - above * len(ordered) // n]
    value = np.median(ordered) if share == 0.5 else np.quantile(ordered, share, method="nearest")
    ends = (float(low), float(high)) if min(below, above) >= 0 else (nan, nan)
    return Estimate(float(value), *ends, n)


def normalised(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    """Where the mean lies from the least value (0) to the greatest (1). It depends on their number.

    The extremes vary as much as the gaps next to them, as in a tail that falls exponentially.
    """
    values, groups = np.asarray(values, float), _groups(clusters)
    ordered, middle = np.sort(values), mean(values, groups)
    if not (span := ordered[-1] - ordered[0]) or len(values) < 4 * EXTREMES:
        return Estimate((middle.value - ordered[0]) / (span or nan), nan, nan, middle.n)
    value = (middle.value - ordered[0]) / span
    ranks, gaps = np.arange(1, EXTREMES + 1), np.diff(ordered)
    low, high = (np.mean(ranks * ends[:EXTREMES]) * pi / sqrt(6) for ends in (gaps, gaps[::-1]))
    reach = hypot(middle.high - middle.value, Z * (1 - value) * low, Z * value * high) / span
    return Estimate(value, max(0.0, value - reach), min(1.0, value + reach), middle.n)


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
    log = around(float(np.log(means).sum()), influence, _groups(clusters))
    return Estimate(exp(log.value), exp(log.low), exp(log.high), log.n)


def peak(values: ArrayLike, steps: ArrayLike, clusters: ArrayLike) -> Estimate:
    """The mean at the highest step, which each half of the clusters chooses for the other.

    Choosing and measuring on the same rows would flatter it.
    """
    values, which, groups = np.asarray(values, float), _groups(steps), _groups(clusters)
    halves = [groups % 2 == half for half in (0, 1)]
    counts = [np.bincount(which, half) for half in halves]
    sums = [np.bincount(which, np.where(half, values, 0.0)) for half in halves]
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


def around(value: float, influence: np.ndarray, groups: np.ndarray) -> Estimate:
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
    effective = share * (1 - share) / variance if variance > 0 else inf
    # A row between 0 and 1 varies less than a trial, and so counts for more. Some extreme rows are
    # imagined, since a sample may miss them.
    spread = min(1.0, float(wins.var()) / (share * (1 - share)) + Z**2 / len(wins))
    return wilson(share, min(max(effective, n), len(wins) / spread))
