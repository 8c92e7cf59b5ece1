"""All the studies together: on two cores against one, and against the time in their kernels.

It runs `smoke`, `standard` and `paper` in turn. An argument names the last scale to run, and a
second names an empty folder to run in, which keeps the results.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from playspace.agents.training.store import SUFFIX

HERE = Path(__file__).resolve().parent


class Run(NamedTuple):
    wall: float
    cpu: float  # Of all its processes.
    megabytes: float  # Of the largest.
    jobs: pd.DataFrame


def cache_beside(folder: Path) -> Path:
    return folder.parent / "cache"


def run(folder: Path, scale: str, *overrides: str, cores: int = 2) -> Run:
    """Runs share the compiled code in a cache beside their folders, but each trains its agents."""
    cache = cache_beside(folder)
    for trained in cache.glob(f"*{SUFFIX}"):
        trained.unlink()
    folder.mkdir(parents=True, exist_ok=True)
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    command = [sys.executable, "-m", "playspace", "run", f"scale={scale}", *overrides]
    command += ["--cores", str(cores)]
    with TemporaryDirectory() as notes:
        paths = filter(None, [str(HERE / "stopwatch"), os.environ.get("PYTHONPATH")])
        variables = {"PYTHONPATH": os.pathsep.join(paths), "STOPWATCH": notes}
        variables["PLAYSPACE_CACHE"] = str(cache)
        start = time.time()
        child = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | variables,
            stdout=subprocess.DEVNULL,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        _, status, usage = os.wait4(child.pid, 0)
        wall, jobs = time.time() - start, [json.loads(x.read_text()) for x in Path(notes).iterdir()]
    if status:
        sys.exit(f"the run at {scale} scale failed")
    return Run(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, pd.DataFrame(jobs))


def show(name: str, done: Run) -> None:
    sizes = f"{done.wall:9.1f}{done.cpu:9.1f}{done.megabytes:9.0f}{len(done.jobs):6}"
    print(f"{name:28}{sizes}", flush=True)


def smoke(folder: Path) -> None:
    show("smoke, with a cold cache", run(folder, "smoke"))
    # Smoke scale leaves out the experts and two of Ticket to Ride's agents, which these compile.
    run(folder, "smoke", "studies.ticket_to_ride.parts.baselines.games=2")
    for game in ("cardonomicon", "scrabble", "ticket_to_ride"):
        run(folder, "smoke", f"study={game}_experts")


def standard(folder: Path) -> None:
    two, one = run(folder, "standard"), run(folder.with_name("one_core"), "standard", cores=1)
    show("standard", two)
    show("  with nothing to do", run(folder, "standard"))
    show("  on one core", one)
    print(f"Two cores are {one.wall / two.wall:.2f} times as fast as one.")
    drag = two.jobs.kernels.sum() / one.jobs.kernels.sum()  # Virtual cores share hardware.
    print(f"The same kernels take {drag:.2f} times the CPU on two, which allows {2 / drag:.2f}.")


def paper(folder: Path) -> None:
    done = run(folder, "paper")
    show("paper", done)
    show("  with nothing to do", run(folder, "paper"))
    for key in ("study", "stage"):
        print(done.jobs.groupby(key)[["cpu", "kernels"]].sum().round().astype(int).to_string())
    print(f"The pipeline takes {done.cpu / done.jobs.kernels.sum() - 1:.1%} more than its kernels.")


def main(last: str = "paper", kept: str = "") -> None:
    print(f"{'All studies':28}{'wall s':>9}{'CPU s':>9}{'peak MB':>9}{'jobs':>6}")
    with TemporaryDirectory() as folder:
        for scale in (smoke, standard, paper):
            scale(Path(kept or folder, scale.__name__).resolve())
            if scale.__name__ == last:
                break


if __name__ == "__main__":
    main(*sys.argv[1:])
