"""The samples that some jobs will take."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from ...analysis.specs import listed
from ...studies.pieces import Games, Piece
from ..jobs import Job
from ..specs.analysing import Confirm
from ..specs.playing import Play


@dataclass
class Load:
    """All of one design's samples by one solver, line-up or measure, in whichever shards."""

    job: Job[Play[Any]]  # One of those shards.
    piece: Piece  # The whole, from sample 0.
    samples: float = 0
    recorded: float = 0  # Those of them that have rows for their moves,
    detailed: float = 0  # and in `choices`.

    @property
    def name(self) -> str:
        doing = f"{self.piece.doer} on {self.piece.label or 'the default design'}"
        return f"{self.job.study}: {doing}" if self.job.study else doing

    def add(self, piece: Piece, times: float) -> None:
        self.piece = self.piece.between(0, max(self.piece.stop, piece.stop))
        self.samples += times * len(piece.numbers)
        if isinstance(piece, Games):
            self.recorded += times * len(range(piece.start, min(piece.stop, piece.recorded)))
            self.detailed += times * len(range(piece.start, min(piece.stop, piece.detailed)))


def workload(jobs: Iterable[tuple[Job[Any], int]]) -> list[list[Load]]:
    """The loads of jobs that are each done so many times, in groups that differ only by design."""
    loads: dict[tuple[str, str, str], dict[str, Load]] = defaultdict(dict)
    for job, times in jobs:
        for shard, piece, share in _pieces(job):
            group = loads[job.study, piece.stage, piece.doer]
            group.setdefault(piece.label, Load(shard, piece)).add(piece, times * share)
    return [list(group.values()) for group in loads.values()]


def _pieces(job: Job[Any]) -> Iterator[tuple[Job[Any], Piece, float]]:
    """Each with a job that could do it, and its chance of being done. Any design may be best."""
    spec = job.spec
    if isinstance(spec, Play):
        yield from ((job, piece, 1.0) for piece in spec.pieces)
    elif isinstance(spec, Confirm) and job.stage == "confirm":
        pieces = spec.asked.pieces(matches=listed(spec.asked.goal.where.get("match")))
        shard = replace(job, spec=Play(spec.source, spec.seed, [], spec.trained))
        chance = 1 / max(1, len({piece.label for piece in pieces}))
        yield from ((shard, piece.slice(spec.shard, spec.shards), chance) for piece in pieces)
