"""Log each study of the run to MLflow."""

import warnings
from collections.abc import Iterable

from ...errors import Advice, PipelineError
from ..jobs import UNDONE, Job
from ..specs.presenting import Track
from ..tracking.tracker import ServerDown, log_result


def run(job: Job[Track]) -> str:
    return "" if log_studies(job, job.spec.entries) else UNDONE


def log_studies(job: Job[Track], studies: Iterable[str]) -> bool:
    """Whether MLflow took them. Results are worth having without it."""
    took_all = True
    for study in studies:
        try:
            log_result(job.spec.entries[study])
        except PipelineError as error:
            warnings.warn(f"{error}; the next run will try again", Advice, 1)
            took_all = False
            if isinstance(error, ServerDown):
                break
    return took_all
