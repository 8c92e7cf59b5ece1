"""Gather a study's tables under the name of the run, and judge its claims."""

from pathlib import Path

from ... import tables
from ...analysis.claims import Claim, judge
from ..jobs import Job


def run(job: Job) -> None:
    found = tables.Tables(job.inputs)
    claims = judge([Claim(**claim) for claim in job.settings["claims"]], found["estimates"])
    for path in set(job.output("claims").parent.glob("*.parquet")) - {*map(Path, job.makes)}:
        if tables.is_ours(path):  # From an earlier version of the study; its shards are kept.
            path.unlink()
    for name in job.inputs:
        tables.write(job.output(name), found.schema(name), found.pieces(name))
    tables.write_frame(job.output("claims"), "claims", claims)
