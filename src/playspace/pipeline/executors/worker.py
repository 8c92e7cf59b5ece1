"""Run one job: `python -m playspace.pipeline.executors.worker results/_jobs/KEY.json [CORES]`."""

import gc
import os
import shutil
import signal
import sys
import traceback
import warnings
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from ...errors import WARNING, Advice, DamagedFile, InputError, PipelineError, error_line, located
from ...files import write_text
from ...limits import YOUNG_OBJECTS
from ...places import SHARDS
from ...sources import digest
from ..jobs import Job
from . import owner


def work(job: Job) -> None:
    """What a stage returns goes in its stamp."""
    with located(f"{job.stage} {job.study}".strip()):
        _check_sources(job)
        if job.stamp:
            shutil.rmtree(Path(job.stamp).parent, ignore_errors=True)
        try:
            note = import_module(f"playspace.pipeline.stages.{job.stage}").run(job)
        except DamagedFile as error:
            if not error.path.is_relative_to(SHARDS):
                raise
            error.path.unlink(missing_ok=True)
            raise PipelineError(f"{error}; it is deleted, so run the command again") from error
        if job.stamp:
            write_text(Path(job.stamp), note or "")


def _check_sources(job: Job) -> None:
    """Results of new code must not be filed under the key of the old."""
    for file, planned in job.sources.items():
        if digest(Path(file)) != planned:
            raise InputError(f"{file} was edited after this run began: run the command again")


def _show(message: Warning | str, category: type[Warning], *place: object, **more: object) -> None:
    """The run repeats the lines that start with WARNING."""
    print(f"{WARNING if issubclass(category, Advice) else ''}{message}", file=sys.stderr)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # A job is given one core.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # Arrow's own keeps 100 MB more.
    gc.set_threshold(YOUNG_OBJECTS)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's handler would wait for compiled code.
    owner.follow()
    warnings.showwarning = _show
    try:
        cores = int(sys.argv[2]) if sys.argv[2:] else 1
        work(replace(Job.load(Path(sys.argv[1])), cores=cores))
    except (InputError, OSError, PipelineError) as error:
        sys.exit(error_line(error))
    except Exception as error:
        traceback.print_exc()
        cause = ": ".join([*getattr(error, "__notes__", ())[::-1], repr(error)])
        sys.exit(error_line(Exception(f"{cause}; {sys.argv[1].removesuffix('json')}log has more")))
    gc.freeze()  # Spares a last collection.


if __name__ == "__main__":
    main()
