"""Commands for studies: run and ui."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .options import AsJson, Cores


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
    estimate: Annotated[
        bool, Option("--estimate", help="Only say what the run needs, from a short trial.")
    ] = False,
    slurm: Annotated[
        bool, Option("--slurm", help="Submit the jobs to Slurm, at most --cores at once.")
    ] = False,
    partition: Annotated[str | None, Option(metavar="NAME", help="Slurm's partition.")] = None,
    account: Annotated[str | None, Option(metavar="NAME", help="Slurm's account.")] = None,
    profile: Annotated[
        Path | None, Option(metavar="NAME", help="A Snakemake profile: a name, folder or file.")
    ] = None,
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

        return print_estimate(plan_run(overrides), as_json)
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
