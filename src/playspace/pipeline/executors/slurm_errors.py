"""Find in Snakemake's output what Slurm said of a job that failed."""

import re
from collections.abc import Sequence

from ...errors import InputError, PipelineError

REFUSED = re.compile(r"sbatch: error: ([^\n']*)|(The given account \S+ appears to be invalid)")
SHORTAGES = {"OUT_OF_MEMORY": "mem_mb", "TIMEOUT": "runtime"}
ENDED = re.compile(r"Error in rule (\w+):\s+message: SLURM-job '\d+' failed, [^']*'(\w+)'")


def blame_slurm(lines: Sequence[str], rest: str) -> None:
    """Raise an error if Snakemake says that Slurm refused a job, or ended the last to fail."""
    output = "".join(lines)
    if refused := REFUSED.search(output):
        raise InputError(f"Slurm refused a job: {refused[1] or refused[2]}{rest}")
    for rule, state in ENDED.findall(output)[-1:]:
        if resource := SHORTAGES.get(state):
            advice = f"give it more {resource} with set-resources in a --profile"
            raise PipelineError(f"Slurm ended a {rule} job with {state}: {advice}{rest}")
