"""What Slurm did with a run's jobs. Its executor says so only in words, which have no fields."""

import re
import subprocess
from contextlib import suppress

from ...errors import InputError, PipelineError
from .events import Events

RUN_ID = "SLURM run ID: "
REFUSED = re.compile(r"sbatch: error: ([^\n']*)|(The given account \S+ appears to be invalid)")
SHORTAGES = {"OUT_OF_MEMORY": "mem_mb", "TIMEOUT": "runtime"}


def job_name(events: Events) -> str | None:
    """The name that all the run's jobs have in Slurm's queue, if that is where they go."""
    names = (text.removeprefix(RUN_ID) for text in events.messages if text.startswith(RUN_ID))
    return next(names, None)


def cancel(name: str) -> None:
    """The executor misses any job that it was submitting or asking after when it was stopped."""
    with suppress(OSError):
        subprocess.run(["scancel", f"--name={name}"], capture_output=True)


def fault(events: Events) -> InputError | PipelineError | None:
    """The error, if Slurm refused a job or ended one for want of memory or time."""
    failures = events.failures.values()
    for message in [*(failure.message for failure in failures), *events.messages]:
        if refused := REFUSED.search(message):
            return InputError(f"Slurm refused a job: {refused[1] or refused[2]}")
    for failure in failures:
        for state, resource in SHORTAGES.items():
            if f"'{state}'" in failure.message:
                advice = f"give it more {resource} with set-resources in a --profile"
                return PipelineError(f"Slurm ended a {failure.rule} job with {state}: {advice}")
    return None
