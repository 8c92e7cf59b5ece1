"""Time a few samples of a piece, with the code that its job would run."""

import os
import signal
import subprocess
import sys
import time
import warnings
from dataclasses import replace
from importlib import import_module
from multiprocessing.connection import Connection, Pipe
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, NamedTuple, Self

from ...errors import InputError, PipelineError, located
from ...files import is_file
from ...startup import start_up
from ...studies.pieces import Challenges, Games, Piece
from ..executors import owner
from ..jobs import Job

LONG_ENOUGH = 0.1  # CPU seconds.
GROWTH = 3
PATIENCE = 60  # Seconds for one piece, compiling included.


class Sample(NamedTuple):
    taken: int
    first: float  # CPU seconds for one, with setting up the design and opening the files.
    each: float  # For every one after it.
    files: dict[str, str]  # By table.

    def seconds(self, count: float) -> float:
        return self.first * min(1, count) + self.each * max(0, count - 1)


class Trial:
    """Samples are taken in another process, since only killing it stops compiled code."""

    def __enter__(self) -> Self:
        self.folder = TemporaryDirectory()
        self._start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stop()
        self.folder.cleanup()

    def sample(self, job: Job[Any], piece: Piece) -> Sample | None:
        """None if the piece is too slow to try, as it is if an agent has yet to be trained."""
        trained = job.spec.trained.get(piece.label, {})
        agents = piece.agents if isinstance(piece, Games) else ()
        if not all(is_file(trained[name]) for name in agents if name in trained):
            return None
        self.line.send((job, piece, self.folder.name))
        if not self.line.poll(PATIENCE):
            self._stop()
            self._start()
            return None
        try:
            answer = self.line.recv()
        except EOFError:
            raise PipelineError(f"{job.stage} {job.study}: its trial crashed") from None
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> None:
        self.line, far_end = Pipe()
        with far_end:
            code = f"from {__name__} import serve; serve({far_end.fileno()})"
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", code],
                env=os.environ | {owner.VARIABLE: owner.claim(), "OPENBLAS_NUM_THREADS": "1"},
                pass_fds=[far_end.fileno()],
                stdout=subprocess.DEVNULL,  # What a game prints must not get into the results.
            )

    def _stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.line.close()


def serve(descriptor: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent stops this process.
    start_up()
    owner.follow()
    line = Connection(descriptor)
    warnings.simplefilter("ignore")  # The run will give them.
    while True:
        try:
            line.send(_sample(*line.recv()))
        except (InputError, OSError, PipelineError) as error:
            line.send(error)


def _sample(job: Job[Any], piece: Piece, folder: str) -> Sample:
    with located(f"{piece.stage} {job.study}".strip()):
        _run(job, piece, 1, folder)  # This one also compiles, loads and checks.
        first, files = _run(job, piece, 1, folder)
        count, more = 1, 0.0
        while count < piece.stop and more < max(LONG_ENOUGH, first / 2):
            count = min(count * GROWTH, piece.stop)
            seconds, files = _run(job, piece, count, folder)
            more = max(0, seconds - first)
    return Sample(count, first, more / max(1, count - 1), files)


def _run(job: Job[Any], piece: Piece, count: int, folder: str) -> tuple[float, dict[str, str]]:
    """The CPU seconds that the first `count` samples take, and their files."""
    piece, inputs = piece.between(0, count), {}
    if piece.stage == "solve":
        made = _run(job, Challenges(piece.design, 0, 0), count, folder)[1]
        inputs = {table: [path] for table, path in made.items()}
    if isinstance(piece, Games):
        piece = replace(piece, recorded=count if piece.recorded else 0)
        piece = replace(piece, detailed=count if piece.detailed else 0)
    place = Path(mkdtemp(dir=folder))
    files = {table: str(place / f"{table}.parquet") for table in piece.tables}
    stage = import_module(f"playspace.pipeline.stages.{piece.stage}")
    began = time.process_time()
    stage.run(replace(job, spec=replace(job.spec, pieces=[piece]), inputs=inputs, outputs=files))
    return time.process_time() - began, files
