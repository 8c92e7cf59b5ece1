"""Poisson and negative binomial regression, by default as R's glm, AER and MASS do it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import nan
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from ...errors import InputError, unknown
from ..statistics.totals import TAIL
from .formulas import Coding, Family, Formula, term_name
from .regression import (
    TOLERANCE,
    Dispersion,
    Regression,
    dispersion_test,
    independent,
    regress,
    sandwich,
    settled,
    with_theta,
)

SIGNIFICANT = 0.05  # For the dispersion test.
MOST_ENTRIES = 10**8  # Of a model matrix.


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
    regression: Regression
    dispersion: Dispersion
    notes: list[str]  # On how it was fitted.

    @property
    def family(self) -> str:
        return "poisson" if self.regression.theta is None else "negbin"

    @cached_property
    def clusters(self) -> int | None:
        return None if self.data.clusters is None else len(np.unique(self.data.clusters[self.live]))

    @cached_property
    def covariance(self) -> np.ndarray:
        if self.data.clusters is None:
            return self.regression.covariance
        x, y = self.matrix[self.live][:, self.kept], self.data.y[self.live]
        return sandwich(x, y, self.regression, self.data.clusters[self.live])

    @cached_property
    def terms(self) -> dict[str, Term]:
        """A term is blank if others determine it, or if it compares with counts that are all 0."""
        distinct = independent(self.matrix) if self.zeros else self.kept
        clear = settled(np.eye(len(distinct)), self.matrix[self.live][:, distinct])
        known = set(np.compress(clear, distinct).tolist()) & set(self.kept)
        found = {}
        for i, parts in enumerate(self.coding.columns):
            blank = Term(ratio=0.0) if _within(parts, self.zeros) else Term()
            found[term_name(parts)] = self.along(np.equal(self.kept, i)) if i in known else blank
        return found

    def along(self, weights: np.ndarray) -> Term:
        """A weighted sum of the coefficients, with Wald's interval and test."""
        coef, variance = float(weights @ self.regression.coefs), weights @ self.covariance @ weights
        # Clusters that do not vary at all leave only rounding, which says nothing of the error.
        varies = variance > TOLERANCE * (weights @ self.regression.covariance @ weights) > 0
        se, count = float(np.sqrt(variance)) if varies else nan, self.clusters
        reach = -se * (ndtri(TAIL) if count is None else stdtrit(count - 1, TAIL))
        p = 2 * (ndtr(-abs(coef) / se) if count is None else stdtr(count - 1, -abs(coef) / se))
        with np.errstate(over="ignore"):
            ratio, low, high = np.exp([coef, coef - reach, coef + reach]).tolist()
        return Term(coef, se, ratio, low, high, float(p))

    @property
    def warnings(self) -> list[str]:
        zeros = [
            f"every count of {term_name(zero)} is 0, so its rate is 0, with no interval"
            for zero in self.zeros
        ]
        return [*zeros, *self.notes, *self._doubts()]

    def _doubts(self) -> Iterator[str]:
        cause = "the other terms"
        if self.zeros:
            cause += " or the counts that are all 0"
        if blank := [name for name, term in self.terms.items() if np.isnan(term.ratio)]:
            yield f"{', '.join(blank)} cannot be told apart from {cause}, and so has no estimate"
        rates = self.regression.means / self.data.size[self.live]
        if rates.min() < 1e-8 * np.median(rates) and not self.data.y[self.live][rates.argmin()]:
            yield "some fitted rates are as good as 0, so not every coefficient has settled"
        if self.clusters is not None and self.clusters <= len(self.kept):
            yield f"there are too few clusters ({self.clusters}) for sound intervals"
        elif self.data.clusters is not None:
            for factor in self.coding.levels:
                spread = (
                    pd.Series(self.data.clusters)
                    .groupby(self.data.rows[factor].to_numpy())
                    .nunique()
                )
                if alone := list(spread.index[spread == 1]):
                    level = alone[0]
                    yield f"{factor}={level} lies in one cluster, so its intervals are too narrow"


def fit(data: Counts, family: Family = "auto", baselines: Mapping[str, str] | None = None) -> Fit:
    if not data.y.any():
        raise InputError(
            f"every count of {data.formula.response} is 0, so there is nothing to model"
        )
    zeros = _zeros(data)
    coding, notes = _coding(data, zeros, baselines or {})
    if len(coding.columns) * len(data.rows) > MOST_ENTRIES:
        raise InputError(f"a model can have at most {MOST_ENTRIES:,} rows times terms")
    matrix, live = coding.matrix(data.rows), ~in_zeros(data.rows, zeros)
    kept = independent(matrix[live])
    x, y, size = matrix[live][:, kept], data.y[live], data.size[live]
    found, means = regress(x, y, size), np.zeros(len(live))
    means[live] = found.means
    dispersion = dispersion_test(data.y, means)
    if family == "negbin" or (family == "auto" and dispersion.p < SIGNIFICANT):
        found = with_theta(x, y, size, found)
        if found.theta is None:
            notes.append("theta has no finite estimate, so the model is Poisson")
    return Fit(data, coding, zeros, matrix, live, kept, found, dispersion, notes)


def in_zeros(rows: pd.DataFrame, zeros: list[dict[str, str]]) -> np.ndarray:
    found = np.zeros(len(rows), bool)
    for zero in zeros:
        found |= np.logical_and.reduce([rows[k] == level for k, level in zero.items()])
    return found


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
    data: Counts, zeros: list[dict[str, str]], baselines: Mapping[str, str]
) -> tuple[Coding, list[str]]:
    factors = data.rows[data.formula.predictors].select_dtypes("category")
    levels = {k: list(factors[k].cat.remove_unused_categories().cat.categories) for k in factors}
    if strangers := baselines.keys() - levels.keys():
        raise unknown("factor in the formula called", min(strangers), levels)
    coding, notes = Coding(data.formula, levels), []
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
    return coding, notes
