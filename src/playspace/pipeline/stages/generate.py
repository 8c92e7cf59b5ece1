"""Make and grade puzzles."""

from collections.abc import Iterator

import pyarrow as pa

from ...engine.design import Design
from ...engine.puzzles.puzzle import Puzzle
from ...studies.pieces import Piece, pieces_of
from ...tables.schemas import SCHEMAS, make_table
from ...tables.writing import write_table
from ..jobs import Job


def run(job: Job) -> None:
    seed = job.settings["seed"]
    made = (table for each in pieces_of(job.settings) for table in challenges(*each, seed))
    write_table(job.output("challenges"), SCHEMAS["challenges"], made)


def challenges(design: Design, piece: Piece, seed: int) -> Iterator[pa.Table]:
    puzzle, kind = Puzzle(design), SCHEMAS["challenges"].field("grades").type
    for numbers in piece.batches():
        with piece.blamed(seed):
            texts = puzzle.generate(seed, numbers)
            grades = pa.array(puzzle.grade(texts), kind)
        columns = {"design": design.label, "number": numbers, "text": texts, "grades": grades}
        yield make_table("challenges", columns)
