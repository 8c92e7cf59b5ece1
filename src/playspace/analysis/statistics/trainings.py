"""Intervals that allow for the luck of training, and for an agent that is still improving."""

from collections.abc import Sequence
from math import hypot, isnan, sqrt
from typing import Any

import pandas as pd
from scipy.special import ndtr

from ...tables.labels import label
from .estimates import keys_of
from .intervals import within
from .totals import Z


def over_trainings(estimates: Sequence[pd.DataFrame], are_amounts: bool = False) -> pd.DataFrame:
    """From the estimates of one training or two, in which `metric` tells the rows apart."""
    pool = of_both_amounts if are_amounts else of_both
    rows: dict[str, Any] = {}
    for row in (row for each in estimates for row in each.itertuples(index=False)):
        rows[row.metric] = pool(rows[row.metric], row) if row.metric in rows else row
    return pd.DataFrame([*rows.values()], columns=estimates[0].columns)


def over_agents(estimates: pd.DataFrame) -> pd.DataFrame:
    """The same, for two agents that differ only in their seeds. `agent` leaves the keys."""
    rows: dict[tuple[str, str], Any] = {}
    for row in estimates.itertuples(index=False):
        row = row._replace(keys=label({k: v for k, v in keys_of(row.keys).items() if k != "agent"}))
        earlier = rows.get(key := (row.metric, row.keys))
        rows[key] = of_both(earlier, row) if earlier else row
    return pd.DataFrame([*rows.values()], columns=estimates.columns)


def reconciled(quick: Any, expert: Any) -> Any:
    """A quick player's estimate stands for the expert's, unless the expert's own few games differ.

    Then the interval takes in the expert's value too.
    """
    gap = expert.value - quick.value
    if not abs(gap) > hypot(quick.high - quick.low, expert.high - expert.low) / 2:
        return quick
    return widened(quick, max(0.0, -gap), max(0.0, gap))


def of_both(first: Any, second: Any) -> Any:
    """One row of estimates from those of two trainings, with an interval for what a third gives.

    Their gap, as far as sampling does not explain it, estimates the variance between trainings
    (DerSimonian and Laird). Where they have a p-value, it tests 0 with that interval.
    """
    value, unknown = (first.value + second.value) / 2, first.unknown + second.unknown
    belows = first.value - first.low, second.value - second.low
    aboves = first.high - first.value, second.high - second.value
    # More games narrow an interval, but not the part of it that unfinished games cause.
    below, above = (sum(x) / 2 if unknown else hypot(*x) / 2 for x in (belows, aboves))
    variance = max(0.0, (first.value - second.value) ** 2 - ((below + above) / Z) ** 2) / 2
    below, above = (hypot(reach, Z * sqrt(variance)) for reach in (below, above))
    p, reach = first.p, below if value > 0 else above
    if not isnan(p):
        p = float(2 * ndtr(-Z * abs(value) / reach)) if reach else float(not value)
    counts = {"n": first.n + second.n, "samples": first.samples + second.samples}
    pooled = first._replace(value=value, low=value, high=value, p=p, unknown=unknown, **counts)
    return widened(pooled, below, above)


def of_both_amounts(first: Any, second: Any) -> Any:
    """The same for what is no difference: it reaches below 0 only if one of the two does."""
    both = of_both(first, second)
    return within(both, 0.0) if min(first.low, second.low) >= 0 else both


def extrapolated(row: Any, lesser: Any) -> Any:
    """Where more effort has surely moved an estimate, more again may move it as far again."""
    change = row.value - lesser.value
    sure = abs(change) - hypot(row.high - row.low, lesser.high - lesser.low) / 2
    if not sure > 0:
        return row
    return widened(row, 0.0, sure) if change > 0 else widened(row, sure, 0.0)


def widened(row: Any, below: float, above: float) -> Any:
    """A rate stays from 0 to 1."""
    low, high = row.low - below, row.high + above
    if row.unit == "rate":
        low = max(low, 0.0)
    if row.unit != "number":
        low, high = max(low, -1.0), min(high, 1.0)
    return row._replace(low=low, high=high)
