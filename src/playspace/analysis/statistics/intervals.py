"""One estimate with its 95% interval, from rows and their clusters, such as deals."""

from math import exp, hypot, inf, nan, pi, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .contrasts import differences, lifts
from .groups import Groups
from .totals import Estimates, Quantiles, Rates, Ratios, Z, influenced, wilson_ends

EXTREMES = 10  # The values at each end that show how a tail falls.


class Estimate(NamedTuple):
    value: float
    low: float  # Not a number if the sample is too small for an interval.
    high: float
    n: int  # Clusters.
    unknown: int = 0  # Rows whose outcome is not known.
    p: float = nan  # Where a hypothesis is tested.


def sole(found: Estimates) -> Estimate:
    """That of the only group."""
    return Estimate(*(np.asarray(each).item() for each in found))


def wilson(share: float, n: float) -> tuple[float, float]:
    low, high = wilson_ends(share, n)
    return float(low), float(high)


def rate(wins: ArrayLike, clusters: ArrayLike, unknown: ArrayLike = False) -> Estimate:
    """The share known to succeed. The interval runs from all unknowns failing to all succeeding."""
    groups = Groups.one(clusters)
    found = sole(Rates.of(wins, groups, unknown).estimates())
    return found._replace(unknown=int(groups.sums(unknown)[0]))


def mean(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    return signed_ratio(values, 1, clusters)


def count(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    """The mean of a count. Unless some amount is negative, its interval is not."""
    return ratio(values, 1, clusters)


def within(found: Estimate, least: float, most: float = inf) -> Estimate:
    """Cut an interval to the values that are possible."""
    # Not a number stays so, being first.
    return found._replace(low=max(found.low, least), high=min(found.high, most))


def ratio(values: ArrayLike, per: ArrayLike, clusters: ArrayLike) -> Estimate:
    """One total over another. Unless some amount is negative, its interval is not."""
    return sole(Ratios.of(values, per, Groups.one(clusters), is_signed=False).estimates())


def proportion(part: ArrayLike, whole: ArrayLike, clusters: ArrayLike) -> Estimate:
    """A ratio from 0 to 1, such as times taken over times available."""
    return within(signed_ratio(part, whole, clusters), 0.0, 1.0)


def signed_ratio(values: ArrayLike, per: ArrayLike, clusters: ArrayLike) -> Estimate:
    return sole(Ratios.of(values, per, Groups.one(clusters)).estimates())


def difference(
    values: ArrayLike, side: ArrayLike, strata: ArrayLike, clusters: ArrayLike
) -> Estimate:
    """The mean where `side` holds, less the mean where it does not, within strata. `p` tests 0."""
    return sole(differences(values, side, strata, Groups.one(clusters)))


def lift(
    observed: ArrayLike, expected: ArrayLike, above: float = nan, below: float = nan
) -> Estimate:
    """Events seen over events expected, each given by cluster. `p` tests one of the two bounds."""
    groups = Groups.one(np.arange(np.size(observed)))
    return sole(lifts(observed, expected, groups, above, below))


def median(values: ArrayLike, clusters: ArrayLike) -> Estimate:
    return quantile(values, clusters, 0.5)


def quantile(values: ArrayLike, clusters: ArrayLike, share: float) -> Estimate:
    """The interval is between order statistics, with each cluster counted as one draw."""
    return sole(Quantiles.of(values, Groups.one(clusters), share).estimates())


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
    log = around(float(np.log(means).sum()), influence, clusters)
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


def around(value: float, influence: np.ndarray, clusters: ArrayLike) -> Estimate:
    return sole(influenced(np.array([value]), influence, Groups.one(clusters)))
