"""Estimates that test a hypothesis, for many groups at once."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import gammainc, gammaincc, gammaincinv, stdtr

from .groups import Groups, quotient
from .totals import TAIL, Estimates, Ratios


def differences(
    values: ArrayLike, side: ArrayLike, strata: ArrayLike, groups: Groups, weights: ArrayLike = 1
) -> Estimates:
    """The mean where `side` holds, less the mean where it does not, within strata. `p` tests 0.

    A row's weight is the number of rows that it is the mean of.
    """
    layers, weights = groups.clustered_by(strata), np.asarray(weights, float)

    def centred(column: np.ndarray) -> np.ndarray:
        means = layers.cluster_sums(weights * column) / layers.cluster_sums(weights)
        return column - means[layers.clusters.of_rows]

    x, y = centred(np.asarray(side, float)), centred(np.asarray(values, float))
    slopes = Ratios.of(weights * x * y, weights * x * x, groups)
    found, error = slopes.estimates(), np.sqrt(slopes.variance)
    p = 2 * stdtr(found.n - 1, -quotient(abs(found.value), error))
    p = np.where(error == 0, found.value == 0, p)
    return found._replace(p=p, n=np.where(slopes.per > 0, found.n, 0))


def lifts(
    observed: ArrayLike,
    expected: ArrayLike,
    groups: Groups,
    above: float = np.nan,
    below: float = np.nan,
) -> Estimates:
    """Events seen over events expected. `p` tests one of the two bounds.

    The interval is Garwood's, for as few Poisson events as would vary as much as the clusters do.
    """
    totals = Ratios.of(observed, expected, groups)
    excess = np.maximum(1.0, totals.residual_squares / np.maximum(totals.total, 1))
    events, exposure = totals.total / excess, totals.per / excess
    low = np.where(events, quotient(gammaincinv(events, TAIL), exposure), 0.0)
    high = quotient(gammaincinv(events + 1, 1 - TAIL), exposure)
    if np.isnan(below):
        p = gammainc(events, above * exposure)
    else:
        p = gammaincc(events + 1, below * exposure)
    exposed = np.bincount(groups.clusters.groups, groups.cluster_sums(expected) != 0, groups.size)
    return Estimates(totals.value, low, high, exposed.astype(int), p=p)
