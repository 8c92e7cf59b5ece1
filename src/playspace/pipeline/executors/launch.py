"""Plan a run, for the Snakefile or for `playspace run`."""

import os
import shlex
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...errors import WARNING, InputError, error_line
from ..jobs import Plan
from . import owner

PLAN_VARIABLE = "PLAYSPACE_PLAN"
HELD: list[object] = []  # The lock, until the process ends.


def plan_run(overrides: Sequence[str]) -> Plan:
    from ...studies.config import (
        compose_config,  # Cluster jobs parse the Snakefile, and need none of this.
    )
    from ..planning.study import make_plan

    return make_plan(compose_config(overrides))


def plan_for_snakemake(config: Mapping[str, Any], is_main_process: bool) -> Plan:
    """Plan the run and freeze it, unless the process that started this one already has."""
    if not is_main_process:
        return Plan.load(Path(os.environ[PLAN_VARIABLE]))
    from .recovery import clear_debris, take_turn

    owner.follow()
    os.environ[owner.VARIABLE] = owner.claim()
    try:
        if PLAN_VARIABLE not in os.environ:
            os.environ[PLAN_VARIABLE] = str(plan_run(_overrides(config)).freeze())
        plan = Plan.load(Path(os.environ[PLAN_VARIABLE]))
        if not {"-n", "--dry-run", "--dryrun"} & {*sys.argv}:
            HELD.append(take_turn())
            clear_debris(plan)
    except (InputError, OSError) as error:
        print(error_line(error), file=sys.stderr, flush=True)
        os._exit(2)  # Snakemake would dress any exception as a fault in the Snakefile.
    return plan


def _overrides(config: Mapping[str, Any]) -> list[str]:
    given = config.get("hydra") or []
    if set(config) - {"hydra"} or not isinstance(given, str | list):
        raise InputError('pass overrides as --config hydra="scale=paper seed=2"')
    try:
        return shlex.split(given) if isinstance(given, str) else [*map(str, given)]
    except ValueError as error:
        raise InputError(f"{given}: {error}") from None


def report_warnings(plan: Plan) -> None:
    """Those of the plan's jobs, each once, whichever run made their files."""
    logs = (Path(job.log) for job in plan.jobs)
    lines = (x for log in logs if log.exists() for x in log.read_text(errors="replace").split("\n"))
    for line in dict.fromkeys(line for line in lines if line.startswith(WARNING)):
        print(line, file=sys.stderr)
