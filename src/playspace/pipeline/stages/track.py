"""Log each study of the run to MLflow."""

from filelock import FileLock

from ...tables import Tables
from ..jobs import Job
from ..places import JOBS
from ..tracking import log_study


def run(job: Job) -> None:
    # MLflow crashes when several processes create its database at once.
    with FileLock(JOBS / "mlflow.lock"):
        for study, entry in job.settings["studies"].items():
            found = Tables({name: [path] for name, path in entry["tables"].items()})
            log_study(study, entry, job.settings["run"], found["estimates"], found["claims"])
