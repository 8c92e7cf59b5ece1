"""Plan a run, or the runs of a sweep, from a user's overrides."""

from collections.abc import Sequence

from ..jobs import Plan

PLAN_VARIABLE = "PLAYSPACE_PLAN"  # The frozen plan's file, for each process that Snakemake starts.


def plan_run(overrides: Sequence[str]) -> Plan:
    return combined(plan_runs(overrides))


def plan_runs(overrides: Sequence[str]) -> list[Plan]:
    # Cluster jobs parse the Snakefile, and need none of this.
    from ...studies.definition.config import compose_sweep
    from ..planning.study import make_plan

    return [make_plan(config) for config in compose_sweep(overrides)]


def combined(plans: Sequence[Plan]) -> Plan:
    """One plan, with a line of `front_page` for each. A job that they share is done once."""
    if len(plans) == 1:
        return plans[0]
    jobs = {job.key: job for plan in plans for job in plan.jobs}
    return Plan("sweep", "\n".join(plan.front_page for plan in plans), list(jobs.values()))
