"""What people's moves cost them, beside what each agent's would have in the same positions."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from ...tables.schemas import SCHEMAS
from ..statistics.estimates import frame, row
from ..statistics.intervals import Estimate, mean, within
from .bunches import Bunch


def move_costs(bunch: Bunch) -> pd.DataFrame:
    rows = bunch.rows("move_costs", SCHEMAS["move_costs"].names)
    return frame(
        each
        for (design, agent), own in rows.groupby(["design", "agent"], observed=True)
        for each in _of_group(design, agent, own)
    )


def _of_group(design: str, agent: str, rows: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    made = rows.drop_duplicates(["number", "move"])
    games = made.number.nunique()
    yield row("move_cost", "share", design, {"agent": agent}, _mean(made.cost, made), games)
    for rung, own in rows.groupby("rung", observed=True, sort=False):
        keys = {"agent": agent, "rung": rung}
        yield row("rung_cost", "share", design, keys, _mean(own.rung_cost, own), games)
        gap = _mean(own.cost - own.rung_cost, own)
        yield row("rung_gap", "share", design, keys, gap, games)


def _mean(costs: pd.Series, rows: pd.DataFrame) -> Estimate:
    """Each is a difference of two chances."""
    return within(mean(costs, rows.number), -1.0, 1.0)
