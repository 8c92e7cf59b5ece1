"""Arrange the estimates of an exhibit: a column for each series, and a row for each setting."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from ..analysis.estimates import listed, select, settings
from ..errors import InputError
from ..labels import spell
from .layout import Exhibit


@dataclass(frozen=True)
class Grid:
    axes: list[str]
    labels: list[str]
    rows: dict[tuple[str, ...], list[Any]]  # By the values of `axes`: an estimate or None a column.

    def levels(self, axis: str) -> list[str]:
        return list(dict.fromkeys(key[self.axes.index(axis)] for key in self.rows))


def arrange(exhibit: Exhibit, estimates: pd.DataFrame) -> Grid:
    rows: dict[tuple[str, ...], list[Any]] = {}
    for column, series in enumerate(exhibit.series):
        for row in select(estimates, series, exhibit.where):
            found = settings(row)
            key = tuple(found.get(axis, "") for axis in exhibit.axes)
            cells = rows.setdefault(key, [None] * len(exhibit.series))
            if cells[column] is not None:
                loose = [k for k, v in settings(cells[column]).items() if found.get(k) != v]
                raise InputError(
                    f"{series.metric} varies with {' and '.join(loose)}: add to `where`"
                )
            cells[column] = row
    orders = [
        _order([key[i] for key in rows], listed(exhibit.where.get(axis, [])))
        for i, axis in enumerate(exhibit.axes)
    ]
    ranked = sorted(rows, key=lambda key: [order[v] for order, v in zip(orders, key, strict=True)])
    labels = [series.label or series.metric.replace("_", " ") for series in exhibit.series]
    return Grid(exhibit.axes, labels, {key: rows[key] for key in ranked})


def are_numbers(texts: list[str]) -> bool:
    return bool(pd.to_numeric(pd.Series(texts), errors="coerce").notna().all())


def _order(values: list[str], wanted: list[Any]) -> dict[str, int]:
    """Numbers rise. Other values go as `where` lists them, or else as the study does."""
    ordered = sorted(values, key=float) if are_numbers(values) else [*map(spell, wanted), *values]
    return {value: rank for rank, value in enumerate(dict.fromkeys(ordered))}
