"""Let one run at a time have a folder."""

import fcntl
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from ...errors import Advice
from ...places import JOBS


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
