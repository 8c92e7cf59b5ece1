"""Have agents play games."""

from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa

from ...studies.pieces import Games
from ...studies.subjects import Subject
from ...tables.regrouping import regrouped
from ...tables.schemas import PLAYED
from ...tables.writing import write_together
from ..jobs import Job
from ..specs.playing import Play, subject_of


def run(job: Job[Play[Games]]) -> None:
    subject, spec = subject_of(job), job.spec
    if spec.pieces and not spec.is_checked:
        with spec.pieces[0].blamed(spec.seed):
            subject.check(subject.design(spec.pieces[0].design), spec.seed)
    batches = (batch for piece in spec.pieces for batch in _games(subject, piece, spec))
    write_together({name: job.output(name) for name in PLAYED}, regrouped(batches))


def _games(subject: Subject, piece: Games, spec: Play[Games]) -> Iterator[dict[str, pa.Table]]:
    """An optimum that a model predicts has had no job to train for it, so its match does that."""
    with piece.blamed(spec.seed):
        design = subject.design(piece.design)
        trained = {
            name: subject.revived(design, name, file)
            for name, file in spec.trained.get(piece.label, {}).items()
            if name in piece.agents
        }
        agents = [trained.get(name) or subject.agent(name) for name in piece.agents]
        match = subject.match(design, agents, spec.seed, piece.rotate)
        match = replace(match, detailed=piece.detailed)
        yield from subject.play(match, piece.numbers, piece.recorded)
