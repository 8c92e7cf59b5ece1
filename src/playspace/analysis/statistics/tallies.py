"""Rows of the `estimates` table for all designs and keys at once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from ...tables.labels import label
from ...tables.schemas import SCHEMAS
from .estimates import Unit
from .groups import Groups
from .totals import Estimates, Totals

Estimator = Callable[[pd.DataFrame, Groups], Totals]


@dataclass(frozen=True)
class Tally:
    """What an estimator needs to know of some rows. Each field has a row for each estimate."""

    keys: pd.DataFrame  # The design first.
    totals: Totals
    unknown: np.ndarray
    games: np.ndarray

    @classmethod
    def of(cls, rows: pd.DataFrame, by: Sequence[str], estimator: Estimator) -> Self:
        """A column `open` marks the rows whose outcome is unknown."""
        rows = rows.dropna(subset=[*by])
        keys, groups = grouped(rows, by)
        unknown = groups.sums(rows.get("open", False))
        games = groups.clustered_by(rows.game).cluster_counts
        return cls(keys, estimator(rows, groups), unknown, games)

    @classmethod
    def merged(cls, parts: Sequence[Self]) -> Self:
        """No deal may be in two of them."""
        if len(parts) == 1:
            return parts[0]
        rows = pd.concat(part.keys for part in parts)
        keys, into = grouped(rows.assign(deal=0), [*rows.columns[1:]])
        totals = [part.totals for part in parts]
        return cls(
            keys,
            totals[0].merged(totals, into),
            into.sums(np.concatenate([part.unknown for part in parts])),
            into.sums(np.concatenate([part.games for part in parts])),
        )

    def estimates(self, metric: str, unit: Unit) -> pd.DataFrame:
        found = self.totals.estimates()._replace(unknown=self.unknown)
        return table(metric, unit, self.keys, found, self.games)


def grouped(rows: pd.DataFrame, by: Sequence[str]) -> tuple[pd.DataFrame, Groups]:
    """A group for each design and each value of the columns `by`, and those values."""
    groups = rows.groupby(["design", *by], observed=True)
    keys = groups.size().index.to_frame(index=False)
    return keys, Groups(groups.ngroup().to_numpy(int), len(keys), rows.deal.to_numpy())


def table(
    metric: str, unit: Unit, keys: pd.DataFrame, found: Estimates, games: np.ndarray
) -> pd.DataFrame:
    """Estimates with no value are left out."""
    about = {"metric": metric, "design": keys.design.astype(str).array, "unit": unit}
    about["keys"] = _labels(keys.drop(columns="design"))
    columns = about | found._asdict() | {"q": np.nan, "samples": games}
    rows = pd.DataFrame(columns)[SCHEMAS["estimates"].names]
    return rows.astype(dict.fromkeys(["n", "unknown", "samples"], int)).dropna(subset="value")


def _labels(keys: pd.DataFrame) -> list[str]:
    columns = []
    for name in keys:
        codes, values = pd.factorize(keys[name])
        columns.append(np.array([label({name: x}) for x in values.tolist()], object)[codes])
    return [*map(" ".join, zip(*columns, strict=True))]
