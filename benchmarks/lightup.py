"""Light Up against its peers, each on one core: CaDiCaL to solve, and Tatham's to generate.

The first argument is a JSON Lines file of cases, with `id`, `text` and `grid`.
"""

import gc
import json
import os
import resource
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from lightup_peer import solve_cadical

from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.engine.puzzles.puzzle_files import read_puzzles
from playspace.games import find_game
from playspace.limits import LARGEST_BUDGET
from playspace.startup import YOUNG_OBJECTS

TATHAM = shutil.which("sgt-lightup", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
# Size, symmetry in our words and in Tatham's, and puzzles to make.
BOARDS = [
    ("7x7", "quarter_turn", "s4", 200),
    ("10x10", "half_turn", "s2", 100),
    ("14x14", "half_turn", "s2", 50),
    ("25x25", "half_turn", "s2", 10),
]
LEAST_SECONDS = 0.1
REPEATS = 5  # Of solving each set. The quickest counts, for both sides.


def puzzle(**values: str) -> Puzzle:
    return Puzzle(Design(find_game("lightup"), values))


def timed(work: Callable[[], Any]) -> float:
    """Seconds for one call. Quick work is repeated, or cold CPU caches would dominate its time."""
    start, calls = time.process_time(), 0
    while (seconds := time.process_time() - start) < LEAST_SECONDS:
        work()
        calls += 1
    return seconds / calls


def ours(solver: Puzzle, cases: list[dict]) -> list[tuple[int, Any]]:
    """From a file's text, in the formats that the puzzles were published in, to answers."""
    text = "\n\n".join(case["text"] for case in cases)
    challenges = [entry.text for entry in read_puzzles(solver, text, "benchmark")]
    attempts = solver.solve(challenges, range(len(cases)), None, LARGEST_BUDGET, seed=0)
    return [(1, a.solution) if a.facts["unique"] else (2 * bool(a.solution), 0) for a in attempts]


def theirs(cases: list[dict]) -> list[tuple[int, Any]]:
    answers = (solve_cadical(case["grid"]) for case in cases)
    return [(n, [*map(list, bulbs)] if n == 1 else 0) for n, bulbs in answers]


def row(name: str, count: int, slow: float, fast: float) -> None:
    each = 1000 / count
    print(f"{name:28}{count:6}{slow * each:12.3f}{fast * each:12.3f}{slow / fast:8.1f}", flush=True)


def compare_solvers(file: Path) -> None:
    sets, solver = defaultdict(list), puzzle()
    for case in map(json.loads, file.read_text().splitlines()):
        sets[case["id"].split("-")[0]].append(case)
    print(f"{'Light Up, CPU ms to solve':28}{'n':>6}{'CaDiCaL':>12}{'playspace':>12}{'ratio':>8}")
    for name, cases in sets.items():
        if ours(solver, cases) != theirs(cases):
            sys.exit(f"the two solvers disagree on {name}")
        # They take turns, so that a change in the machine's load meets both.
        sides = partial(theirs, cases), partial(ours, solver, cases)
        rounds = [[*map(timed, sides)] for _ in range(REPEATS)]
        row(name, len(cases), *map(min, zip(*rounds, strict=True)))


def tatham_seconds(program: str, settings: str, count: int) -> float:
    """Less the time that the program takes to start."""

    def run(count: int) -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        command = [program, "--generate", str(count), f"{settings}#lab1"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before

    return run(count + 1) - run(1)


def compare_generators(program: str) -> None:
    puzzle().generate(0, range(1))  # Start-up: compiling, or loading compiled code.
    print(f"{'Light Up, CPU ms to make':28}{'n':>6}{'Tatham':>12}{'playspace':>12}{'ratio':>8}")
    for size, symmetry, code, count in BOARDS:
        for number, level in enumerate(("easy", "tricky", "hard")):
            maker = puzzle(size=size, symmetry=symmetry, difficulty=level)
            fast = timed(partial(maker.generate, 1, range(count)))
            slow = tatham_seconds(program, f"{size}b20{code}d{number}", count)
            row(f"{size} {level}", count, slow, fast)


def main() -> None:
    gc.set_threshold(YOUNG_OBJECTS)  # As the command does. The peer runs under it too.
    if sys.argv[1:]:
        compare_solvers(Path(sys.argv[1]))
    else:
        print("Light Up solving is skipped: name a file of cases")
    if TATHAM:
        compare_generators(TATHAM)
    else:
        print("Light Up generation is skipped: install Debian's sgt-puzzles")


if __name__ == "__main__":
    main()
