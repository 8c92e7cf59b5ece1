"""How a run's time and memory grow with its games, and how long a large sweep takes to plan."""

import gc
import os
import subprocess
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from playspace.pipeline.executors.launch import plan_run
from playspace.startup import YOUNG_OBJECTS

STUDY = "question: How long is it?\ngame: {}\nmatches: [random]\n"
SWEEP = {"cards.boar.cost": range(1, 11), "hero_health": range(10, 110), "most_mana": range(1, 11)}


def run(games: int) -> tuple[float, float]:
    """Wall seconds, and the megabytes of the largest process."""
    with TemporaryDirectory() as folder:
        Path(folder, "big.yaml").write_text(STUDY.format("connect_four") + f"games: {games}\n")
        command, start = [sys.executable, "-m", "playspace", "run", "study=big.yaml"], time.time()
        child = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"the run of {games:,} games failed")
        return time.time() - start, usage.ru_maxrss / 1024


def plan_sweep() -> float:
    with TemporaryDirectory() as folder, chdir(folder):
        designs = {name: [*values] for name, values in SWEEP.items()}
        Path("sweep.yaml").write_text(
            STUDY.format("cardonomicon") + f"designs: {designs}\nshards: 100\n"
        )
        start = time.time()
        plan_run(["study=sweep.yaml"]).freeze()
        return time.time() - start


def main() -> None:
    gc.set_threshold(YOUNG_OBJECTS)  # As the command does.
    run(10)  # Compiles.
    print(f"{'Connect Four, games':22}{'seconds':>9}{'ratio':>9}{'peak MB':>9}")
    found = {games: run(games) for games in (100_000, 1_000_000)}
    for games, (seconds, memory) in found.items():
        print(f"{games:<22,}{seconds:9.1f}{seconds / found[100_000][0]:9.1f}{memory:9.0f}")
    print(f"Planning 10,000 designs in 100 shards takes {plan_sweep():.1f} seconds.")


if __name__ == "__main__":
    main()
