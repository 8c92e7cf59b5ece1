"""Log a result to MLflow: a run for the whole, and a child run for each design."""

import os
import re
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

from mlflow import MlflowClient
from mlflow.entities import Metric, Param, RunTag
from mlflow.exceptions import MlflowException

from ...errors import PipelineError
from ...files import one_at_a_time
from ...places import ARTEFACTS, DATABASE, own_tracking_uri, tracking_uri
from ...sources import PACKAGE, key_of
from ...tables.labels import spell
from ...tables.reading import Tables
from ...tables.schemas import SCHEMAS
from . import database as store
from .contents import Contents, runs_of
from .entry import Entry
from .mlflow_keys import LONGEST_KEY, Parts, mlflow_keys

LONGEST_VALUE = 6000  # MLflow's limit.
LONGEST_CAUSE = 200
KEY_TAG, LEVEL_TAG = "playspace.key", "playspace.level"
TABLES = ("estimates", "claims")


class ServerDown(PipelineError):
    """The tracking server does not answer, so to log anything else is only to wait again."""


def log_result(entry: Entry) -> None:
    """Logging the same results again brings their files and numbers up to date."""
    place = _without_passwords(tracking_uri())
    failure = f"MLflow at {place} did not log {entry.experiment}"
    # An artefact store is a plugin, and may raise anything.
    try:
        with _turn():
            experiment = Experiment(entry)
            run = _log_runs(experiment, entry)
            files = filter(None, [entry.page, *map(entry.tables.get, TABLES)])
            refused = experiment.attach(run, [*files])
    except Exception as error:
        if _is_unanswered(error):
            raise ServerDown(f"{failure}: it does not answer") from error
        raise PipelineError(f"{failure}: {_cause(error)}") from error
    if refused:
        names, first = ", ".join(Path(file).name for file in refused), next(iter(refused.values()))
        raise PipelineError(
            f"MLflow at {place} logged {entry.experiment} without {names}: {_cause(first)}"
        ) from first


def experiments() -> dict[str, str]:
    """The id of each study's experiment."""
    with _turn():
        found = MlflowClient(tracking_uri()).search_experiments()
    return {each.name: each.experiment_id for each in found if each.name != "Default"}


class Experiment:
    def __init__(self, entry: Entry) -> None:
        self.client, name = MlflowClient(tracking_uri()), entry.prefix + entry.experiment
        found = self.client.get_experiment_by_name(name)
        if found and found.lifecycle_stage == "deleted":
            self.client.restore_experiment(found.experiment_id)
        # Without the prefix, which may read as a path outside the folder.
        place = None if own_tracking_uri() else (ARTEFACTS / entry.experiment).resolve().as_uri()
        kind = {"mlflow.experimentKind": "custom_model_development"}  # Opens on runs, not traces.
        self.id = found.experiment_id if found else self.client.create_experiment(name, place, kind)

    def finished(self, key: str) -> Any:
        """The run with these results, or None. What an interrupted attempt left is deleted."""
        runs = self.client.search_runs([self.id], f"tags.`{KEY_TAG}` = '{key}'")
        for run in runs:
            if run.data.tags[LEVEL_TAG] == "study" and run.info.status == "FINISHED":
                return run
        for run in runs:
            self.client.delete_run(run.info.run_id)
        return None

    def start(self, contents: Contents, tags: Mapping[str, str], keys: Mapping[Parts, str]) -> str:
        run = self.client.create_run(self.id, tags=dict(tags), run_name=contents.name[:LONGEST_KEY])
        names = mlflow_keys([*contents.parameters, *contents.tags])
        params = [Param(names[k], spell(v)[:LONGEST_VALUE]) for k, v in contents.parameters.items()]
        notes = [RunTag(names[k], text[:LONGEST_VALUE]) for k, text in contents.tags.items()]
        self.client.log_batch(run.info.run_id, _metrics(contents, keys), params, notes)
        return run.info.run_id

    def refresh(self, run: Any, contents: Contents, keys: Mapping[Parts, str]) -> None:
        """A study's `numbers` can be edited with no change to its results."""
        in_order = sorted(_metrics(contents, keys), key=lambda metric: metric.step)
        last = {metric.key: metric for metric in in_order}  # It is the one that a run shows.
        changed = [each for key, each in last.items() if run.data.metrics.get(key) != each.value]
        self.client.log_batch(run.info.run_id, changed)

    def attach(self, run: str, files: list[str]) -> dict[str, Exception]:
        """It gives the files that were not taken, and why."""
        refused = {}
        for file in files:
            try:
                self.client.log_artifact(run, file)
            except Exception as error:
                refused[file] = error
        return refused


def _log_runs(experiment: Experiment, entry: Entry) -> str:
    """It gives the parent's id."""
    tables = Tables.of(entry.tables)
    estimates = tables["estimates"]
    claims = tables["claims"] if "claims" in tables else SCHEMAS["claims"].empty_table().to_pandas()
    parent, children = runs_of(entry, estimates, claims)
    # Named together, so that a metric has the same key in all of them.
    keys = mlflow_keys(name for run in (parent, *children) for name, _ in run.metrics)
    key = key_of(entry.key, estimates.to_csv(index=False), claims.to_csv(index=False))
    if logged := experiment.finished(key):
        experiment.refresh(logged, parent, keys)
        return logged.info.run_id

    tags = {KEY_TAG: key, "playspace.version": entry.version, "mlflow.source.name": entry.command}
    tags |= _commit()
    about = {LEVEL_TAG: "study", "mlflow.note.content": entry.question}
    parent_id = experiment.start(parent, tags | about, keys)
    tags |= {LEVEL_TAG: "design", "mlflow.parentRunId": parent_id}
    for child in children:
        experiment.client.set_terminated(experiment.start(child, tags, keys))
    experiment.client.set_terminated(parent_id)
    return parent_id


@contextmanager
def _turn() -> Iterator[None]:
    """MLflow crashes when several processes create its database at once."""
    with nullcontext() if own_tracking_uri() else one_at_a_time(DATABASE):
        if not own_tracking_uri():
            store.prepare(MlflowClient)
        yield


def _metrics(contents: Contents, keys: Mapping[Parts, str]) -> list[Any]:
    now = int(time.time() * 1000)
    return [Metric(keys[name], float(x), now, step) for (name, step), x in contents.metrics.items()]


def _is_unanswered(error: Exception) -> bool:
    """MLflow raises its own error while it handles that of `requests`, which is an OSError."""
    is_remote = tracking_uri().startswith(("http", "databricks"))
    cause = error.__context__
    is_network = isinstance(cause, OSError) and not isinstance(cause, ValueError)  # Not a bad URL.
    return is_remote and isinstance(error, MlflowException) and is_network


def _cause(error: Exception) -> str:
    if _is_unanswered(error):
        return "it does not answer"
    line = str(error).strip().partition("\n")[0] or type(error).__name__
    return _without_passwords(line)[:LONGEST_CAUSE]


def _without_passwords(text: str) -> str:
    return re.sub(r"//[^/@]*@", "//", text)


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
