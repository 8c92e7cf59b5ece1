"""Turn a study's tables into estimates."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from ...analysis.metrics.bunches import bunches
from ...analysis.metrics.custom import Metric, evaluate
from ...analysis.metrics.estimating import standard_estimates
from ...analysis.statistics.estimates import in_order, joined
from ...analysis.statistics.significance import Test, tested
from ...errors import located, unknown
from ...tables.reading import Tables
from ...tables.writing import write_frame
from ..jobs import Job


def run(job: Job) -> None:
    found, settings = Tables(job.inputs), job.settings
    usual = standard_estimates(
        found, settings["agents"], settings["action_metrics"], settings["perfect"]
    )
    estimates = joined([*usual, *_own(found, settings)])
    tests = {name: Test(**spec) for name, spec in settings["tests"].items()}
    estimates = joined([estimates, tested(tests, estimates)])
    write_frame(job.output("estimates"), "estimates", in_order(estimates, settings["designs"]))


def _own(found: Tables, settings: Mapping[str, Any]) -> Iterator[pd.DataFrame]:
    for name, spec in settings["metrics"].items():
        metric = Metric(**spec)
        if metric.table in found and (columns := found.schema(metric.table).names):
            with located(f"metrics.{name}"):
                for column in set(metric.columns) - set(columns):
                    raise unknown(f"column of {metric.table} called", column, columns)
                for rows in bunches(found, metric.table, metric.columns, settings["agents"]):
                    yield evaluate(name, metric, rows)
