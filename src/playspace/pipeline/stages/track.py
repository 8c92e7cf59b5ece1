"""Log each study of the run to MLflow."""

import warnings
from collections.abc import Iterable

from ...errors import Advice, PipelineError
from ...tables.reading import Tables
from ..jobs import UNDONE, Job
from ..tracking.tracker import log_study


def run(job: Job) -> str:
    return "" if log_studies(job, job.settings["studies"]) else UNDONE


def log_studies(job: Job, studies: Iterable[str]) -> bool:
    """Whether MLflow took them. Results are worth having without it."""
    for study in studies:
        entry = job.settings["studies"][study]
        found = Tables.of(entry["tables"])
        try:
            log_study(study, entry, job.settings["run"], found["estimates"], found["claims"])
        except PipelineError as error:
            warnings.warn(f"{error}; the next run will try again", Advice, 1)
            return False
    return True
