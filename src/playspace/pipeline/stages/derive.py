"""Run a game's readings on the moves that were played."""

import pyarrow as pa

from ...analysis.metrics.bunches import designs_in, first_games
from ...engine.design import Design
from ...engine.play.readings import reading
from ...studies.pieces import game_of
from ...tables.labels import settings_of
from ...tables.reading import Tables
from ...tables.writing import write_whole
from ..jobs import Job


def run(job: Job) -> None:
    found, game, name = Tables(job.inputs), game_of(job.settings), job.settings["reading"]
    places, rows = designs_in(found, "moves")
    pieces: list[pa.Table] = []
    for label in job.settings["designs"]:
        cut = first_games(found, "moves", places[label], rows[label])
        early = Tables(job.inputs, [("game", "<", cut)]) if cut else found
        pieces += reading(Design(game, settings_of(label)), name, early, label)
    write_whole(job.output("rows"), pieces)
