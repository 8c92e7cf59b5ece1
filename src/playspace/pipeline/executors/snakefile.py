"""The Python that the Snakefile calls."""

import os
import shlex
import sys
import warnings
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from snakemake_interface_executor_plugins.workflow import WorkflowExecutorInterface

from ...errors import WARNING, InputError, error_line
from ...startup import start_up
from ..jobs import Job, Plan
from . import owner
from .job_logs import warnings_in
from .launch import PLAN_VARIABLE, plan_run

WORKER = [sys.executable, "-P", "-m", "playspace.pipeline.executors.worker"]


class Session:
    """A process that has read the Snakefile: a user's, `playspace run`'s, or a cluster job's."""

    def __init__(self, workflow: WorkflowExecutorInterface, config: Mapping[str, Any]) -> None:
        start_up()
        self.workflow = workflow
        self._turn = ExitStack()  # It lasts until the process ends.
        # Whichever process makes the plan also takes the lock.
        self._needs_turn = PLAN_VARIABLE not in os.environ
        if workflow.is_main_process:
            owner.follow()
            os.environ[owner.VARIABLE] = owner.claim()
        # The executor starts Snakemake on a node without -P, which keeps out a user's random.py.
        os.environ["PYTHONSAFEPATH"] = "1"
        with _plain_messages():
            if self._needs_turn:
                os.environ[PLAN_VARIABLE] = str(plan_run(_overrides(config)).freeze())
            self.plan = Plan.load(Path(os.environ[PLAN_VARIABLE]))

    def targets(self, wildcards: object) -> list[str]:
        """Snakemake asks once it knows its mode, and before it looks at any file."""
        if self.take_turn():
            from .debris import clear_debris, clear_drafts

            with _plain_messages():
                clear_drafts(self.plan)
                clear_debris(self.plan)
        return self.plan.targets

    def take_turn(self) -> bool:
        """Take the folder's lock if jobs are to be run, and say whether this call did."""
        executor = self.workflow.executor_plugin  # --dag, --summary and their like have none.
        if not self._needs_turn or executor is None:
            return False
        if executor.common_settings.dryrun_exec or executor.common_settings.touch_exec:
            return False
        from .locking import take_turn

        with _plain_messages():
            self._turn.enter_context(take_turn())
        self._needs_turn = False
        return True

    def rules(self, stage: str) -> dict[str, Job[Any]]:
        """A stage's jobs, by the names of their rules. In a sweep, keys tell them apart."""
        jobs = self.plan.stage(stage)
        uses = Counter(job.rule for job in jobs)
        return {job.rule if uses[job.rule] == 1 else f"{job.rule}_{job.key}": job for job in jobs}

    def conclude(self) -> None:
        """Repeat the warnings of the plan's jobs, whichever run made their files."""
        for text in warnings_in(job.log for job in self.plan.jobs):
            _warn(text)
        for page in self.plan.front_page.splitlines():
            print(f"The report is {page}", file=sys.stderr)


def _overrides(config: Mapping[str, Any]) -> list[str]:
    given = config.get("hydra") or []
    if set(config) - {"hydra"} or not isinstance(given, str | list):
        raise InputError('pass overrides as --config hydra="scale=paper seed=2"')
    try:
        words = shlex.split(given) if isinstance(given, str) else map(str, given)
    except ValueError as error:
        raise InputError(f"{given}: {error}") from None
    return [word for word in words if word not in ("-m", "--multirun")]  # A sweep needs neither.


@contextmanager
def _plain_messages() -> Iterator[None]:
    """Give a warning or an error one line."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _warn
            yield
    except (InputError, OSError) as error:
        print(error_line(error), file=sys.stderr, flush=True)
        os._exit(2)  # Snakemake would dress any exception as a fault in the Snakefile.


def _warn(message: Warning | str, *place: object, **more: object) -> None:
    print(f"{WARNING}{message}", file=sys.stderr, flush=True)
