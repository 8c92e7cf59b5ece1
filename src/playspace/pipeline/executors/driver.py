"""Have Snakemake carry out a plan for `playspace run`, and say in one line what went wrong."""

import os
import re
import shutil
import signal
import subprocess
import sys
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

from ...errors import FAILURE, PREFIX, WARNING, Advice, InputError, PipelineError
from ...places import JOBS, REPORTS, workflow_folder
from ..jobs import Plan
from . import owner
from .launch import PLAN_VARIABLE
from .slurm_errors import blame_slurm

STEPS = re.compile(r"(\d+) of (\d+) steps")
GRACE, CLUSTER_GRACE = 1, 60  # Seconds for Snakemake to stop. A cluster's jobs must be cancelled.
NEARLY_FULL = 20 << 20  # Bytes.


def run_plan(
    plan: Plan, cores: int, on_step: Callable[[int, int], None], flags: Sequence[str] = ()
) -> int:
    """`flags` are for Snakemake. It gives how many jobs ran."""
    # -P keeps a user's own random.py from standing in for Python's.
    command = [sys.executable, "-P", "-m", "snakemake", "--cores", str(cores), "--nocolor"]
    command += ["--snakefile", str(workflow_folder() / "Snakefile")]
    command += ["--workflow-profile", str(workflow_folder() / "workflow/profiles/default"), *flags]
    log, lines, steps = JOBS / f"{plan.run}.log", [], 0
    with _started(command, plan, CLUSTER_GRACE if flags else GRACE) as snakemake:
        for line in snakemake.stdout or ():
            lines.append(line)
            if found := STEPS.match(line):
                steps = int(found[1])
                on_step(steps, int(found[2]))
            elif line.startswith(WARNING):
                warnings.warn(line.removeprefix(WARNING).strip(), Advice, 1)
    with suppress(OSError):
        log.write_text("".join(lines), encoding="utf-8")
    if snakemake.returncode:
        _fail(plan, lines, log)
    return max(0, steps - 1)  # The last step only names the targets.


@contextmanager
def _started(command: list[str], plan: Plan, grace: float) -> Iterator["subprocess.Popen[str]"]:
    pipes: Any = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
    with TemporaryDirectory() as scratch:
        given = {PLAN_VARIABLE: str(plan.freeze()), owner.VARIABLE: owner.claim()}
        with subprocess.Popen(command, env=os.environ | given | _homes(scratch), **pipes) as child:
            try:
                yield child
            except KeyboardInterrupt:
                with suppress(subprocess.TimeoutExpired):  # From a terminal it has had it too.
                    child.communicate(timeout=GRACE)
                child.send_signal(signal.SIGINT)
                with suppress(subprocess.TimeoutExpired):
                    child.communicate(timeout=grace)
                child.kill()  # It would wait for its jobs, which end when it does.
                raise


def _homes(scratch: str) -> dict[str, str]:
    """Snakemake stops if it cannot write a cache of its own."""
    home = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser()
    with suppress(OSError):
        home.mkdir(parents=True, exist_ok=True)
    return {} if home.is_dir() and os.access(home, os.W_OK) else {"XDG_CACHE_HOME": scratch}


def _fail(plan: Plan, lines: list[str], log: Path) -> NoReturn:
    causes = [x.strip() for x in lines if x.startswith(PREFIX) and not x.startswith(WARNING)]
    if shutil.disk_usage(JOBS).free < NEARLY_FULL:
        raise PipelineError("the disk is full: free some space, and the same command will go on")
    rest = _salvage(plan)
    if not causes:
        blame_slurm(lines, rest)
        raise PipelineError(f"the pipeline failed; {log} has its output{rest}")
    if causes[0].startswith(FAILURE):
        raise PipelineError(causes[0].removeprefix(FAILURE) + rest)
    raise InputError(causes[0].removeprefix(PREFIX) + rest)


def _salvage(plan: Plan) -> str:
    """Log the studies that did finish, and say where their pages are."""
    done = [job.study for job in plan.stage("report") if job.study and Path(job.stamp).exists()]
    if not done:
        return ""
    from ..stages.track import log_studies

    for job in plan.stage("track"):
        log_studies(job, done)
    return f"; {REPORTS / plan.run} has the pages of {', '.join(done)}"
