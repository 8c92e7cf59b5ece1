"""Gather a study's tables under the name of the run, and judge its claims."""

from pathlib import Path

from ...analysis.statistics.claims import Claim, judge
from ...tables.reading import Tables, is_ours
from ...tables.writing import write_frame, write_table
from ..jobs import Job


def run(job: Job) -> None:
    found = Tables(job.inputs)
    claims = judge([Claim(**claim) for claim in job.settings["claims"]], found["estimates"])
    for path in set(job.output("claims").parent.glob("*.parquet")) - {*map(Path, job.makes)}:
        if is_ours(path):  # From an earlier version of the study; its shards are kept.
            path.unlink()
    for name in job.inputs:
        write_table(job.output(name), found.schema(name), found.pieces(name))
    write_frame(job.output("claims"), "claims", claims)
