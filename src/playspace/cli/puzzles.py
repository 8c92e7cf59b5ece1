"""Commands for puzzles: generate and solve."""

import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..limits import DEFAULT_BUDGET, LARGEST_BUDGET, MOST_SAMPLES
from .options import DEFAULT_SEED, AsJson, Cores, GameName, Seed, Settings, cores_to_use, design_of


def generate(
    game: GameName,
    settings: Settings = None,
    count: Annotated[int, Option("-n", min=1, max=MOST_SAMPLES, metavar="N", help="Puzzles.")] = 1,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Make puzzles, one to a line."""
    import json

    from ..engine.puzzle import Puzzle
    from .terminal import print_result
    from .threads import in_order

    puzzle = Puzzle(design_of(game, settings))

    def chunk(numbers: range) -> list[str]:
        texts = puzzle.generate(seed, numbers)
        if not as_json:
            return texts
        made = zip(texts, numbers, puzzle.grade(texts), strict=True)
        return [
            json.dumps({"challenge": t, "number": n, "grades": grades}) for t, n, grades in made
        ]

    for lines in in_order("Generating", count, cores_to_use(cores), chunk):
        print_result("\n".join(lines))


def solve(
    game: GameName,
    file: Annotated[str, Argument(metavar="FILE", help="Puzzles; - is standard input.")],
    settings: Settings = None,
    solver: Annotated[str | None, Option(metavar="S", help="See `playspace list GAME`.")] = None,
    budget: Annotated[
        int, Option(min=1, max=LARGEST_BUDGET, metavar="NODES", help="For each puzzle.")
    ] = DEFAULT_BUDGET,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Solve puzzles. Each gets a line: solved and a solution, unsolvable, or unknown."""
    import json

    from ..engine.puzzle import Attempt, Puzzle, solver_name
    from ..engine.puzzle import as_json as to_json
    from ..engine.puzzle_files import read_puzzles
    from ..errors import located
    from ..files import decode, read_text
    from .terminal import print_result
    from .threads import in_order

    puzzle = Puzzle(design_of(game, settings))
    chosen, name = solver_name(puzzle.game, solver), "standard input" if file == "-" else file
    text = decode(sys.stdin.buffer.read(), name) if file == "-" else read_text(Path(file))
    entries = read_puzzles(puzzle, text, name)

    def line(attempt: Attempt) -> str:
        text = to_json(attempt._asdict())
        return (
            text if as_json else f"{attempt.status} {_spelt(json.loads(text)['solution'])}".strip()
        )

    def chunk(numbers: range) -> list[str]:
        lines = []
        attempts = puzzle.solve([entries[i].text for i in numbers], numbers, chosen, budget, seed)
        for number in numbers:
            with located(entries[number].place):
                lines.append(line(next(attempts)))
        return lines

    for lines in in_order("Solving", len(entries), cores_to_use(cores), chunk):
        print_result("\n".join(lines))


def _spelt(solution: Any) -> str:
    """`[[0, 1], [2, 3]]` is `0,1 2,3`."""
    if not isinstance(solution, list):
        return "" if solution is None else str(solution)
    return " ".join(",".join(map(str, s)) if isinstance(s, list) else str(s) for s in solution)
