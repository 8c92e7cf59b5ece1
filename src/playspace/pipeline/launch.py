"""Start the pipeline: from the Snakefile, or from `playspace run`."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ..errors import PREFIX, InputError, PipelineError, one_line
from .jobs import Plan
from .places import JOBS, workflow_folder

PLAN_VARIABLE = "PLAYSPACE_PLAN"
STEPS = re.compile(r"(\d+) of (\d+) steps")
LOCKED = "another run is making the same files; if none is, delete .snakemake/locks"


def plan_run(overrides: Sequence[str]) -> Plan:
    from .config import compose_config  # Cluster jobs parse the Snakefile, and need none of this.
    from .planning import make_plan

    return make_plan(compose_config(overrides))


def plan_for_snakemake(config: Mapping[str, Any], is_main_process: bool) -> Plan:
    """Plan the run and freeze it, unless the process that started this one already has."""
    if is_main_process and PLAN_VARIABLE not in os.environ:
        try:
            os.environ[PLAN_VARIABLE] = str(plan_run(_overrides(config)).freeze())
        except InputError as error:
            print(one_line(error), file=sys.stderr, flush=True)
            os._exit(2)  # Snakemake would dress any exception as a fault in the Snakefile.
    return Plan.load(Path(os.environ[PLAN_VARIABLE]))


def _overrides(config: Mapping[str, Any]) -> list[str]:
    given = config.get("hydra") or []
    if set(config) - {"hydra"} or not isinstance(given, str | list):
        raise InputError('pass overrides as --config hydra="scale=paper seed=2"')
    try:
        return shlex.split(given) if isinstance(given, str) else [*map(str, given)]
    except ValueError as error:
        raise InputError(f"{given}: {error}") from None


def run_plan(plan: Plan, cores: int, on_step: Callable[[int, int], None]) -> int:
    """Have Snakemake carry out a plan. Return how many jobs it ran."""
    # -P keeps a user's own random.py from standing in for Python's.
    command = [sys.executable, "-P", "-m", "snakemake", "--cores", str(cores), "--nocolor"]
    command += ["--snakefile", str(workflow_folder() / "Snakefile")]
    command += ["--workflow-profile", str(workflow_folder() / "workflow/profiles/default")]
    environment = os.environ | {PLAN_VARIABLE: str(plan.freeze())}
    log, lines, steps = JOBS / f"{plan.run}.log", [], 0
    pipes: Any = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "errors": "replace"}
    with subprocess.Popen(command, env=environment, **pipes) as snakemake:
        try:
            for line in snakemake.stdout or ():
                lines.append(line)
                if found := STEPS.match(line):
                    steps = int(found[1])
                    on_step(steps, int(found[2]))
        except (
            KeyboardInterrupt
        ):  # Snakemake has had it too, and must be able to write as it stops.
            snakemake.communicate()
            raise
    log.write_text("".join(lines), encoding="utf-8")
    if snakemake.returncode:
        causes = [line.removeprefix(PREFIX).strip() for line in lines if line.startswith(PREFIX)]
        if causes:
            raise InputError(causes[0])
        if any("LockException" in line for line in lines):
            raise PipelineError(LOCKED)
        raise PipelineError(f"the pipeline failed; {log} has its output")
    return max(0, steps - 1)  # The last step only names the targets.
