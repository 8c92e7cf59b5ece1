"""Commands for studies: run and ui."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..limits import cores_to_use
from .options import AsJson, Cores


def run(
    overrides: Annotated[
        list[str] | None,
        Argument(metavar="[OVERRIDE]...", help="Such as scale=paper study=boxoff seed=2."),
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same as seed=N.")] = None,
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
        Path | None, Option(metavar="DIR", help="A Snakemake profile of your own.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run the studies. Tables, reports and MLflow's database go in the current folder."""
    import sys

    from ..pipeline.executors.cluster import Cluster
    from ..pipeline.executors.driver import run_plan
    from ..pipeline.executors.launch import plan_run
    from .terminal import print_json, progress

    overrides = [*(overrides or []), *([] if seed is None else [f"seed={seed}"])]
    if estimate:
        from .estimate import print_estimate

        return print_estimate(plan_run(overrides), as_json)
    flags = Cluster(slurm, partition, account, profile).flags(cores)
    with progress("Running", None) as show:
        plan = plan_run(overrides)
        jobs = run_plan(plan, cores_to_use(cores), show, flags)
    if as_json:
        print_json({"run": plan.run, "report": plan.front_page, "jobs": jobs})
    else:
        print(f"Jobs run: {jobs}." if jobs else "Everything was up to date.", file=sys.stderr)
        print(plan.front_page)


def ui(port: Annotated[int, Option(min=1, max=65535, metavar="N")] = 5000) -> None:
    """Open MLflow's UI on this folder's runs, on loopback."""
    from ..pipeline.tracking.viewer import serve

    serve(port)
