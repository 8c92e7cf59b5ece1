"""Have agents play games."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from ...agents import find_agent, is_trainee, line_up
from ...agents.training.store import read_training
from ...engine.agent import Agent
from ...engine.checker.quick import quick_check
from ...engine.design import Design
from ...engine.play.match import Match
from ...limits import DETAILED_GAMES
from ...studies.pieces import Piece, pieces_of
from ...tables.writing import write_together
from ..jobs import Job


def run(job: Job) -> None:
    seed = job.settings["seed"]
    design, piece = next(pieces_of(job.settings))
    with piece.blamed(seed):
        quick_check(design, find_agent(design.game, "random"), seed)
    pieces, detailed = pieces_of(job.settings), job.settings["detailed"]
    batches = (batch for each in pieces for batch in games(*each, job.settings, detailed))
    write_together({name: job.output(name) for name in job.outputs}, batches)


def games(
    design: Design, piece: Piece, settings: Mapping[str, Any], detailed: int = DETAILED_GAMES
) -> Iterator[dict[str, pa.Table]]:
    seed = settings["seed"]
    with piece.blamed(seed):
        agents = _ready(design, piece.what, settings)
        yield from Match(design, agents, seed, detailed=detailed).play(piece.numbers)


def _ready(design: Design, specs: list[str], settings: Mapping[str, Any]) -> list[Agent]:
    """An optimum that a model predicts has had no job to train for it, so that is done here."""
    folder, files = Path(settings["folder"]), settings.get("trained", {}).get(design.label, {})
    agents = line_up(design, specs, folder)
    if not any(map(is_trainee, agents)):
        return agents
    from ...agents.training.trainer import Trainer

    trainer = Trainer(design, 1, folder=folder)
    ready = {
        spec: trainer.revived(spec, read_training(Path(files[spec])))
        for spec in {*specs} & {*files}
    }
    return [ready.get(agent.name) or trainer.ready(agent) for agent in agents]
