"""How long a designer waits for each command, beside the release. Names choose some of the rows."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from release import RELEASE, ROOT, Side, both_sides

DOMINION = ROOT / "benchmarks/games/dominion.py"
TURNS = 9  # Of a quick command. The quickest counts.
SWEEP = {"goal": [*range(11, 111)], "move_limit": [*range(1000, 1020)]}


def first_result(side: Side) -> float:
    return side.playspace("play", DOMINION, "-n", 10).cpu_seconds


def cached_play(side: Side) -> float:
    return min(first_result(side) for _ in range(TURNS))


def tables_of(games: int) -> Callable[[Side], float]:
    return lambda side: side.playspace("play", "pig", "-n", games, "--out", "pig").megabytes


def sweep(side: Side) -> float:
    study = f"question: How long is it?\ngame: pig\nmatches: [random]\ngames: 10\ndesigns: {SWEEP}"
    (side.folder / "sweep.yaml").write_text(study)
    side.playspace("play", "pig", "-n", 10)  # Compiles.
    return side.playspace("run", "study=sweep.yaml").cpu_seconds


class Row(NamedTuple):
    title: str
    measure: Callable[[Side], float]
    target: str


ROWS = {
    "first": Row("Dominion's first result, CPU seconds", first_result, "a ratio of 0.5"),
    "cached": Row("The same again, CPU seconds", cached_play, "a ratio of 0.67"),
    "tables": Row("Tables of 100,000 games of Pig, MB", tables_of(100_000), ""),
    "large": Row("Tables of 1,000,000, MB", tables_of(1_000_000), "500, and no more than above"),
    "sweep": Row("A study of 2,000 designs, CPU seconds", sweep, "a ratio of 0.25"),
}


def main() -> None:
    print(f"{'':40}{'today':>9}{RELEASE:>9}{'ratio':>7}  target")
    with both_sides() as sides:
        for title, measure, target in map(ROWS.__getitem__, sys.argv[1:] or ROWS):
            ours, theirs = map(measure, sides)
            print(f"{title:40}{ours:9.2f}{theirs:9.2f}{ours / theirs:7.2f}  {target}", flush=True)


if __name__ == "__main__":
    main()
