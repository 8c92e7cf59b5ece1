"""Have Snakemake carry out a plan, and say in one line what went wrong."""

import shutil
import warnings
from collections.abc import Iterable
from pathlib import Path

from ...errors import Advice, PipelineError
from ...limits import cores_to_use
from ...places import JOBS, workflow_folder
from ..jobs import Plan
from . import job_logs, slurm
from .cluster import Cluster
from .debris import clear_debris, clear_drafts
from .events import Events, Show
from .locking import take_turn
from .process import run_snakemake

NEARLY_FULL = 20 << 20  # Bytes.


class SnakemakeExecutor:
    def __init__(self, cluster: Cluster, cores: int | None) -> None:
        """Bad options are refused here. On a cluster, `cores` is the most jobs in the queue."""
        folder = workflow_folder()
        self.is_remote = cluster.is_remote
        self.flags = [
            f"--snakefile={folder / 'Snakefile'}",
            f"--workflow-profile={folder / 'workflow/profiles/default'}",
            f"--cores={cores_to_use(cores)}",
            "--nocolor",
            *cluster.flags(cores),
        ]

    def run(self, plan: Plan, show: Show) -> int:
        """Make the plan's targets, when no other run has the folder. It gives how many jobs ran."""
        log = JOBS / f"{plan.run}.log"
        with take_turn():
            clear_drafts(plan)
            clear_debris(plan)
            succeeded, events = run_snakemake(plan, self.flags, self.is_remote, log, show)
            if not succeeded:
                raise _error(plan, events, log)
            if events.done:
                _repeat_warnings(job.log for job in plan.jobs)
        return events.done


def _repeat_warnings(logs: Iterable[str]) -> None:
    for text in job_logs.warnings_in(logs):
        warnings.warn(text, Advice, 1)


def _error(plan: Plan, events: Events, log: Path) -> Exception:
    if shutil.disk_usage(JOBS).free < NEARLY_FULL:
        return PipelineError("the disk is full: free some space, and the same command will go on")
    logs = [log for failure in events.failures.values() for log in failure.logs]
    _repeat_warnings(logs)
    error = job_logs.first_error(logs) or slurm.fault(events)
    error = error or PipelineError(f"the pipeline failed; {log} has its output")
    return type(error)("; ".join([str(error), *_salvage(plan)]))


def _salvage(plan: Plan) -> list[str]:
    """Log the studies that did finish, and say where their pages are."""
    pages = [job for job in plan.stage("publish") if Path(job.receipt).exists()]
    notes = []
    for track in plan.stage("track"):  # A sweep has one for each run.
        if done := [page for page in pages if page.receipt in track.needs]:
            from ..stages.track import log_studies

            studies = [page.study for page in done]
            log_studies(track, studies)
            notes.append(f"{done[0].output('page').parent} has the pages of {', '.join(studies)}")
    return notes
