"""Have agents play games."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from ... import tables
from ...agents import find_agent, line_up
from ...engine.design import Design
from ...engine.match import Match
from ...engine.modes import require_modes_to_agree
from ..jobs import Job
from ..pieces import Piece, pieces_of


def run(job: Job) -> None:
    seed, folder = job.settings["seed"], Path(job.settings["folder"])
    design, piece = next(pieces_of(job.settings))
    with piece.blamed(seed):
        require_modes_to_agree(design, find_agent(design.game, "random"), seed)
    batches = (batch for each in pieces_of(job.settings) for batch in games(*each, seed, folder))
    tables.write_together({name: job.output(name) for name in job.outputs}, batches)


def games(design: Design, piece: Piece, seed: int, folder: Path) -> Iterator[dict[str, pa.Table]]:
    with piece.blamed(seed):
        agents = line_up(design, piece.what, folder)
        yield from Match(design, agents, seed).play(piece.numbers)
