"""The arithmetic of count regression, on a model matrix `x`, counts `y` and exposures `size`."""

import warnings
from math import nan
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import null_space
from scipy.optimize import brentq
from scipy.special import digamma, ndtr
from scipy.stats import sem
from statsmodels.genmod.families import NegativeBinomial, Poisson
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.stats.sandwich_covariance import S_crosssection

from ...errors import InputError

THETAS = (1e-8, 1e8)
TOLERANCE = 1e-10


class Regression(NamedTuple):
    coefs: np.ndarray
    covariance: np.ndarray  # If rows are independent, and theta is known.
    means: np.ndarray
    theta: float | None  # The variance is mean + mean² / theta. Poisson has none.


class Dispersion(NamedTuple):
    dispersion: float  # The variance over the mean.
    error: float
    z: float
    p: float  # One-sided, for more variance than Poisson's.


def regress(
    x: np.ndarray, y: np.ndarray, size: np.ndarray, theta: float | None = None, weights: Any = None
) -> Regression:
    # On orthogonal columns, since statsmodels takes one of timestamps for a second intercept.
    basis, square = np.linalg.qr(x)
    family = Poisson() if theta is None else NegativeBinomial(alpha=1 / theta)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # `fit` says in its own words what is wrong.
        try:
            found = GLM(y, basis, family, exposure=size, var_weights=weights).fit(tol=TOLERANCE)
        except ValueError as error:
            raise InputError("the model cannot be fitted: its rates run out of range") from error
    back = np.linalg.inv(square)
    return Regression(
        back @ found.params, back @ found.normalized_cov_params @ back.T, found.mu, theta
    )


def with_theta(x: np.ndarray, y: np.ndarray, size: np.ndarray, poisson: Regression) -> Regression:
    """The most likely theta and the regression, each in turn, as in MASS. It may stay Poisson."""
    # statsmodels' joint fit gives other standard errors than R's, and at times none.

    def score(log_theta: float) -> float:
        t, means = np.exp(log_theta), found.means
        parts = digamma(y + t) - digamma(t) - np.log1p(means / t) + (means - y) / (means + t)
        return float(parts.sum())

    found, (least, most) = poisson, np.log(THETAS)
    for _ in range(100):
        bracket = next((end for end in np.arange(0, most, 2.0) if score(end) < 0), None)
        if ((y - found.means) ** 2 - y).sum() <= 0 or bracket is None:
            return poisson
        theta = float(np.exp(brentq(score, least, bracket, xtol=TOLERANCE)))
        if abs(theta - (found.theta or 0)) < 1e-7 * theta:
            break
        found = regress(x, y, size, theta)
    return found


def dispersion_test(y: np.ndarray, means: np.ndarray) -> Dispersion:
    """Cameron and Trivedi's test, as in AER."""
    excess = np.divide((y - means) ** 2 - y, means, out=np.zeros(len(y)), where=means > 0)
    error = float(sem(excess)) if len(y) > 1 else nan
    z = float(excess.mean()) / error if error > TOLERANCE else nan
    return Dispersion(float(excess.mean()) + 1, error, z, float(ndtr(-z)))


def sandwich(x: np.ndarray, y: np.ndarray, found: Regression, clusters: np.ndarray) -> np.ndarray:
    """The covariance of the coefficients, if only clusters are independent."""
    scores = x * ((y - found.means) / (1 + found.means / (found.theta or np.inf)))[:, None]
    names, groups = np.unique(clusters, return_inverse=True)
    correction = len(names) / (len(names) - 1) if len(names) > 1 else nan
    return S_crosssection(scores @ found.covariance, groups) * correction


def independent(x: np.ndarray) -> list[int]:
    """The columns that are no combination of those before them."""
    # scipy's pivoted QR keeps the largest columns, where R keeps the first.
    square: Any = np.linalg.qr(x, "r")  # Its columns depend on each other in the same way.
    basis = np.zeros((len(square), 0))
    kept: list[int] = []
    for i, column in enumerate(square.T):
        rest = column - basis @ (basis.T @ column)
        rest -= basis @ (basis.T @ rest)
        if np.linalg.norm(rest) > 1e-9 * np.linalg.norm(column):
            basis, kept = np.column_stack([basis, rest / np.linalg.norm(rest)]), [*kept, i]
    return kept


def settled(rows: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Which rows of a model matrix are combinations of those that were fitted."""
    scale = np.where(known.any(axis=0), np.abs(known).max(axis=0, initial=0), 1.0)
    free = null_space(np.linalg.qr(known / scale, "r"), 1e-9)
    return np.abs(rows / scale @ free).max(axis=1, initial=0) < 1e-6
