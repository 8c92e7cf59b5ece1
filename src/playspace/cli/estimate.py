"""What `--estimate` prints."""

from collections.abc import Sequence
from typing import Any

from rich.filesize import decimal

from ..pipeline.forecast.needs import Needs, estimate
from ..pipeline.forecast.timing import PATIENCE
from ..pipeline.jobs import Job
from .terminal import print_columns, print_json, progress, warn

HOUR = 3600


def print_estimate(run: str, jobs: Sequence[tuple[Job[Any], int]], as_json: bool) -> None:
    with progress("Trying", None) as show:
        found = estimate(jobs, show)
    for name in found.untried:
        warn(f"{name} is left out: it needs training, or its trial took over {PATIENCE} seconds")
    studies = {name: needs for name, needs in found.studies.items() if name}
    if as_json:
        each = {name: _json(needs) for name, needs in studies.items()}
        whole = {"run": run, **_json(found.total)}
        print_json(whole | {"studies": each, "untried": found.untried})
    else:
        rows = [_row(*each) for each in [*studies.items(), ("The whole run", found.total)]]
        print_columns([["Study", "Jobs", "CPU hours", "Disk"], *rows])


def _json(needs: Needs) -> dict[str, float]:
    return {"jobs": needs.jobs, "cpu_hours": needs.seconds / HOUR, "disk_bytes": round(needs.bytes)}


def _row(name: str, needs: Needs) -> list[str]:
    hours = needs.seconds / HOUR
    rounded = f"{hours:,.0f}" if hours >= 10 else f"{hours:.2g}"
    return [name, f"{needs.jobs:,}", rounded, decimal(round(needs.bytes))]
