"""Make a folder fit for a run, whatever became of the last one."""

import fcntl
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ...agents.training.store import SUFFIX, read_training
from ...errors import Advice, DamagedFile
from ...files import DRAFTS
from ...places import JOBS
from ..jobs import UNDONE, Plan

ENDINGS = {".parquet": b"PAR1", ".html": b"</html>"}


@contextmanager
def take_turn() -> Iterator[None]:
    """Runs share shards, so one waits for another. However a process ends, its lock does."""
    JOBS.mkdir(parents=True, exist_ok=True)
    # Where there are no locks, FileLock falls back on a file that could outlive a killed run.
    with (JOBS / "run.lock").open("ab") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            warnings.warn("waiting for another run in this folder", Advice, 1)
            fcntl.flock(file, fcntl.LOCK_EX)
        except OSError:
            advice = "start no other run in this folder until this one ends"
            warnings.warn(f"this file system has no locks: {advice}", Advice, 1)
        yield


def clear_debris(plan: Plan) -> None:
    """Delete what is cut short or was left undone, so that Snakemake makes it again."""
    made = [Path(path) for job in plan.jobs for path in job.makes]
    for folder in {path.parent for path in made}:
        for draft in folder.glob(DRAFTS):
            draft.unlink(missing_ok=True)
    for path in filter(_is_damaged, made):
        path.unlink(missing_ok=True)


def _is_damaged(path: Path) -> bool:
    if path.suffix == SUFFIX and path.exists():
        try:
            read_training(path)
        except DamagedFile:
            return True
    with suppress(FileNotFoundError), path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 16))
        tail = file.read().strip()
        return tail == UNDONE.encode() or not tail.endswith(ENDINGS.get(path.suffix, b""))
    return False
