"""Make and grade puzzles."""

from collections.abc import Iterator

import pyarrow as pa

from ...engine.puzzles.puzzle import Puzzle
from ...studies.pieces import Challenges
from ...studies.subjects import Subject
from ...tables.regrouping import regrouped
from ...tables.schemas import SCHEMAS, make_table
from ...tables.writing import write_together
from ..jobs import Job
from ..specs.playing import Play, subject_of

GRADES = SCHEMAS["challenges"].field("grades").type


def run(job: Job[Play[Challenges]]) -> None:
    subject, spec = subject_of(job), job.spec
    batches = (x for piece in spec.pieces for x in _challenges(subject, piece, spec.seed))
    write_together({"challenges": job.output("challenges")}, batches)


def _challenges(subject: Subject, piece: Challenges, seed: int) -> Iterator[dict[str, pa.Table]]:
    puzzle = Puzzle(subject.design(piece.design))

    def batch(numbers: range) -> Iterator[dict[str, pa.Table]]:
        texts = puzzle.generate(seed, numbers)
        grades = pa.array(puzzle.grade(texts), GRADES)
        columns = {"design": piece.label, "number": numbers, "text": texts, "grades": grades}
        yield {"challenges": make_table("challenges", columns)}

    with piece.blamed(seed):
        yield from regrouped(subject.spread("Generating", piece.numbers, batch))
