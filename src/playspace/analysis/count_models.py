"""Poisson and negative binomial regression, by default as R's glm, AER and MASS do it."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from math import nan
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import digamma, ndtr, ndtri, stdtr, stdtrit
from statsmodels.genmod.families import NegativeBinomial, Poisson
from statsmodels.genmod.generalized_linear_model import GLM

from ..errors import InputError, unknown
from .formulas import Coding, Formula, term_name
from .intervals import TAIL

Family = Literal["auto", "poisson", "negbin"]
SIGNIFICANT = 0.05  # For the dispersion test.
THETAS = (1e-8, 1e8)
MOST_ENTRIES = 10**8  # Of a model matrix.
TOLERANCE = 1e-10


class Counts(NamedTuple):
    """What a model is fitted to. In `rows`, factors are categorical and all else is numbers."""

    formula: Formula
    rows: pd.DataFrame
    exposure: np.ndarray | None = None
    clusters: np.ndarray | None = None

    @property
    def y(self) -> np.ndarray:
        return self.rows[self.formula.response].to_numpy(float)

    @property
    def size(self) -> np.ndarray:
        return np.ones(len(self.rows)) if self.exposure is None else self.exposure


class Dispersion(NamedTuple):
    dispersion: float  # The variance over the mean.
    error: float
    z: float
    p: float  # One-sided, for more variance than Poisson's.


class Term(NamedTuple):
    coef: float = nan
    se: float = nan
    ratio: float = nan
    low: float = nan
    high: float = nan
    p: float = nan


@dataclass(frozen=True)
class Fit:
    data: Counts
    coding: Coding
    zeros: list[dict[str, str]]  # Levels whose counts are all 0. Their rows are not fitted.
    matrix: np.ndarray  # With all rows and columns.
    live: np.ndarray  # The rows, and
    kept: list[int]  # the columns, that were fitted.
    coefs: np.ndarray
    covariance: np.ndarray
    degrees: int | None  # Of freedom, for clustered errors.
    dispersion: Dispersion
    theta: float | None  # The variance is mean + mean² / theta. Poisson has none.
    warnings: list[str]

    @property
    def family(self) -> str:
        return "poisson" if self.theta is None else "negbin"

    @property
    def means(self) -> np.ndarray:
        return _means(self.data, self.matrix[:, self.kept], self.live, self.coefs)

    @property
    def terms(self) -> dict[str, Term]:
        found = {}
        for i, parts in enumerate(self.coding.columns):
            unfitted = Term(ratio=0.0) if _within(parts, self.zeros) else Term()
            found[term_name(parts)] = (
                self.along(np.equal(self.kept, i)) if i in self.kept else unfitted
            )
        return found

    def along(self, weights: np.ndarray) -> Term:
        """A weighted sum of the coefficients, with Wald's interval and test."""
        coef, variance = float(weights @ self.coefs), float(weights @ self.covariance @ weights)
        se = float(np.sqrt(np.maximum(variance, 0)))
        t, degrees = abs(coef) / se if se else nan, self.degrees
        reach = -se * (ndtri(TAIL) if degrees is None else stdtrit(degrees, TAIL))
        p = 2 * (ndtr(-t) if degrees is None else stdtr(degrees, -t))
        with np.errstate(over="ignore"):
            ratio, low, high = np.exp([coef, coef - reach, coef + reach]).tolist()
        return Term(coef, se, ratio, low, high, float(p))


def fit(data: Counts, family: Family = "auto", baselines: Mapping[str, str] | None = None) -> Fit:
    if not data.y.any():
        raise InputError(
            f"every count of {data.formula.response} is 0, so there is nothing to model"
        )
    zeros = _zeros(data)
    notes = [
        f"every count of {term_name(zero)} is 0, so its rate is 0, with no interval"
        for zero in zeros
    ]
    coding = _coding(data, zeros, baselines or {}, notes)
    if len(coding.columns) * len(data.rows) > MOST_ENTRIES:
        raise InputError(f"a model can have at most {MOST_ENTRIES:,} rows times terms")
    matrix, live = coding.matrix(data.rows), ~in_zeros(data.rows, zeros)
    kept = independent(matrix[live])
    for i, parts in enumerate(coding.columns):
        if i not in kept and not _within(parts, zeros):
            notes.append(
                f"{term_name(parts)} cannot be told apart from the other terms, and is left out"
            )

    x, y, size = matrix[live][:, kept], data.y[live], data.size[live]
    poisson = glm(x, y, size)
    dispersion, theta = (
        dispersion_test(data.y, _means(data, matrix[:, kept], live, poisson.params)),
        None,
    )
    if family == "negbin" or (family == "auto" and dispersion.p < SIGNIFICANT):
        theta = _theta(x, y, size, poisson.mu)
        if theta is None:
            notes.append(
                "the counts are not over-dispersed, so theta is infinite and the model is Poisson"
            )
    final = poisson if theta is None else glm(x, y, size, theta)
    if not final.converged or (final.mu / size).min() < TOLERANCE * (y / size).mean():
        notes.append("some fitted rates are as good as 0, so not every coefficient has settled")
    covariance, degrees = np.asarray(final.normalized_cov_params), None
    if data.clusters is not None:
        covariance, degrees = _clustered(x, y, final.mu, theta, covariance, data.clusters[live])
    coefs = np.asarray(final.params)
    return Fit(
        data,
        coding,
        zeros,
        matrix,
        live,
        kept,
        coefs,
        covariance,
        degrees,
        dispersion,
        theta,
        notes,
    )


