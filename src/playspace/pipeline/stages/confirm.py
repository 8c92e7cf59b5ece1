"""Do one shard of the round in which an optimum is measured again."""

from dataclasses import replace
from typing import Any

from ...errors import located
from ...studies.recipes.confirm import confirm
from ...tables.reading import Tables
from ..jobs import Job
from ..specs.analysing import Confirm
from ..specs.playing import Play, subject_of
from . import generate, simulate, solve


def run(job: Job[Confirm]) -> None:
    spec = job.spec
    with located(f"optima.{spec.name}"):
        asked = next(confirm(spec.asked, Tables(job.inputs)["estimates"], spec.seed))
        pieces = [piece.slice(spec.shard, spec.shards) for piece in asked.pieces]
        shard: Any = replace(job, inputs={"challenges": [job.outputs["challenges"]]})
        shard = replace(shard, subject=subject_of(job))
        for name, stage in (("generate", generate), ("solve", solve), ("simulate", simulate)):
            own = [piece for piece in pieces if piece.stage == name]
            stage.run(replace(shard, spec=Play(spec.source, asked.seed, own, spec.trained, True)))
