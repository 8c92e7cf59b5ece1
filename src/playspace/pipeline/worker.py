"""Run one job: `python -m playspace.pipeline.worker results/_jobs/KEY.json`."""

import os
import shutil
import sys
from importlib import import_module
from pathlib import Path

from ..errors import InputError, located, one_line
from ..files import write_text
from .jobs import Job
from .sources import digest


def work(job: Job) -> None:
    with located(f"{job.stage} {job.study}".strip()):
        _check_sources(job)
        if job.stamp:
            shutil.rmtree(Path(job.stamp).parent, ignore_errors=True)
        import_module(f"{__package__}.stages.{job.stage}").run(job)
        if job.stamp:
            write_text(Path(job.stamp), "")


def _check_sources(job: Job) -> None:
    """Results of new code must not be filed under the key of the old."""
    for file, planned in job.sources.items():
        if digest(Path(file)) != planned:
            raise InputError(f"{file} was edited after this run began: run the command again")


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # A job is given one core.
    try:
        work(Job.load(Path(sys.argv[1])))
    except (InputError, OSError) as error:
        sys.exit(one_line(error))


if __name__ == "__main__":
    main()
