"""Long ice levels: pathfinding against drawing random levels until one is long enough."""

import random
import sys
import time
from statistics import mean

from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.games import find_game
from playspace.limits import DEFAULT_BUDGET

SIDE, LEVELS, PEER_SECONDS = 12, 100, 5
TARGET_MOVES, TARGET_SECONDS = 25, 1.0
STRICT = {"unique": True, "trap_free": True, "goal": "inside"}


def fewest_moves(puzzle: Puzzle, level: str) -> int | None:
    return next(puzzle.solve([level], [0], None, DEFAULT_BUDGET, seed=0)).facts["moves"]


def ours(puzzle: Puzzle) -> list[float]:
    """The CPU seconds for each level."""
    seconds = []
    for number in range(LEVELS):
        start = time.process_time()
        (level,) = puzzle.generate(1, [number])
        seconds.append(time.process_time() - start)
        if fewest_moves(puzzle, level) != puzzle.design.rules.moves:
            sys.exit(f"{level} has the wrong length")
    return seconds


def rejection(puzzle: Puzzle) -> int:
    """The levels of the right length that scattering rocks finds, with our solver as its judge."""
    rng, found, end = random.Random(1), 0, time.process_time() + PEER_SECONDS
    while time.process_time() < end:
        cells = ["."] * SIDE**2
        pieces = "SG" + "#" * rng.randint(12, 21)
        for cell, piece in zip(rng.sample(range(SIDE**2), len(pieces)), pieces, strict=True):
            cells[cell] = piece
        level = "/".join("".join(cells[i : i + SIDE]) for i in range(0, SIDE**2, SIDE))
        found += fewest_moves(puzzle, level) == puzzle.design.rules.moves
    return found


def main() -> None:
    game = find_game("ice")
    ours(Puzzle(Design(game, {"moves": 1})))  # Start-up: compiling, or loading compiled code.
    print(f"{'Ice 12x12, CPU ms a level':28}{'mean':>8}{'slowest':>9}{'rejection':>11}{'ratio':>8}")
    for moves, demands in ((10, {}), (25, {}), (25, STRICT), (40, {})):
        puzzle = Puzzle(Design(game, {"size": f"{SIDE}x{SIDE}", "moves": moves, **demands}))
        seconds, name = ours(puzzle), f"{moves} moves" + ", strict" * bool(demands)
        line = f"{name:28}{1e3 * mean(seconds):8.2f}{1e3 * max(seconds):9.2f}"
        if not demands:
            found = rejection(puzzle)
            peer, over = PEER_SECONDS / max(found, 1), "" if found else ">"
            line += f"{over + f'{1e3 * peer:.1f}':>11}{over + f'{peer / mean(seconds):.0f}':>8}"
        print(line, flush=True)
        if moves == TARGET_MOVES and max(seconds) >= TARGET_SECONDS:
            sys.exit(f"a level of {moves} moves took over {TARGET_SECONDS} s")


if __name__ == "__main__":
    main()
