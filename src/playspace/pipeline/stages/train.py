"""Train one agent for one design."""

from pathlib import Path

from ...agents.training.store import read_training, write_training
from ...errors import located
from ...tables.schemas import make_table
from ...tables.writing import write_together
from ..jobs import Job
from ..specs.playing import Train, subject_of


def run(job: Job[Train]) -> None:
    subject, name = subject_of(job), job.spec.agent
    design = subject.design(job.spec.design)
    with located(f"{design.label or 'the default design'}, {name}"):
        subject.check(design, 1)
        parent = None if job.spec.parent is None else subject.design(job.spec.parent)
        trainer = subject.trainer(design, parent)
        for file in job.inputs.get("agents", ()):  # This machine's cache may not have it.
            trainer.parent.adopt(trainer.find(name), read_training(Path(file)))
        training = trainer.training(trainer.find(name))
    write_training(job.output("agent"), training)
    row = {"design": [design.label], "agent": name, "plays_as": training.plays_as}
    found = make_table("trained_agents", row | {"text": training.text})
    write_together({"trained_agents": job.output("trained_agents")}, [{"trained_agents": found}])
