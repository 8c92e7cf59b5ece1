"""Make and grade puzzles."""

from collections.abc import Iterator

import pyarrow as pa

from ... import tables
from ...engine.design import Design
from ...engine.puzzle import Puzzle
from ..jobs import Job
from ..pieces import Piece, pieces_of


def run(job: Job) -> None:
    seed = job.settings["seed"]
    made = (table for each in pieces_of(job.settings) for table in challenges(*each, seed))
    tables.write(job.output("challenges"), tables.SCHEMAS["challenges"], made)


def challenges(design: Design, piece: Piece, seed: int) -> Iterator[pa.Table]:
    puzzle, kind = Puzzle(design), tables.SCHEMAS["challenges"].field("grades").type
    for numbers in piece.batches():
        with piece.blamed(seed):
            texts = puzzle.generate(seed, numbers)
            grades = pa.array(puzzle.grade(texts), kind)
        columns = {"design": design.label, "number": numbers, "text": texts, "grades": grades}
        yield tables.table("challenges", columns)
