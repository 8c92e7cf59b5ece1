"""Commands for puzzles: generate, solve and convert."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..errors import InputError, located
from ..limits import DEFAULT_BUDGET, LARGEST_BUDGET, MOST_SAMPLES, cores_to_use
from .options import DEFAULT_SEED, AsJson, Cores, GameName, Seed, Settings, design_of
from .packs import USUAL_PACK, write_pack

if TYPE_CHECKING:
    from ..engine.puzzles.puzzle import Puzzle
    from ..engine.puzzles.puzzle_files import Entry

PuzzleFile = Annotated[str, Argument(metavar="FILE", help="Puzzles; - is standard input.")]
Format = Annotated[
    str | None, Option("--format", metavar="F", help="One of the game's own formats.")
]


def generate(
    game: GameName,
    settings: Settings = None,
    count: Annotated[
        int | None,
        Option("-n", min=1, max=MOST_SAMPLES, metavar="N", help=f"1, or {USUAL_PACK} in a pack."),
    ] = None,
    pack: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write a page to play or print.")
    ] = None,
    form: Format = None,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Make puzzles, one to a line."""
    import json

    from ..engine.puzzles.puzzle import Puzzle
    from .terminal import in_order, print_result

    puzzle, threads = Puzzle(design_of(game, settings)), cores_to_use(cores)

    def lines(texts: list[str], numbers: range) -> str:
        written = [puzzle.written(text, form) for text in texts] if form else texts
        if not as_json:
            return "\n".join(written)
        made = zip(written, numbers, puzzle.grade(texts), strict=True)
        return "\n".join(json.dumps({"challenge": t, "number": n, "grades": g}) for t, n, g in made)

    def chunk(numbers: range) -> str:
        return lines(puzzle.generate(seed, numbers), numbers)

    if pack and form:
        raise InputError("--pack takes no --format: pipe the puzzles that it lists into convert")
    if pack:
        texts = write_pack(pack, game, puzzle.design, count or USUAL_PACK, seed, threads)
        print_result(lines(texts, range(len(texts))))
    else:
        for text in in_order("Generating", count or 1, threads, chunk):
            print_result(text)


def solve(
    game: GameName,
    file: PuzzleFile,
    settings: Settings = None,
    solver: Annotated[str | None, Option(metavar="S", help="See `playspace list GAME`.")] = None,
    budget: Annotated[
        int, Option(min=1, max=LARGEST_BUDGET, metavar="NODES", help="For each puzzle.")
    ] = DEFAULT_BUDGET,
    explain: Annotated[bool, Option("--explain", help="Give each step and its reason.")] = False,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Solve puzzles. Each gets a line: solved and a solution, unsolvable, or unknown."""
    import json

    from ..engine.puzzles.puzzle import Attempt, Puzzle, Step, solver_name
    from ..engine.puzzles.puzzle import as_json as to_json
    from .terminal import in_order, print_result

    puzzle = Puzzle(design_of(game, settings))
    chosen, entries = solver_name(puzzle.game, solver), _read(puzzle, file)

    def answer(attempt: Attempt, steps: list[Step] | None) -> str:
        fields = {"status": attempt.status, "solution": attempt.solution, "nodes": attempt.nodes}
        fields |= {key: fact for key, fact in attempt.facts.items() if key not in fields}
        if steps is not None:
            fields["steps"] = [step._asdict() for step in steps]
        return to_json(fields) if as_json else _in_words(json.loads(to_json(fields)))

    def chunk(numbers: range) -> list[str]:
        lines = []
        attempts = puzzle.solve([entries[i].text for i in numbers], numbers, chosen, budget, seed)
        for number in numbers:
            with located(entries[number].place):
                steps = puzzle.explain(entries[number].text) if explain else None
                lines.append(answer(next(attempts), steps))
        return lines

    for lines in in_order("Solving", len(entries), cores_to_use(cores), chunk):
        print_result("\n".join(lines))


def convert(
    game: GameName, file: PuzzleFile, settings: Settings = None, form: Format = None
) -> None:
    """Write puzzles in another format, or else each on one line."""
    from ..engine.puzzles.puzzle import Puzzle
    from .terminal import print_result

    puzzle, lines = Puzzle(design_of(game, settings)), []
    for place, text in _read(puzzle, file):
        with located(place):
            lines.append(puzzle.written(text, form) if form else text)
    print_result("\n".join(lines))


def _read(puzzle: "Puzzle", file: str) -> list["Entry"]:
    from ..engine.puzzles.puzzle_files import read_puzzles
    from ..files import decode, read_bytes, read_stream

    name = "standard input" if file == "-" else file
    data = read_stream(sys.stdin.buffer, name) if file == "-" else read_bytes(Path(file))
    return read_puzzles(puzzle, decode(data, name), name)


def _in_words(fields: dict[str, Any]) -> str:
    """The status, the solution and, in brackets, the facts. Any steps follow, one to a line."""
    status, solution, _ = (fields.pop(key) for key in ("status", "solution", "nodes"))
    steps = [f"{n:4}. {step['reason']}" for n, step in enumerate(fields.pop("steps", []), 1)]
    facts = [f"{key.replace('_', ' ')}: {_spelt(x)}" for key, x in fields.items() if x is not None]
    words = [status, _spelt(solution), f"({', '.join(facts)})" if facts else ""]
    return "\n".join([" ".join(filter(None, words)), *steps])


def _spelt(solution: Any) -> str:
    """`[[0, 1], [2, 3]]` is `0,1 2,3`."""
    if isinstance(solution, bool):
        return "yes" if solution else "no"
    if not isinstance(solution, list):
        return "" if solution is None else str(solution)
    return " ".join(",".join(map(str, s)) if isinstance(s, list) else str(s) for s in solution)
