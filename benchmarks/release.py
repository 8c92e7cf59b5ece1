"""Run Python with today's playspace or with the release's, which git provides."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROOT, RELEASE = Path(__file__).parents[1], "493ae35"


class Usage(NamedTuple):
    seconds: float
    cpu_seconds: float  # With those of its jobs.
    megabytes: float  # Of the largest process.
    printed: str


class Side(NamedTuple):
    checkout: Path
    folder: Path  # To work in. It holds the cache of compiled code too.

    def python(self, *arguments: object) -> Usage:
        settings = {"PYTHONPATH": self.checkout / "src", "PLAYSPACE_CACHE": self.folder / "cache"}
        start, printed, said = time.time(), self.folder / "stdout", self.folder / "stderr"
        with printed.open("w") as out, said.open("w") as errors:
            child = subprocess.Popen(
                [sys.executable, *map(str, arguments)],
                cwd=self.folder,
                env=os.environ | {name: str(path) for name, path in settings.items()},
                stdout=out,
                stderr=errors,
            )
            _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{arguments} failed in {self.checkout}:\n{said.read_text()}")
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Usage(time.time() - start, cpu_seconds, usage.ru_maxrss / 1024, printed.read_text())

    def playspace(self, *arguments: object) -> Usage:
        return self.python("-m", "playspace", *arguments)


@contextmanager
def both_sides() -> Iterator[tuple[Side, Side]]:
    """Today's, and the release's. Each has an empty folder."""
    with TemporaryDirectory() as old, TemporaryDirectory() as one, TemporaryDirectory() as other:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=old, check=True)
        for checkout in (ROOT, old):
            compile_all = [sys.executable, "-m", "compileall", "-q", "src"]
            subprocess.run(compile_all, cwd=checkout, check=True)
        yield Side(ROOT, Path(one)), Side(Path(old), Path(other))
