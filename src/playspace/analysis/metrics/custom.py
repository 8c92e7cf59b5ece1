"""Metrics that a study defines over any table, such as one that a game's measure writes."""

from functools import partial
from math import inf, nan
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from pydantic import Field, model_validator

from ...errors import InputError
from ...tables.schemas import SCHEMAS
from ..specs import Spec
from ..statistics import intervals
from ..statistics.estimates import estimate, joined, pooled
from ..statistics.intervals import Estimate
from .bunches import sampling_columns

MOST_SHARES = 100  # The commonest values of a column.


class CustomMetric(Spec):
    take: Literal[
        "mean", "median", "normalised", "rate", "shares", "ratio", "total", "peak", "product"
    ]
    of: str = Field(pattern=r"^\w+\.\w+$")  # A table and a column, as in `moves.options`.
    by: list[str] = []
    along: str | None = None  # For peak and product: the column of steps, such as `turn`.
    per: str | None = None  # For ratio and total: another column, whose total divides it.
    pooled: bool = False  # All matches together.
    unit: Literal["share", "number"] = "number"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.take in ("peak", "product")) != (self.along is not None):
            raise ValueError("`along` goes with peak and product, and they need it")
        if self.take != "total" and (self.take == "ratio") != bool(self.per):
            raise ValueError("`per` goes with ratio and total, and ratio needs it")
        if self.take == "total" and self.table in SCHEMAS:
            raise ValueError(
                f"a total is exact, but {self.table} is a sample: take a mean or ratio"
            )
        return self

    @property
    def table(self) -> str:
        return self.of.partition(".")[0]

    @property
    def keys(self) -> list[str]:
        return [*self.by, self.columns[0]] if self.take == "shares" else self.by

    @property
    def columns(self) -> list[str]:
        return [self.of.partition(".")[2], *self.by, *filter(None, [self.along, self.per])]


def evaluate(name: str, metric: CustomMetric, rows: pd.DataFrame) -> pd.DataFrame:
    """Rows whose value is missing are counted as unknown."""
    cluster, by = sampling_columns(list(rows.columns))[-1], metric.by
    if "deal" in rows:
        rows, by = (pooled(rows), by) if metric.pooled else (rows, [*dict.fromkeys(["match", *by])])
    if metric.take == "shares":
        return _shares(name, metric.columns[0], rows, by, cluster)
    column, numbers = metric.columns[0], [metric.columns[0], *filter(None, [metric.per])]
    for each in numbers:
        if any(isinstance(x, str) or not np.isscalar(x) for x in rows[each].dropna().head(1)):
            raise InputError(f"{metric.table}.{each} does not hold numbers")
    rows = rows.astype(dict.fromkeys(numbers, float))
    if metric.take == "rate" and not rows[column].dropna().between(0, 1).all():
        raise InputError(f"a rate needs values from 0 to 1, and {metric.of} has others")
    least, most = _possible(metric, rows)

    def method(group: Any) -> Estimate:
        missing = group[numbers].isna().any(axis=1)
        if metric.take == "rate":
            return intervals.rate(group[column], group[cluster], missing)
        known = group[~missing]
        found = intervals.within(_take(metric, known, known[cluster]), least, most)
        return found._replace(unknown=int(missing.sum()))

    unit = "rate" if metric.take == "rate" else metric.unit
    return estimate(name, unit, rows, by, method).dropna(subset="value")


def _possible(metric: CustomMetric, rows: pd.DataFrame) -> tuple[float, float]:
    """The ends that no interval passes. One group may hold no negative value only by chance."""
    values, per = rows[metric.columns[0]], rows[metric.per] if metric.per else 1
    if np.any(values < 0) or np.any(per < 0):
        return -inf, inf
    is_proportion = metric.unit == "share" and metric.take != "total" and not np.any(values > per)
    return 0.0, 1.0 if is_proportion else inf


def _shares(name: str, column: str, rows: Any, by: list[str], cluster: str) -> pd.DataFrame:
    """The share of rows that have each value. Rows with none are left out."""
    found = []
    for _, own in rows.dropna(subset=column).groupby("design", observed=True):
        times = own.groupby(column, observed=True).size()
        for value in times.sort_values(ascending=False, kind="stable").index[:MOST_SHARES]:
            marked = own.assign(**{"has it": own[column] == value, column: value})
            found.append(estimate(name, "rate", marked, [*by, column], partial(_share, cluster)))
    return joined(found)


def _share(cluster: str, rows: Any) -> Estimate:
    return intervals.rate(rows["has it"], rows[cluster])


def _take(metric: CustomMetric, rows: Any, clusters: Any) -> Estimate:
    values = rows[metric.columns[0]]
    divisor = rows[metric.per].sum() if metric.per else 1
    if rows.empty or not divisor:
        return Estimate(nan, nan, nan, 0)
    if metric.take == "total":
        return intervals.exact(float(values.sum() / divisor), clusters.nunique())
    if metric.take == "ratio":
        return intervals.signed_ratio(values, rows[metric.per], clusters)
    if metric.along:
        stepwise = intervals.peak if metric.take == "peak" else intervals.product_of_means
        return stepwise(values, rows[metric.along], clusters)
    plain = {"mean": intervals.mean, "median": intervals.median, "normalised": intervals.normalised}
    return plain[metric.take](values, clusters)
