"""Commands for studies: run and ui."""

from typing import Annotated

from typer import Argument, Option

from .options import AsJson, Cores, cores_to_use


def run(
    overrides: Annotated[
        list[str] | None,
        Argument(metavar="[OVERRIDE]...", help="Such as scale=paper study=boxoff seed=2."),
    ] = None,
    seed: Annotated[int | None, Option(metavar="N", help="The same as seed=N.")] = None,
    cores: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Run the studies. Tables, reports and MLflow's database go in the current folder."""
    import sys

    from ..pipeline.launch import plan_run, run_plan
    from .terminal import print_json, progress

    with progress("Running", None) as show:
        plan = plan_run([*(overrides or []), *([] if seed is None else [f"seed={seed}"])])
        jobs = run_plan(plan, cores_to_use(cores), show)
    if as_json:
        print_json({"run": plan.run, "report": plan.front_page, "jobs": jobs})
    else:
        print(f"Jobs run: {jobs}." if jobs else "Everything was up to date.", file=sys.stderr)
        print(plan.front_page)


def ui(port: Annotated[int, Option(min=1, max=65535, metavar="N")] = 5000) -> None:
    """Open MLflow's UI on this folder's runs, on loopback."""
    from ..pipeline.viewer import serve

    serve(port)
