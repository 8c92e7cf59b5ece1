"""Monte Carlo search: random playouts choose each mark, and a dead end starts the search again."""

from playspace import Chance, hot

from .board import BULB, EMPTY, NOWHERE, OPEN, Board, undo
from .patterns import suppose
from .search import tightest

SOLVED = -1  # In place of a score.


@hot
def sample_region(b: Board, reach: int, playouts: int, rng: Chance) -> bool:
    """Mark the whole region without a fault. False if the budget runs out first."""
    root = b.marked
    while b.nodes < b.budget:
        cell, best, highest = tightest(b), BULB, 0
        if cell == NOWHERE:
            return True
        for mark in range(BULB, EMPTY + 1):
            score = _evaluate(b, cell, mark, reach, playouts, rng)
            if score == SOLVED:
                return True
            if score > highest:
                best, highest = mark, score
        if highest == 0 or b.nodes >= b.budget:
            undo(b, root)
        else:
            suppose(b, cell, best, reach)
    return False


@hot
def _evaluate(b: Board, cell: int, mark: int, reach: int, playouts: int, rng: Chance) -> int:
    """How far playouts get after a mark, in cells decided. One that solves the region stays."""
    before, score = b.marked, 0
    if b.nodes < b.budget and suppose(b, cell, mark, reach):
        start = b.marked
        for _ in range(playouts):
            decided = _play_out(b, reach, rng)
            if decided == SOLVED:
                return SOLVED
            score += decided - before
            undo(b, start)
    undo(b, before)
    return score


@hot
def _play_out(b: Board, reach: int, rng: Chance) -> int:
    """Put bulbs on open cells in random order. Gives the marks made before the first fault."""
    for i in range(b.extent):
        other = i + rng.below(b.extent - i)
        cell, decided = b.region[other], b.marked
        b.region[other], b.region[i] = b.region[i], cell
        if b.mark[cell] == OPEN and (b.nodes >= b.budget or not suppose(b, cell, BULB, reach)):
            return decided
    return SOLVED
