"""Join a study's shards into tables, and judge its claims. They stay drafts until its page is."""

import shutil
from pathlib import Path

from ...analysis.statistics.claims import judge
from ...tables.reading import Tables
from ...tables.writing import write_frame, write_table
from ..jobs import Job
from ..specs.presenting import Gather


def run(job: Job[Gather]) -> None:
    shutil.rmtree(Path(job.receipt).parents[1], ignore_errors=True)  # Its page is outdated too.
    found = Tables(job.inputs)
    claims = judge(job.spec.claims, found["estimates"], job.spec.ladder)
    write_frame(job.drafts / "claims.parquet", "claims", claims)
    for name in job.inputs:
        if name in job.spec.tables or any(map(found.size, found.groups(name))):
            write_table(job.drafts / f"{name}.parquet", found.schema(name), found.pieces(name))
