"""Run one of a game's own measures."""

import pandas as pd

from ...engine.loading.blame import blaming
from ...engine.play.measure import Task
from ...errors import InputError
from ...studies.pieces import Samples
from ...tables.schemas import from_frame
from ...tables.writing import write_whole
from ..jobs import Job
from ..specs.playing import Play, subject_of


def run(job: Job[Play[Samples]]) -> None:
    subject, seed, frames = subject_of(job), job.spec.seed, []
    for piece in job.spec.pieces:
        design = subject.design(piece.design)
        task = Task(design, piece.measure, seed, piece.numbers, piece.total, piece.budget)
        with piece.blamed(seed), blaming():
            rows = design.game.functions("measures")[task.name](design.rules, task)
            if not isinstance(rows, pd.DataFrame) or (len(rows) and "number" not in rows):
                raise InputError(f"{task.name} must return a DataFrame with a column `number`")
        if len(rows):
            rest = [name for name in rows if name not in ("design", "number")]
            frames.append(rows.assign(design=design.label)[["design", "number", *rest]])
    write_whole(job.output("rows"), [from_frame(pd.concat(frames))] if frames else [])
