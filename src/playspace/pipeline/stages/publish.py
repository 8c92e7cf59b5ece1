"""Gather a study's tables under the name of the run, and judge its claims."""

from ... import tables
from ...analysis.claims import Claim, judge
from ..jobs import Job


def run(job: Job) -> None:
    found = tables.Tables(job.inputs)
    claims = judge([Claim(**claim) for claim in job.settings["claims"]], found["estimates"])
    for name in job.inputs:
        tables.write(job.output(name), found.schema(name), found.pieces(name))
    tables.write_frame(job.output("claims"), "claims", claims)
