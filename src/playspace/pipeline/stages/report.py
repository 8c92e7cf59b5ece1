"""Write the index of a run."""

from pathlib import Path

from ...files import write_text
from ...report.pages import index_page
from ...tables.reading import Tables
from ..jobs import Job
from ..specs.presenting import Report


def run(job: Job[Report]) -> None:
    studies = [(k, layout, _tables(job.inputs[k])) for k, layout in job.spec.layouts.items()]
    write_text(job.output("page"), index_page(studies, job.spec.run))


def _tables(paths: list[str]) -> Tables:
    return Tables.of({Path(path).stem: path for path in paths if path.endswith(".parquet")})
