"""The paper's six patterns, applied until none matches.

1. A 0 empties its neighbours.
2. A dark cell's last lighter gets a bulb.
3. A bulb empties the cells that it sees. The board does this itself.
4. A cell at a clue's corner is empty if a bulb there would leave the clue too little room.
5. A clue that is met empties its other neighbours.
6. A clue with just enough room fills it with bulbs.

All but the fourth are the basic rules. A function here returns False if it finds a fault.
"""

from playspace import hot

from .board import (
    ACROSS,
    BULB,
    CLUE_MET,
    CLUE_TIGHT,
    CORNER,
    CROWDED,
    DARK,
    DOWN,
    EMPTY,
    LAST_LIGHTER,
    NO_CLUE,
    NOWHERE,
    OPEN,
    STARVED,
    SUPPOSED,
    Board,
    beside,
    count_lighters,
    decide,
    is_dark,
    put,
    walk,
)
from .signs import MOST_CELLS

# How far to follow a mark, in bulbs that it forces. At a glance, one sees only what it empties.
GLANCE, ALL_THE_WAY = 0, MOST_CELLS


@hot
def match_all(b: Board, reach: int) -> bool:
    """Look at every clue and cell of a fresh board."""
    b.reach = reach
    for cell in range(b.stride, b.end):
        if b.white[cell]:
            if not _match_dark(b, cell):
                return False
        elif b.clue[cell] != NO_CLUE and not _match_clue(b, cell):
            return False
    return _follow(b)


@hot
def suppose(b: Board, cell: int, mark: int, reach: int) -> bool:
    """Mark an open cell, and follow what comes of it. This is one node of effort."""
    b.nodes += 1
    b.reach = reach
    decide(b, cell, mark, SUPPOSED, NOWHERE)
    return _follow(b)


@hot
def _follow(b: Board) -> bool:
    while b.matched < b.marked:
        cell = b.trail[b.matched]
        b.matched += 1
        for axis in range(2):
            run = b.runs[cell][axis]
            if (b.room[run] <= 1) & (b.lit[run] == 0) and not _match_run(b, run):
                return False
        for side in range(4):
            wall = beside(b, cell, side)
            if b.clue[wall] != NO_CLUE and not _match_clue(b, wall):
                return False
    return True


@hot
def _match_run(b: Board, run: int) -> bool:
    cell, step = walk(b, run)
    while b.white[cell]:
        if not _match_dark(b, cell):
            return False
        cell += step
    return True


@hot
def _match_dark(b: Board, dark: int) -> bool:
    lighters = count_lighters(b, dark)
    if lighters > 1 or not is_dark(b, dark):
        return True
    if lighters == 0:
        return _fault(b, DARK, dark)
    if b.reach > 0:
        b.reach -= 1
        across, down = b.runs[dark][ACROSS], b.runs[dark][DOWN]
        cell, step = walk(b, across if b.room[across] else down)
        while b.mark[cell] != OPEN:
            cell += step
        decide(b, cell, BULB, LAST_LIGHTER, dark)
    return True


@hot
def _match_clue(b: Board, wall: int) -> bool:
    lacking, free = b.clue[wall], 0
    for side in range(4):
        lacking -= b.mark[beside(b, wall, side)] == BULB
        free += b.mark[beside(b, wall, side)] == OPEN
    if lacking < 0 or lacking > free:
        return _fault(b, CROWDED if lacking < 0 else STARVED, wall)
    if free > 0 and (lacking == 0 or lacking == free and b.reach > 0):
        b.reach -= lacking > 0
        _surround(b, wall, BULB if lacking else EMPTY, CLUE_TIGHT if lacking else CLUE_MET)
    elif lacking == free - 1 and b.corners:
        _empty_corners(b, wall)
    return True


@hot
def _surround(b: Board, wall: int, mark: int, why: int) -> None:
    for side in range(4):
        if b.mark[beside(b, wall, side)] == OPEN:
            decide(b, beside(b, wall, side), mark, why, wall)


@hot
def _empty_corners(b: Board, wall: int) -> None:
    """The clue can spare one open neighbour, and a bulb at a corner would light two."""
    for side in range(4):
        one, other = beside(b, wall, side), beside(b, wall, side + 1)
        corner = one + other - wall
        if b.mark[one] == OPEN and b.mark[other] == OPEN and b.mark[corner] == OPEN:
            put(b, corner, EMPTY, CORNER, wall)


@hot
def _fault(b: Board, why: int, source: int) -> bool:
    b.why[NOWHERE], b.source[NOWHERE] = why, source
    return False
