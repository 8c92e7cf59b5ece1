"""The best design for a goal."""

from typing import Any, Literal

import pandas as pd

from ..errors import InputError
from .estimates import Query, select


class Goal(Query):
    seek: Literal["highest", "lowest"] = "highest"


def best(estimates: pd.DataFrame, goal: Goal) -> Any:
    """The row with the best value, or None. Luck flatters it, so measure it afresh."""
    rows = select(estimates, goal)
    if len({row.design for row in rows}) < len(rows):
        raise InputError(f"a design has several estimates of {goal.metric}: add a key to `where`")
    return (max if goal.seek == "highest" else min)(rows, key=lambda row: row.value, default=None)
