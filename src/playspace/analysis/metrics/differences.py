"""How two designs differ. Games of one deal are paired, which cancels its luck."""

from collections.abc import Iterable
from math import hypot, inf, isnan

import numpy as np
import pandas as pd
from scipy.special import ndtr

from ..statistics.estimates import Unit, frame, row
from ..statistics.intervals import Estimate, difference, wilson
from ..statistics.totals import Z
from .bunches import Reader
from .matches.outcomes import share
from .registry import find_metric


def differences(reader: Reader, names: Iterable[str], b: str) -> pd.DataFrame:
    """Each metric of the design `b` less that of the other. Each has played one match."""
    bunches, found = [*reader.bunches("games")], []
    for metric in map(find_metric, names):
        rows = pd.concat(map(metric.values, bunches))
        if "entrant" in metric.keys:
            rows = rows[rows.entrant == 0]
        rows = rows.assign(value=rows.value.astype(float), is_b=rows.design == b)
        change = _of_shares(rows) if metric.estimator is share else _paired(rows, rows.value)
        if isnan(change.value):
            continue
        if metric.unit != "number":
            change = _cautious(change)
        unit: Unit = "number" if metric.unit == "number" else "share"
        change = change._replace(unknown=int(rows.open.sum()))
        found.append(row(metric.name, unit, "", {}, change, len(rows) // 2))
    return frame(found)


def unpaired(a: pd.DataFrame, b: pd.DataFrame) -> pd.DataFrame:
    """From estimates that `metric` tells apart. Shared deals can only make these too wide."""
    found, firsts = [], {each.metric: each for each in a.itertuples()}
    for second in b.itertuples():
        if first := firsts.get(second.metric):
            value = second.value - first.value
            below = hypot(second.value - second.low, first.high - first.value)
            above = hypot(second.high - second.value, first.value - first.low)
            p = float(2 * ndtr(-Z * abs(value) / ((below if value > 0 else above) or inf)))
            unknown, n = first.unknown + second.unknown, min(first.n, second.n)
            change = Estimate(value, value - below, value + above, n, unknown, p)
            found.append(row(second.metric, "share", "", {}, change))
    return frame(found)


def _paired(rows: pd.DataFrame, values: pd.Series) -> Estimate:
    known = rows[values.notna()]
    return difference(values.dropna(), known.is_b, np.zeros(len(known)), known.deal)


def _of_shares(rows: pd.DataFrame) -> Estimate:
    """The interval runs from all unfinished games favouring one design to all the other."""
    seen = _paired(rows, rows.value.mask(rows.open, 0.0))
    least, most = (
        _paired(rows, rows.value.mask(rows.open, favoured.astype(float)))
        for favoured in (~rows.is_b, rows.is_b)
    )
    p = least.p if least.value > 0 else most.p if most.value < 0 else 1.0
    return seen._replace(low=max(least.low, -1.0), high=min(most.high, 1.0), p=p)


def _cautious(found: Estimate) -> Estimate:
    """That no deal differed from the others does not show that none would."""
    if found.high - found.low > 1e-12:
        return found
    reach = wilson(0, found.n)[1]
    low, high = max(found.value - reach, -1.0), min(found.value + reach, 1.0)
    return found._replace(low=low, high=high, p=0.5 ** (found.n - 1) if found.value else 1.0)