def glm(
    x: np.ndarray, y: np.ndarray, size: np.ndarray, theta: float | None = None, weights: Any = None
) -> Any:
    family = Poisson() if theta is None else NegativeBinomial(alpha=1 / theta)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # `fit` says in its own words what is wrong.
        try:
            return GLM(y, x, family, exposure=size, var_weights=weights).fit(tol=TOLERANCE)
        except ValueError as error:
            raise InputError("the model cannot be fitted: its rates run out of range") from error


def dispersion_test(y: np.ndarray, means: np.ndarray) -> Dispersion:
    """Cameron and Trivedi's test, as in AER."""
    excess = np.divide((y - means) ** 2 - y, means, out=np.zeros(len(y)), where=means > 0)
    error = float(excess.std(ddof=1) / np.sqrt(len(y))) if len(y) > 1 else nan
    z = float(excess.mean()) / error if error else nan
    return Dispersion(float(excess.mean()) + 1, error, z, float(ndtr(-z)))


def independent(matrix: np.ndarray) -> list[int]:
    """The columns that are no combination of those before them."""
    square: Any = np.linalg.qr(matrix, "r")  # Its columns depend on each other in the same way.
    basis = np.zeros((len(square), 0))
    kept: list[int] = []
    for i, column in enumerate(square.T):
        rest = column - basis @ (basis.T @ column)
        rest -= basis @ (basis.T @ rest)
        if np.linalg.norm(rest) > 1e-9 * np.linalg.norm(column):
            basis, kept = np.column_stack([basis, rest / np.linalg.norm(rest)]), [*kept, i]
    return kept


def in_zeros(rows: pd.DataFrame, zeros: list[dict[str, str]]) -> np.ndarray:
    found = np.zeros(len(rows), bool)
    for zero in zeros:
        found |= np.logical_and.reduce([rows[k] == level for k, level in zero.items()])
    return found


def _means(data: Counts, x: np.ndarray, live: np.ndarray, coefs: np.ndarray) -> np.ndarray:
    return np.exp(np.where(live, x @ coefs, -np.inf)) * data.size


def _zeros(data: Counts) -> list[dict[str, str]]:
    """Their coefficient would be minus infinity, which a solver reports as some large number."""
    found: list[dict[str, str]] = []
    for term in data.formula.terms:
        if all(data.rows[column].dtype == "category" for column in term):
            for levels, rows in data.rows.groupby(list(term), observed=True):
                zero = dict(zip(term, levels, strict=True))
                if not rows[data.formula.response].any() and not _within(zero, found):
                    found.append(zero)
    return found


def _within(parts: Mapping[str, Any], zeros: list[dict[str, str]]) -> bool:
    return any(zero.items() <= parts.items() for zero in zeros)


def _coding(
    data: Counts, zeros: list[dict[str, str]], baselines: Mapping[str, str], notes: list[str]
) -> Coding:
    factors = data.rows[data.formula.predictors].select_dtypes("category")
    levels = {k: list(factors[k].cat.remove_unused_categories().cat.categories) for k in factors}
    for factor in baselines.keys() - levels.keys():
        raise unknown("factor in the formula called", factor, levels)
    coding = Coding(data.formula, levels)
    for factor, known in levels.items():
        asked, usable = baselines.get(factor), [x for x in known if {factor: x} not in zeros]
        if asked is not None and asked not in known:
            raise unknown(f"level of {factor} called", asked, known)
        wanted = known[0] if asked is None else asked
        if wanted not in usable:
            notes.append(f"{factor}={usable[0]} is the baseline, in place of {factor}={wanted}")
        if len(known) == 1:
            notes.append(f"{factor} has only one level, so it has no term")
        coding = coding.with_baseline(factor, wanted if wanted in usable else usable[0])
    return coding


def _theta(x: np.ndarray, y: np.ndarray, size: np.ndarray, means: np.ndarray) -> float | None:
    """The most likely theta and the regression, each in turn, as in MASS."""

    def score(log_theta: float) -> float:
        t = np.exp(log_theta)
        parts = digamma(y + t) - digamma(t) - np.log1p(means / t) + (means - y) / (means + t)
        return float(parts.sum())

    theta, (least, most) = 0.0, np.log(THETAS)
    for _ in range(100):
        bracket = next((end for end in np.arange(0, most, 2.0) if score(end) < 0), None)
        if ((y - means) ** 2 - y).sum() <= 0 or bracket is None:
            return None
        theta, before = float(np.exp(brentq(score, least, bracket, xtol=TOLERANCE))), theta
        if abs(theta - before) < 1e-7 * theta:
            break
        means = glm(x, y, size, theta).mu
    return theta


def _clustered(
    x: np.ndarray,
    y: np.ndarray,
    means: np.ndarray,
    theta: float | None,
    bread: np.ndarray,
    clusters: np.ndarray,
) -> tuple[np.ndarray, int]:
    """The sandwich, as R's vcovCL gives it, and its degrees of freedom."""
    scores = x * ((y - means) / (1 + means / (theta or np.inf)))[:, None]
    totals = pd.DataFrame(scores).groupby(clusters).sum().to_numpy()
    count = len(totals)
    return bread @ totals.T @ totals @ bread * (
        count / (count - 1) if count > 1 else nan
    ), count - 1
