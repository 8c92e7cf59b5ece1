"""Widen estimates that took games to be independent, where the same people play many.

Each estimate is made again without the games of one fold of the people. It moves more than
sampling would move it if people differ, and that excess variance is added to its interval.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from .estimates import FALSE_DISCOVERY_RATE, adjusted, keys_of
from .totals import TAIL, Z

SUBJECT = ["metric", "keys"]
NULLS = {"win_edge": 0.0, "combo_lift": 1.0, "counter_lift": 1.0}  # What their p-values test.
ABSENT = NULLS | {"taken": 0.0, "move_share": 0.0}  # Values where a fold took all the evidence.


class Folding(NamedTuple):
    """How the folds divide one group's games."""

    shares: np.ndarray  # Of its games that each fold takes away.
    own: int  # The folds that hold its people.


def excess_variance(
    whole: pd.DataFrame, replicates: Sequence[pd.DataFrame], foldings: Mapping[str, Folding]
) -> pd.DataFrame:
    """The `variance` between people, with its degrees of `freedom`, by metric and keys."""
    whole = whole.set_index(SUBJECT)
    values = [each.set_index(SUBJECT).value.reindex(whole.index) for each in replicates]
    absent = whole.index.get_level_values("metric").map(ABSENT).to_numpy(float)
    again = np.where(np.isnan(values), absent, values).T
    folded = [foldings[group_of(keys)] for keys in whole.index.get_level_values("keys")]
    shares = np.array([each.shares for each in folded]).reshape(again.shape)
    counts = (shares > 0) & (shares < 1) & ~np.isnan(again)
    folds, own = counts.sum(axis=1), np.array([each.own for each in folded])
    sampling = np.nan_to_num(_error(whole) ** 2)[:, None]
    by_luck = sampling * shares / np.where(counts, 1 - shares, 1)
    excess = np.where(counts, (again - whole.value.to_numpy()[:, None]) ** 2 - by_luck, 0)
    variance = excess.sum(axis=1).clip(0) * (folds - 1).clip(0) / folds.clip(1)
    freedom = (np.where(own > 1, np.minimum(own, folds), folds) - 1).clip(1)
    return pd.DataFrame({"variance": variance, "freedom": freedom}, whole.index)


def widened(estimates: pd.DataFrame, excess: pd.DataFrame) -> pd.DataFrame:
    """A finding that rests on a few people's habits is then no discovery."""
    found = estimates.join(excess[excess.variance > 0], on=SUBJECT).dropna(subset="variance")
    reach = stdtrit(found.freedom, 1 - TAIL) * np.sqrt(found.variance)
    low = found.value - np.hypot(found.value - found.low, reach)
    high = found.value + np.hypot(found.high - found.value, reach)
    is_share = (found.unit != "number") & (found.metric != "win_edge")
    may_be_negative = found.metric.isin(["win_edge", "agent_score"]) | (found.low < 0)
    low, high = low.where(may_be_negative, low.clip(0)), high.mask(is_share, high.clip(upper=1))
    variance = _error(found) ** 2 + found.variance
    freedom = found.freedom * (variance / found.variance) ** 2  # Satterthwaite's.
    t = (found.value - found.metric.map(NULLS).astype(float)).abs() / np.sqrt(variance)
    result = estimates.copy()
    result.update(pd.DataFrame({"low": low, "high": high}))
    result.update(np.maximum(found.p, 2 * stdtr(freedom, -t)).rename("p"))
    scans = estimates[estimates.metric.isin(NULLS)].dropna(subset=["p", "q"])
    for _, scan in scans.groupby(["metric", scans["keys"].map(group_of)]):
        result.loc[scan.index, "q"] = np.maximum(
            scan.q, adjusted(result.p[scan.index], _tests(scan))
        )
    return _without_lost_chains(result)


def _without_lost_chains(estimates: pd.DataFrame) -> pd.DataFrame:
    """Chains are listed and counted only if they are discoveries."""
    groups = estimates["keys"].map(group_of)
    for noun in ("combo", "counter"):
        lost = estimates[
            (estimates.metric == f"{noun}_lift") & (estimates.q >= FALSE_DISCOVERY_RATE)
        ]
        for group, count in groups[lost.index].value_counts().items():
            total = (estimates.metric == f"{noun}s") & (groups == group)
            estimates.loc[total, ["value", "low", "high"]] -= count
        is_lost = estimates.metric.str.startswith(f"{noun}_") & estimates["keys"].isin(lost["keys"])
        estimates, groups = estimates[~is_lost], groups[~is_lost]
    return estimates


def group_of(keys: str) -> str:
    """Whose games an estimate is made from."""
    found = keys_of(keys)
    return str(found.get("agent", found.get("match", "")))


def _error(estimates: pd.DataFrame) -> np.ndarray:
    return (estimates.high - estimates.low).to_numpy() / (2 * Z)


def _tests(scan: pd.DataFrame) -> int:
    """How many a scan made, of which it may list only some. Its q-values show that."""
    made = (scan.q * scan.p.rank(method="max") / scan.p)[scan.p > 0]
    return round(made.max()) if len(made) else 0
