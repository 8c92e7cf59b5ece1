"""Arrange the estimates of an exhibit: a column for each series, and a row for each setting."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any

import pandas as pd

from ..analysis.specs import listed
from ..analysis.statistics.estimates import are_numbers, select, shown_settings
from ..errors import InputError
from ..tables.labels import spell
from .layout import SERIES, Exhibit

Rows = dict[tuple[str, ...], list[Any]]  # By the values of the axes: an estimate or None a column.


@dataclass(frozen=True)
class Grid:
    axes: list[str]
    labels: list[str]
    rows: Rows
    orders: list[dict[str, int]]  # For each axis: the rank of each value.

    def levels(self, axis: str | None) -> list[str]:
        return list(self.orders[self.axes.index(axis)]) if axis else [""]

    def heading(self, axis: str | None) -> str:
        """`cards.boar.attack` is `attack`, unless another axis ends alike."""
        ends = [each.rpartition(".")[2] for each in self.axes]
        end = (axis or "").rpartition(".")[2]
        return (end if ends.count(end) == 1 else axis or "").replace("_", " ")

    def picked(
        self, chosen: Mapping[str | None, str], column: int
    ) -> Iterator[tuple[dict[str, str], Any]]:
        """The settings and the estimate of each row that has the chosen values."""
        for key, cells in self.rows.items():
            found = dict(zip(self.axes, key, strict=True))
            if cells[column] and all(found[k] == v for k, v in chosen.items() if k):
                yield found, cells[column]


def shown(axis: str | None, value: str) -> str:
    return re.sub(",(?! )", " v ", value) if axis == "match" else value


def arrange(exhibit: Exhibit, estimates: pd.DataFrame, skills: Sequence[str] = ()) -> Grid:
    rows: Rows = {}
    labels = [series.label or series.metric.replace("_", " ") for series in exhibit.series]
    stacked = SERIES in exhibit.axes
    for place, (series, label) in enumerate(zip(exhibit.series, labels, strict=True)):
        for row in select(estimates, series, exhibit.where):
            found, column = shown_settings(row) | {SERIES: label}, 0 if stacked else place
            key = tuple(found.get(axis, "") for axis in exhibit.axes)
            cells = rows.setdefault(key, [None] * (1 if stacked else len(labels)))
            if cells[column] is not None:
                loose = [k for k, v in shown_settings(cells[column]).items() if found.get(k) != v]
                raise InputError(
                    f"{series.metric} varies with {' and '.join(loose)}: add to `where`"
                )
            cells[column] = row
    if exhibit.top:
        rows = _surest(rows, len(exhibit.rows) or len(exhibit.axes), exhibit.top)
    orders = [
        _order([key[i] for key in rows], listed(exhibit.where.get(axis, [])), skills)
        for i, axis in enumerate(exhibit.axes)
    ]
    ranked = sorted(rows, key=lambda key: [order[v] for order, v in zip(orders, key, strict=True)])
    ranked = list(rows) if exhibit.top else ranked
    labels = [exhibit.y or "value"] if stacked else labels
    return Grid(exhibit.axes, labels, {key: rows[key] for key in ranked}, orders)


def _surest(rows: Rows, width: int, top: int) -> Rows:
    """A row is the first `width` parts of a key, and keeps all its values of `by`."""
    firsts = {key: cells[0] for key, cells in rows.items()}
    ranked = sorted(rows, key=lambda k: (-firsts[k].low, -firsts[k].value) if firsts[k] else (inf,))
    places = list(dict.fromkeys(key[:width] for key in ranked))[:top]
    return {key: cells for place in places for key, cells in rows.items() if key[:width] == place}


def _order(values: list[str], wanted: list[Any], skills: Sequence[str]) -> dict[str, int]:
    """Numbers and skills rise. Other values go as `where` lists them, or else as the study does."""
    if are_numbers(values):
        values = sorted(values, key=float)
    elif all(agent in skills for value in values for agent in value.split(",")):
        values = sorted(values, key=lambda value: [*map(skills.index, value.split(","))])
    listing = [text for text in map(spell, wanted) if text in values and not are_numbers(values)]
    return {value: rank for rank, value in enumerate(dict.fromkeys([*listing, *values]))}
