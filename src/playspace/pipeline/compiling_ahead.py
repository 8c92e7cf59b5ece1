"""Compile a playtest's agents on a spare core, while its rules are checked.

Compiling holds Python's lock, so this takes another process. The two share the cache.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict

from ..engine.checker.quick import was_checked
from ..engine.design import Design
from ..limits import LEAST_EFFORT, MOST_POSITIONS
from ..studies.subjects import Source, Subject
from .executors import owner


@contextmanager
def compiling_ahead(subject: Subject, design: Design) -> Iterator[None]:
    """Whatever the other process fails to compile, this one compiles or reports when it is due."""
    if subject.threads == 1 or not subject.game.path or was_checked(design):
        yield
        return
    job = json.dumps([asdict(subject.source), dict(design.values)], default=str)
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, job],
        env=os.environ | {owner.VARIABLE: owner.claim(), "OPENBLAS_NUM_THREADS": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        yield
    finally:
        process.kill()
        process.wait()


def main() -> None:
    owner.follow()
    source, values = json.loads(sys.argv[1])
    subject = Subject.load(Source(**source))
    design = subject.design(values)
    trainer, game = subject.trainer(design), subject.game
    names = [f"search:{LEAST_EFFORT}"] if trainer.survey.least_positions > MOST_POSITIONS else []
    names += ["mcts", *(["greedy"] if game.is_scored else []), *(["bot"] if game.has_bot else [])]
    for name in names:
        agent = trainer.ready(trainer.find(name))
        subject.match(design, [agent], 0, rotate=False).finals(range(0))


if __name__ == "__main__":
    main()
