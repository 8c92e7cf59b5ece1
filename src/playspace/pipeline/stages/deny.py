"""Have a policy play itself under random bans."""

from functools import cache
from pathlib import Path
from threading import get_ident

import numpy as np
import pyarrow as pa

from ...agents.denial.actions import Actions
from ...agents.denial.trial import TALLY, Trial
from ...agents.training.store import read_training
from ...engine.language.chance import streams
from ...errors import roomily
from ...studies.pieces import Denials
from ...studies.subjects import Subject
from ...tables.schemas import make_table
from ...tables.writing import write_together
from ..jobs import Job
from ..specs.playing import Play, subject_of


def run(job: Job[Play[Denials]]) -> None:
    subject, spec = subject_of(job), job.spec
    tables = ({"denials": _denials(subject, piece, spec)} for piece in spec.pieces)
    write_together({"denials": job.output("denials")}, tables)


def _denials(subject: Subject, piece: Denials, spec: Play[Denials]) -> pa.Table:
    agent, design = piece.agents[0], subject.design(piece.design)
    arrays = read_training(Path(spec.trained[piece.label][agent])).arrays
    survey = subject.trainer(design).survey
    trial = cache(lambda thread: Trial.of(survey.simulator(), arrays))

    def tallied(seed: int) -> np.ndarray:
        return roomily(lambda: trial(get_ident()).tallied(seed, piece.size), trial.cache_clear)

    def samples(numbers: range) -> list[np.ndarray]:
        return [*map(tallied, streams(spec.seed, f"bans {agent}", numbers).tolist())]

    names = np.array(Actions.load(arrays).names, object).reshape(-1, 2)
    with piece.blamed(spec.seed):
        tallies = np.array([*subject.spread("Denying actions", piece.numbers, samples)])
    rows, actions = np.nonzero(tallies["offered"][:, : len(names)])
    columns = {name: tallies[name][rows, actions] for name in TALLY.names or ()}
    columns |= {"number": piece.start + rows, "games": np.full(len(rows), piece.size)}
    columns |= {"kind": names[actions, 0], "subject": names[actions, 1]}
    return make_table("denials", columns | {"design": piece.label, "agent": agent})
