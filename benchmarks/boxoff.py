"""The BoxOff solver against the paper's, in C, on 1,200 challenges. Each gets one core."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.engine.puzzles.puzzle_files import read_puzzles
from playspace.games import find_game
from playspace.limits import LARGEST_BUDGET

HERE = Path(__file__).parent
FILES = sorted((HERE.parent / "tests/games/boxoff/data").glob("6x8-c*.txt"))


def ours(puzzle: Puzzle, text: str) -> tuple[list[str], float]:
    """From text to answers."""
    start = time.process_time()
    challenges = [entry.text for entry in read_puzzles(puzzle, text, "benchmark")]
    attempts = puzzle.solve(challenges, range(len(challenges)), None, LARGEST_BUDGET, seed=0)
    return [attempt.status for attempt in attempts], time.process_time() - start


def theirs(program: Path, text: str) -> tuple[list[str], float]:
    done = subprocess.run([program], input=text, capture_output=True, text=True, check=True)
    return done.stdout.split(), float(done.stderr)


def main() -> None:
    puzzle = Puzzle(Design(find_game("boxoff")))
    ours(puzzle, "ab/ab")  # Start-up: compiling, or loading compiled code.
    print(f"{'BoxOff, CPU seconds':22}{'baseline.c':>12}{'playspace':>12}{'ratio':>8}")
    totals = [0.0, 0.0]
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "baseline")
        compiler = [os.environ.get("CC", "cc"), "-O3", "-march=native"]
        subprocess.run([*compiler, "-o", program, HERE / "baseline.c"], check=True)
        for file in FILES:
            expected, slow = theirs(program, file.read_text())
            answers, fast = ours(puzzle, file.read_text())
            if answers != expected:
                sys.exit(f"the two solvers disagree on {file.name}")
            totals = [totals[0] + slow, totals[1] + fast]
            print(f"{file.name:22}{slow:12.2f}{fast:12.3f}{slow / fast:8.0f}", flush=True)
    print(f"{'total':22}{totals[0]:12.2f}{totals[1]:12.3f}{totals[0] / totals[1]:8.0f}")
    unit = 1 if sys.platform == "darwin" else 1024
    for name, who in (
        ("baseline.c", resource.RUSAGE_CHILDREN),
        ("playspace", resource.RUSAGE_SELF),
    ):
        print(f"Peak memory of {name}: {resource.getrusage(who).ru_maxrss * unit / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
