"""Beyond the patterns: eliminating marks that lead to a fault, and backtracking."""

from playspace import hot

from .board import (
    BULB,
    EITHER,
    EMPTY,
    NO_CLUE,
    NOWHERE,
    OPEN,
    Board,
    beside,
    count_lighters,
    is_dark,
    undo,
    walk,
)
from .patterns import ALL_THE_WAY, suppose
from .signs import MOST_CELLS


@hot
def gather_all(b: Board) -> None:
    """Make a region of every open cell."""
    b.extent = b.cursor = 0
    for cell in range(b.stride, b.end):
        b.region[b.extent] = cell
        b.extent += b.mark[cell] == OPEN


@hot
def gather_from(b: Board, first: int) -> None:
    """Make a region of the dark cells that can affect `first`. It can be solved by itself."""
    b.extent = b.cursor = done = 0
    _gather(b, first)
    while done < b.extent:
        dark = b.region[done]
        done += 1
        for axis in range(2):
            cell, step = walk(b, b.runs[dark][axis])
            while b.white[cell]:
                _gather(b, cell)
                cell += step
        for side in range(4):
            wall = beside(b, dark, side)
            if b.clue[wall] != NO_CLUE and b.mark[dark] == OPEN:
                for other in range(4):
                    _gather(b, beside(b, wall, other))


@hot
def _gather(b: Board, cell: int) -> None:
    if b.white[cell] and not b.gathered[cell] and is_dark(b, cell):
        b.gathered[cell], b.region[b.extent] = True, cell
        b.extent += 1


@hot
def next_refuted(b: Board, marks: int, reach: int) -> tuple[int, int]:
    """Go once round the region, to the first cell where one of `marks` fails within `reach`.

    A mark that is in the known answer cannot, so it is not tried.
    """
    marked = b.marked
    for _ in range(b.extent):
        b.cursor = b.cursor + 1 if b.cursor + 1 < b.extent else 0
        cell = b.region[b.cursor]
        if b.mark[cell] != OPEN:
            continue
        for mark in range(BULB, EMPTY + 1):
            if mark & marks and mark != b.answer[cell] and b.nodes < b.budget:
                sound = suppose(b, cell, mark, reach)
                undo(b, marked)
                if not sound:
                    return cell, mark
    return NOWHERE, OPEN


@hot
def eliminate(b: Board, marks: int) -> bool:
    """Give every refuted cell its other mark. False if that leads to a fault too."""
    while True:
        cell, mark = next_refuted(b, marks, ALL_THE_WAY)
        if cell == NOWHERE or b.nodes >= b.budget:
            return True
        if not suppose(b, cell, EITHER - mark, ALL_THE_WAY):
            return False


@hot
def backtrack(b: Board, wanted: int, eliminating: bool) -> tuple[int, bool]:
    """Count the region's solutions up to `wanted`, and say whether the budget let it finish.

    The first solution becomes the answer. The marks are left as they were.
    """
    root, depth, found, sound, finished = b.marked, 0, 0, True, False
    while True:
        sound = sound and (not eliminating or eliminate(b, EITHER))
        cell = tightest(b) if sound else NOWHERE
        if sound and cell == NOWHERE:
            found += 1
            if found == 1:
                keep_answer(b, root)
        finished = found == wanted or (cell == NOWHERE and depth == 0)
        if finished or b.nodes >= b.budget:
            undo(b, root)
            return found, finished
        if cell != NOWHERE:
            b.forks[depth], mark = b.marked, BULB
            depth += 1
        else:
            depth -= 1
            cell, mark = b.trail[b.forks[depth]], EMPTY
            undo(b, b.forks[depth])
        sound = suppose(b, cell, mark, ALL_THE_WAY)


@hot
def tightest(b: Board) -> int:
    """The region's open cell that has the fewest ways to be lit, or NOWHERE if none is open."""
    best, fewest = NOWHERE, 2 * MOST_CELLS
    for i in range(b.extent):
        cell = b.region[i]
        if b.mark[cell] == OPEN and count_lighters(b, cell) < fewest:
            best, fewest = cell, count_lighters(b, cell)
    return best


@hot
def keep_answer(b: Board, since: int) -> None:
    for i in range(since, b.marked):
        b.answer[b.trail[i]] = b.mark[b.trail[i]]
