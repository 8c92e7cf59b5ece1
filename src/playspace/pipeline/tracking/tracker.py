"""Log a study to MLflow: a run for the study, and a child run for each design."""

import math
import os
import re
import sqlite3
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")  # It is read when mlflow is imported.
os.environ.setdefault("MLFLOW_LOGGING_LEVEL", "ERROR")
os.environ.setdefault("MLFLOW_HTTP_REQUEST_MAX_RETRIES", "2")  # Its own seven take four minutes.
os.environ.setdefault("MLFLOW_HTTP_REQUEST_TIMEOUT", "30")
os.environ.setdefault("MLFLOW_SUPPRESS_PRINTING_URL_TO_STDOUT", "true")

import pandas as pd
from filelock import FileLock
from mlflow import MlflowClient
from mlflow.entities import Metric, Param
from mlflow.exceptions import MlflowException
from sqlalchemy.exc import SQLAlchemyError

from ...errors import PipelineError
from ...places import ARTEFACTS, DATABASE, own_tracking_uri, tracking_uri
from ...sources import PACKAGE
from ...tables.labels import settings_of, spell
from ...tables.schemas import SCHEMAS
from . import database as store
from .mlflow_keys import LONGEST_KEY, mlflow_keys

MOST_CHILDREN = 200
LONGEST_VALUE = 6000  # MLflow's limit.
KEY_TAG, LEVEL_TAG = "playspace.key", "playspace.level"
STEP = "turn"  # Estimates by turn are logged as one series.


class Tracker:
    def __init__(self, study: str) -> None:
        self.client = MlflowClient(tracking_uri())
        found = self.client.get_experiment_by_name(study)
        if found and found.lifecycle_stage == "deleted":
            self.client.restore_experiment(found.experiment_id)
        place = None if own_tracking_uri() else (ARTEFACTS / study).resolve().as_uri()
        kind = {"mlflow.experimentKind": "custom_model_development"}  # Opens on runs, not traces.
        self.experiment = (
            found.experiment_id if found else self.client.create_experiment(study, place, kind)
        )

    def finished(self, key: str) -> str | None:
        """The run that holds these results. What an interrupted attempt left is deleted."""
        runs = self.client.search_runs([self.experiment], f"tags.`{KEY_TAG}` = '{key}'")
        for run in runs:
            if run.data.tags[LEVEL_TAG] == "study" and run.info.status == "FINISHED":
                return run.info.run_id
        for run in runs:
            self.client.delete_run(run.info.run_id)
        return None

    def start(
        self, name: str, tags: Mapping[str, str], parameters: Mapping[str, Any], metrics: list[Any]
    ) -> str:
        run = self.client.create_run(self.experiment, tags=dict(tags), run_name=name[:LONGEST_KEY])
        keys = mlflow_keys((name,) for name in parameters)
        params = [Param(keys[k,], spell(v)[:LONGEST_VALUE]) for k, v in parameters.items()]
        self.client.log_batch(run.info.run_id, metrics, params)
        return run.info.run_id


def log_study(
    study: str,
    entry: Mapping[str, Any],
    run: Mapping[str, Any],
    estimates: pd.DataFrame,
    claims: pd.DataFrame | None = None,
) -> None:
    """Logging the same results again only refreshes their report."""
    claims = SCHEMAS["claims"].empty_table().to_pandas() if claims is None else claims
    try:
        with _turn():
            _log(study, entry, run, estimates, claims)
    except (MlflowException, SQLAlchemyError, sqlite3.Error, OSError) as error:
        is_down = "API request" in str(error) and "exception" in str(error)
        cause = "it does not answer" if is_down else str(error).partition("\n")[0][:200]
        place = re.sub(r"//[^/@]*@", "//", tracking_uri())  # Without a password.
        raise PipelineError(f"MLflow at {place} did not log {study}: {cause}") from error


@contextmanager
def _turn() -> Iterator[None]:
    """MLflow crashes when several processes create its database at once."""
    with nullcontext() if own_tracking_uri() else FileLock(f"{DATABASE}.lock"):
        if not own_tracking_uri():
            store.prepare(MlflowClient)
        yield


def _log(
    study: str,
    entry: Mapping[str, Any],
    run: Mapping[str, Any],
    estimates: pd.DataFrame,
    claims: pd.DataFrame,
) -> None:
    tracker = Tracker(study)
    parent = tracker.finished(entry["key"])
    if parent is None:
        shared = {"study": study, "run": run["name"], "scale": run["scale"], "seed": run["seed"]}
        tags = {KEY_TAG: entry["key"], "playspace.version": run["version"], **_commit()}
        tags["mlflow.source.name"] = run["command"]
        several = estimates.design.nunique() > 1
        overall = (estimates.design == "") & several  # Such as a model's ratios.
        cited = pd.concat([claims, estimates[estimates.metric.isin(entry["optima"]) | overall]])
        estimates = estimates[~overall]
        headline = _metrics(cited if several and len(cited) else estimates.head(1000), several)
        counts = claims.verdict.value_counts().items()
        headline += [_metric(f"claims/{verdict}", n) for verdict, n in counts]
        about = {LEVEL_TAG: "study", "mlflow.note.content": entry["question"]}
        parent = tracker.start(run["name"], tags | about, shared | entry["parameters"], headline)
        tags |= {LEVEL_TAG: "design", "mlflow.parentRunId": parent}
        for design, rows in list(estimates.groupby("design", sort=False))[:MOST_CHILDREN]:
            parameters = shared | {f"design.{k}": v for k, v in settings_of(design).items()}
            child = tracker.start(design or "default", tags, parameters, _metrics(rows, False))
            tracker.client.set_terminated(child)
    for file in filter(None, [entry["page"], *map(entry["tables"].get, ("estimates", "claims"))]):
        tracker.client.log_artifact(parent, file)
    tracker.client.set_terminated(parent)


def experiments() -> dict[str, str]:
    """The id of each study's experiment."""
    with _turn():
        found = MlflowClient(tracking_uri()).search_experiments()
    return {each.name: each.experiment_id for each in found if each.name != "Default"}


def _metrics(estimates: pd.DataFrame, name_design: bool) -> list[Any]:
    """Such as `solved/solver random`, with its interval as `.../low` and `.../high`."""
    found = {}
    for row in estimates.itertuples():
        keys = dict(settings_of(row.keys))
        step = int(keys.pop(STEP)) if keys.get(STEP, "").isdecimal() else 0
        keys = {**(settings_of(row.design) if name_design else {}), **keys}
        path = [row.metric, *(f"{key} {value}" for key, value in keys.items())]
        ends = [(["low"], row.low), (["high"], row.high)] if row.low != row.high else []
        for end, value in [([], row.value), *ends]:
            if math.isfinite(value):
                found[(*path, *end), step] = value
    names = mlflow_keys(parts for parts, _ in found)
    return [_metric(names[parts], value, step) for (parts, step), value in found.items()]


def _metric(key: str, value: float, step: int = 0) -> Any:
    return Metric(key, float(value), int(time.time() * 1000), step)


def _commit() -> dict[str, str]:
    """The commit of playspace itself, where it runs from a checkout."""
    checkout = PACKAGE.parents[1]
    if not Path(checkout, ".git").exists():
        return {}
    command = ["git", "-C", str(checkout), "describe", "--always", "--dirty", "--abbrev=40"]
    try:
        commit = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        return {}
    return {"mlflow.source.git.commit": commit.strip()}
