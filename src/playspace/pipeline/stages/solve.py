"""Have solvers attempt puzzles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import pyarrow as pa

from ...engine.design import Design
from ...engine.puzzles.puzzle import Puzzle, as_json
from ...studies.pieces import Piece, pieces_of
from ...tables.reading import Tables
from ...tables.schemas import SCHEMAS, make_table
from ...tables.writing import write_table
from ..jobs import Job


def run(job: Job) -> None:
    texts: dict[str, dict[int, str]] = defaultdict(dict)
    for piece in Tables(job.inputs).pieces("challenges", ["design", "number", "text"]):
        for design, number, text in zip(*piece.to_pydict().values(), strict=True):
            texts[design][number] = text
    made = (
        table
        for design, piece in pieces_of(job.settings)
        for table in attempts(design, piece, job.settings["seed"], texts[design.label])
    )
    write_table(job.output("attempts"), SCHEMAS["attempts"], made)


def attempts(
    design: Design, piece: Piece, seed: int, texts: Mapping[int, str]
) -> Iterator[pa.Table]:
    for numbers in piece.batches():
        with piece.blamed(seed):
            challenges = [texts[number] for number in numbers]
            found = [*Puzzle(design).solve(challenges, numbers, piece.what, piece.budget, seed)]
        columns = {"design": design.label, "number": numbers, "solver": piece.what}
        columns["status"] = [attempt.status for attempt in found]
        columns["solution"] = [None if a.solution is None else as_json(a.solution) for a in found]
        columns["nodes"] = [attempt.nodes for attempt in found]
        yield make_table("attempts", columns)
