"""Commands for studies: run and ui."""

from typing import Annotated

from typer import Argument, Option

from .options import Account, AsJson, Cores, Estimate, Partition, Profile, Slurm


def run(
    overrides: Annotated[
        list[str] | None,
        Argument(metavar="[OVERRIDE]...", help="Such as scale=paper study=boxoff seed=2."),
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same as seed=N.")] = None,
    multirun: Annotated[
        bool,
        Option("--multirun", "-m", help="As in Hydra. A sweep such as seed=1,2 needs no flag."),
    ] = False,
    cores: Cores = None,
    estimate: Estimate = False,
    slurm: Slurm = False,
    partition: Partition = None,
    account: Account = None,
    profile: Profile = None,
    as_json: AsJson = False,
) -> None:
    """Run the studies. Tables, reports and MLflow's database go in the current folder."""
    import sys

    from ..pipeline.executors.cluster import Cluster
    from ..pipeline.executors.driver import SnakemakeExecutor
    from ..pipeline.executors.launch import combined, plan_run, plan_runs
    from .terminal import print_json, progress

    overrides = [*(overrides or []), *([] if seed is None else [f"seed={seed}"])]
    if estimate:
        from .estimate import print_estimate

        plan = plan_run(overrides)
        return print_estimate(plan.run, [(job, 1) for job in plan.unfinished()], as_json)
    executor = SnakemakeExecutor(Cluster(slurm, partition, account, profile), cores)
    with progress("Running", None) as show:
        plans = plan_runs(overrides)
        jobs = executor.run(combined(plans), show)
    if as_json:
        runs = [{"run": plan.run, "report": plan.front_page} for plan in plans]
        print_json({**runs[0], "jobs": jobs} if len(runs) == 1 else {"runs": runs, "jobs": jobs})
    else:
        print(f"Jobs run: {jobs}." if jobs else "Everything was up to date.", file=sys.stderr)
        print(*(plan.front_page for plan in plans), sep="\n")


def ui(port: Annotated[int, Option(min=1, max=65535, metavar="N")] = 5000) -> None:
    """Open MLflow's UI on this folder's runs, on loopback."""
    from ..pipeline.tracking.viewer import serve

    serve(port)
