"""What MLflow is told of one result. Planning builds it, so nothing here imports mlflow."""

import os
from typing import Any

from pydantic import Field

from ...analysis.specs import Spec
from ...analysis.statistics.estimates import Query

PREFIX_VARIABLE = "PLAYSPACE_MLFLOW_PREFIX"
CONFIRMED = "confirmed"  # A tuning's optimum. It has a row for each goal, with the key `of`.


def chosen_prefix(configured: str | None = None) -> str:
    return os.environ.get(PREFIX_VARIABLE, "") if configured is None else configured


class Entry(Spec):
    """One run of a study, a playtest or a tuning."""

    experiment: str
    prefix: str = Field(default_factory=chosen_prefix)  # Of the experiment's name.
    key: str  # Results that agree in this, and in their estimates and claims, are logged once.
    run: str
    command: str = ""
    version: str = ""
    question: str = ""
    parameters: dict[str, Any] = {}  # Such as the seed, the scale and the sample sizes.
    overrides: list[str] = []  # As they were typed: `seed=2`.
    numbers: dict[str, Query] = {}
    optima: list[str] = []
    page: str | None = None
    tables: dict[str, str]  # Paths. `estimates` is needed, `claims` is optional, no other is read.
