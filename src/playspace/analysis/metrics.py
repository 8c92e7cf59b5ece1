"""Metrics that a study defines over any table, such as one that a game's measure writes."""

from typing import Any, Literal, Self

import pandas as pd
from pydantic import Field, model_validator

from . import intervals
from .estimates import Spec, Unit, estimate


class Metric(Spec):
    take: Literal["mean", "median", "rate", "total", "peak", "product"]
    of: str = Field(pattern=r"^\w+\.\w+$")  # A table and a column, as in `moves.options`.
    by: list[str] = []
    along: str | None = None  # For peak and product: the column of steps, such as `turn`.
    per: str | None = None  # For total: another column, whose total divides it.
    unit: Unit = "number"

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.take in ("peak", "product")) != (self.along is not None):
            raise ValueError("`along` goes with peak and product, and they need it")
        if self.per and self.take != "total":
            raise ValueError("`per` goes only with total")
        return self

    @property
    def table(self) -> str:
        return self.of.partition(".")[0]

    @property
    def columns(self) -> list[str]:
        return [self.of.partition(".")[2], *self.by, *filter(None, [self.along, self.per])]


def sampling_columns(columns: list[str]) -> list[str]:
    """Those of a table's columns that tell its samples apart. The last is the cluster."""
    return ["design", "match", "deal"] if "deal" in columns else ["design", "number"]


def evaluate(name: str, metric: Metric, rows: pd.DataFrame) -> pd.DataFrame:
    _, *apart, cluster = sampling_columns(list(rows.columns))

    def method(group: Any) -> intervals.Estimate:
        values, clusters = group[metric.columns[0]], group[cluster]
        if metric.take == "total":
            divisor = group[metric.per].sum() if metric.per else 1
            return intervals.exact(float(values.sum() / divisor), clusters.nunique())
        if metric.along:
            stepwise = intervals.peak if metric.take == "peak" else intervals.product_of_means
            return stepwise(values, group[metric.along], clusters)
        return getattr(intervals, metric.take)(values, clusters)

    unit = "rate" if metric.take == "rate" else metric.unit
    return estimate(name, unit, rows, list(dict.fromkeys([*apart, *metric.by])), method)
