"""Turn a study's tables into estimates."""

from collections.abc import Iterator, Mapping
from typing import Any

import pandas as pd

from ... import tables
from ...analysis import solvability, summaries
from ...analysis.estimates import joined
from ...analysis.metrics import Metric, evaluate, sampling_columns
from ...errors import located, unknown
from ..jobs import Job


def run(job: Job) -> None:
    estimates = joined(_estimates(tables.Tables(job.inputs), job.settings))
    rank = {design: i for i, design in enumerate(job.settings["designs"])}
    estimates = estimates.sort_values("design", key=lambda column: column.map(rank), kind="stable")
    tables.write_frame(job.output("estimates"), "estimates", estimates)


def _estimates(found: tables.Tables, settings: Mapping[str, Any]) -> Iterator[pd.DataFrame]:
    if "attempts" in found:
        attempts = _rows(found, "attempts", solvability.ATTEMPT_COLUMNS)
        yield solvability.solvability(attempts, settings["perfect"])
        yield solvability.grades(found.arrow("challenges", ["design", "number", "grades"]))
    if "games" in found:
        yield summaries.summaries(_rows(found, "games", summaries.GAME_COLUMNS))
        yield summaries.options_by_turn(_rows(found, "moves", summaries.MOVE_COLUMNS))
    for name, spec in settings["metrics"].items():
        metric = Metric(**spec)
        if metric.table in found and (columns := found.schema(metric.table).names):
            with located(f"metrics.{name}"):
                for column in set(metric.columns) - set(columns):
                    raise unknown(f"column of {metric.table} called", column, columns)
                yield evaluate(name, metric, _rows(found, metric.table, metric.columns))


def _rows(found: tables.Tables, name: str, columns: list[str]) -> pd.DataFrame:
    """In the order of their samples, so that not even rounding depends on the shards."""
    samples = sampling_columns(found.schema(name).names)
    table = found.arrow(name, list(dict.fromkeys([*samples, *columns])))
    rows = table.to_pandas(strings_to_categorical=True, self_destruct=True)
    for column in rows.select_dtypes("category"):
        rows[column] = rows[column].cat.reorder_categories(sorted(rows[column].cat.categories))
    return rows.sort_values(samples[-1], kind="stable")
