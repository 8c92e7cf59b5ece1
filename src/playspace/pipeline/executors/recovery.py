"""Make a folder fit for a run, whatever became of the last one."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from ...agents.training.store import SUFFIX, read_training
from ...errors import WARNING, DamagedFile
from ...files import DRAFTS
from ...places import JOBS
from ..jobs import UNDONE, Plan

ENDINGS = {".parquet": b"PAR1", ".html": b"</html>"}


def take_turn() -> BaseFileLock:
    """Runs share shards, so one waits for another. However a process ends, its lock does."""
    JOBS.mkdir(parents=True, exist_ok=True)
    lock = FileLock(JOBS / "run.lock", thread_local=False)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        print(f"{WARNING}waiting for another run in this folder", file=sys.stderr, flush=True)
        lock.acquire()
    return lock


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
