"""The best design for a goal."""

from typing import Any, Literal

import pandas as pd
from pydantic import FiniteFloat

from ...errors import InputError
from .estimates import Query, select


class Goal(Query):
    seek: Literal["highest", "lowest"] | FiniteFloat = "highest"  # Or the value to come nearest to.

    def shortfall(self, value: float) -> float:
        if isinstance(self.seek, str):
            return -value if self.seek == "highest" else value
        return abs(value - self.seek)


def best(estimates: pd.DataFrame, goal: Goal) -> Any:
    """The row with the best value, or None. Luck flatters it, so measure it afresh."""
    rows = select(estimates, goal)
    if len({row.design for row in rows}) < len(rows):
        raise InputError(f"a design has several estimates of {goal.metric}: add a key to `where`")
    return min(rows, key=lambda row: goal.shortfall(row.value), default=None)
