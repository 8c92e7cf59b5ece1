"""Run one of a game's own measures."""

import pandas as pd

from ...engine.loading.blame import blaming
from ...engine.play.measure import Task
from ...errors import InputError
from ...studies.pieces import pieces_of
from ...tables.schemas import from_frame
from ...tables.writing import write_whole
from ..jobs import Job


def run(job: Job) -> None:
    frames, seed = [], job.settings["seed"]
    for design, piece in pieces_of(job.settings):
        task = Task(design, piece.what, seed, piece.numbers, piece.total, piece.budget)
        with piece.blamed(seed), blaming():
            rows = design.game.functions("measures")[task.name](design.rules, task)
            if not isinstance(rows, pd.DataFrame) or (len(rows) and "number" not in rows):
                raise InputError(f"{task.name} must return a DataFrame with a column `number`")
        if len(rows):
            rest = [name for name in rows if name not in ("design", "number")]
            frames.append(rows.assign(design=design.label)[["design", "number", *rest]])
    write_whole(job.output("rows"), [from_frame(pd.concat(frames))] if frames else [])
