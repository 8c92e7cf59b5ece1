"""Run a game's readings on the moves that were played."""

import pyarrow as pa

from ...analysis.metrics.bunches import Reader
from ...engine.play.readings import reading
from ...tables.reading import Tables
from ...tables.writing import write_warnings, write_whole
from ..jobs import Job
from ..specs.playing import Derive, subject_of


def run(job: Job[Derive]) -> None:
    reader, pieces = Reader(Tables(job.inputs)), list[pa.Table]()
    for design in map(subject_of(job).design, job.spec.designs):
        cut = reader.first_games("moves", design.label)
        early = Tables(job.inputs, [("game", "<", cut)]) if cut else reader.tables
        pieces += reading(design, job.spec.reading, early, design.label)
    write_whole(job.output("rows"), pieces)
    write_warnings(job.output("warnings"), reader.warnings)
