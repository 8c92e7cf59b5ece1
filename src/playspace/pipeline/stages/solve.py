"""Have solvers attempt puzzles."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import pyarrow as pa

from ...engine.puzzles.puzzle import Puzzle, as_json
from ...studies.pieces import Attempts
from ...studies.subjects import Subject
from ...tables.reading import Tables
from ...tables.regrouping import regrouped
from ...tables.schemas import make_table
from ...tables.writing import write_together
from ..jobs import Job
from ..specs.playing import Play, subject_of


def run(job: Job[Play[Attempts]]) -> None:
    subject, spec = subject_of(job), job.spec
    texts: dict[str, dict[int, str]] = defaultdict(dict)
    for rows in Tables(job.inputs).pieces("challenges", ["design", "number", "text"]):
        for design, number, text in zip(*rows.to_pydict().values(), strict=True):
            texts[design][number] = text
    batches = (x for p in spec.pieces for x in _attempts(subject, p, spec.seed, texts[p.label]))
    write_together({"attempts": job.output("attempts")}, batches)


def _attempts(
    subject: Subject, piece: Attempts, seed: int, texts: Mapping[int, str]
) -> Iterator[dict[str, pa.Table]]:
    puzzle = Puzzle(subject.design(piece.design))

    def batch(numbers: range) -> Iterator[dict[str, pa.Table]]:
        challenges = [texts[number] for number in numbers]
        found = [*puzzle.solve(challenges, numbers, piece.solver, piece.budget, seed)]
        columns = {"design": piece.label, "number": numbers, "solver": piece.solver}
        columns["status"] = [attempt.status for attempt in found]
        columns["solution"] = [None if a.solution is None else as_json(a.solution) for a in found]
        columns["nodes"] = [attempt.nodes for attempt in found]
        yield {"attempts": make_table("attempts", columns)}

    with piece.blamed(seed):
        yield from regrouped(subject.spread(piece.solver, piece.numbers, batch))
