"""Train one agent for one design."""

from pathlib import Path

from ...agents import find_agent
from ...agents.training.store import write_training
from ...agents.training.trainer import Trainer
from ...engine.checker.quick import quick_check
from ...engine.design import Design
from ...errors import located
from ...studies.pieces import game_of
from ...tables.labels import label
from ...tables.schemas import make_table
from ...tables.writing import write_together
from ..jobs import Job


def run(job: Job) -> None:
    design, spec = Design(game_of(job.settings), job.settings["design"]), job.settings["agent"]
    trainer = Trainer(design, job.cores, folder=Path(job.settings["folder"]))
    with located(f"{label(design.values) or 'the default design'}, {spec}"):
        quick_check(design, find_agent(design.game, "random"), 1)
        training = trainer.training(trainer.find(spec))
    write_training(job.output("agent"), training)
    row = {"design": [design.label], "agent": spec, "plays_as": training.plays_as}
    found = make_table("trained_agents", row | {"text": training.text})
    write_together({"trained_agents": job.output("trained_agents")}, [{"trained_agents": found}])
