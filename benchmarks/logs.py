"""The time and memory of a log of 1,000,000 rows, beside the release, which git provides."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT, RELEASE = Path(__file__).parents[1], "493ae35"
GAMES, MOVES, PEOPLE = 25_000, 40, 200
READ = """
from pathlib import Path
from playspace.{} import read_log
read_log(Path("log.csv"))
"""


def write_log(path: Path) -> None:
    rng = random.Random(1)
    with path.open("w") as file:
        file.write("game,turn,player,action,subject,score,result,level\n")
        for game in range(GAMES):
            people, winner, scores = rng.sample(range(PEOPLE), 2), rng.randrange(2), [0, 0]
            for move in range(MOVES):
                seat = move % 2
                scores[seat] += rng.randrange(5)
                action = f"{rng.choice(['play', 'attack', 'pass', 'draw'])},card{rng.randrange(20)}"
                result = "" if move < MOVES - 2 else "win" if seat == winner else "loss"
                level = "novice" if people[seat] % 2 else "expert"
                who = f"{game},{move + 1},Guest {people[seat]}"
                file.write(f"{who},{action},{scores[seat]},{result},{level}\n")


def measure(folder: Path, source: Path, *arguments: str) -> tuple[float, float]:
    """Wall seconds and peak megabytes."""
    start, env = time.time(), os.environ | {"PYTHONPATH": str(source)}
    command = [sys.executable, *arguments]
    child = subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"{arguments} failed")
    return time.time() - start, usage.ru_maxrss / 1024


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_log(folder / "log.csv")
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", "src"], cwd=folder, check=True)
        analyze = ["-m", "playspace", "analyze", "log.csv"]
        work = {
            "reading": (
                ["-c", READ.format("inputs.logs.reading")],
                ["-c", READ.format("analysis.logs")],
            ),
            "all of analyze": (analyze, analyze),
        }
        print(f"{'':16}{'seconds':>9}{RELEASE:>9}{'ratio':>7}{'peak MB':>9}{RELEASE:>9}")
        for what, (ours, theirs) in work.items():
            seconds, memory = measure(folder, ROOT / "src", *ours)
            before, held = measure(folder, folder / "src", *theirs)
            times = f"{seconds:9.1f}{before:9.1f}{seconds / before:7.2f}"
            print(f"{what:16}{times}{memory:9.0f}{held:9.0f}")


if __name__ == "__main__":
    main()
