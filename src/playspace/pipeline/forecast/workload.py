"""What is left of a plan: its unfinished jobs, and the samples that they will take."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from ...analysis.metrics import solvability
from ...analysis.specs import listed
from ...studies.pieces import Piece
from ...tables.labels import label
from ..jobs import Job, Plan


@dataclass
class Load:
    """All of one design's samples by one solver, line-up or measure, in whichever shards."""

    job: Job  # One of those shards.
    piece: Piece  # The whole, from sample 0.
    kept: int = 0  # Samples that go in shards.
    detailed: int = 0  # Those of them that have rows in `choices`.
    confirming: float = 0  # Samples that it can expect, should its design prove the best.

    @property
    def name(self) -> str:
        what = self.piece.what
        doer = ",".join(what) if isinstance(what, list) else what or self.job.stage
        return f"{self.job.study}: {doer} on {label(self.piece.design) or 'the default design'}"


def unfinished(plan: Plan) -> list[Job]:
    """As in Snakemake, a missing shard is made only if an unfinished job reads it."""
    wanted, jobs = set(plan.targets), []
    for job in reversed(plan.jobs):  # A plan lists each job after those that it needs.
        if any(path in wanted and not Path(path).exists() for path in job.makes):
            jobs.append(job)
            wanted.update(job.needs)
    return jobs[::-1]


def workload(plan: Plan, jobs: list[Job]) -> list[list[Load]]:
    """The loads of `jobs`, in groups that differ only in their designs."""
    loads: dict[tuple[str, str, str], dict[str, Load]] = defaultdict(dict)

    def load_of(job: Job, piece: Piece) -> Load:
        group = loads[job.study, job.stage, str(piece.what)]
        load = group.setdefault(label(piece.design), Load(job, replace(piece, start=0)))
        load.piece = replace(load.piece, stop=max(load.piece.stop, piece.stop))
        return load

    for job in jobs:
        for piece in (Piece(**fields) for fields in job.settings.get("pieces", ())):
            load = load_of(job, piece)
            load.kept += len(piece.numbers)
            load.detailed += len(range(piece.start, min(piece.stop, detail_of(job))))
    shards = {(job.study, job.stage): job for job in plan.jobs}
    for job in (job for job in jobs if job.stage == "confirm" and job.settings["samples"]):
        for stage, piece, share in _candidates(job):
            if shard := shards.get((job.study, stage)):
                load_of(shard, piece).confirming += share * job.settings["samples"]
    return [list(group.values()) for group in loads.values()]


def detail_of(job: Job) -> int:
    return job.settings.get("detailed", 0)


def _candidates(confirm: Job) -> Iterator[tuple[str, Piece, float]]:
    """The work that an optimum may repeat, each with its chance if any design may win."""
    settings, goal = confirm.settings, confirm.settings["goal"]
    is_puzzle = goal["metric"] in solvability.METRICS
    stages = ("generate", "solve") if is_puzzle else ("simulate",)
    work = [(stage, Piece(**fields)) for stage, fields in settings["work"] if stage in stages]
    if not is_puzzle:
        wanted, names = listed(goal["where"].get("match")), settings["agents"]
        work = [(stage, piece) for stage, piece in work if piece.match(names) in wanted] or work
    designs = {label(piece.design) for _, piece in work}
    return ((stage, piece, 1 / len(designs)) for stage, piece in work)
