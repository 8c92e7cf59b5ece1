"""What the solvers know about a puzzle: a mark on each cell, and a trail to take marks back.

The board has a black border, so every cell of the puzzle has four neighbours. A run is a straight
line of white cells from black to black. Its number is twice its first cell, plus its axis.
"""

from dataclasses import dataclass

import numpy as np

from playspace import InputError, Workspace, hot, kernel, per_thread

from . import signs

OPEN, BULB, EMPTY = range(3)  # Marks. Black cells are empty.
EITHER = BULB | EMPTY
ACROSS, DOWN = range(2)
NO_CLUE = -1
NOWHERE = 0  # A cell of the border.
CAPACITY = 3 * (signs.MOST_CELLS + 2)  # The border triples a board of one row.
UNLIMITED = 10**15  # As a budget.

# Why a cell has its mark, and what can be wrong with a board.
GIVEN, SUPPOSED, SEEN, CLUE_MET, CLUE_TIGHT, LAST_LIGHTER, CORNER = range(7)
CROWDED, STARVED, DARK = range(7, 10)


@dataclass
class Board(Workspace):
    white: np.ndarray
    clue: np.ndarray
    mark: np.ndarray
    runs: np.ndarray  # By white cell and axis.
    room: np.ndarray  # By run: its cells that are not empty.
    lit: np.ndarray  # By run: its bulbs.
    why: np.ndarray  # By cell: the rule that marked it. At NOWHERE: the last fault.
    source: np.ndarray  # Like `why`: the bulb, clue or dark cell that the rule started from.
    trail: np.ndarray  # The `marked` cells in order. Patterns have looked at the first `matched`.
    region: np.ndarray  # The `extent` cells that are being searched.
    gathered: np.ndarray  # By cell: it has been part of a region.
    forks: np.ndarray  # By depth of search: the length of the trail.
    answer: np.ndarray  # By cell: its mark in a solution, or OPEN while none is known.
    bulbs: np.ndarray  # The rows and columns of the answer's, for Python to read.
    stride: int = 0  # From a cell to the one below.
    end: int = 0  # The puzzle lies in range(stride, end).
    whites: int = 0
    marked: int = 0
    matched: int = 0
    extent: int = 0
    cursor: int = 0  # Where in the region elimination goes on.
    corners: bool = False  # Whether the corner pattern is in use.
    reach: int = 0  # The bulbs that patterns may still place.
    nodes: int = 0
    budget: int = 0
    work: int = 0  # Cells cleared and marks taken back. Unlike nodes, it tracks the time spent.


@per_thread
def workspace() -> Board:
    def cells(kind: type, each: int = 1) -> np.ndarray:
        return np.zeros(each * CAPACITY, kind)  # What is never reached takes no memory.

    return Board(
        white=cells(bool),
        clue=cells(np.int8),
        mark=cells(np.uint8),
        runs=cells(np.uint32, 2).reshape(-1, 2),
        room=cells(np.int16, 2),
        lit=cells(np.uint16, 2),
        why=cells(np.uint8),
        source=cells(np.int32),
        trail=cells(np.int32),
        region=cells(np.int32),
        gathered=cells(bool),
        forks=cells(np.int32),
        answer=cells(np.uint8),
        bulbs=cells(np.int32, 2).reshape(-1, 2),
    )


def loaded(challenge: str, budget: int, corners: bool = False) -> Board:
    """This thread's board, holding a challenge in normal form."""
    b, stride = workspace(), stride_of(challenge)
    if len(challenge) + 2 * stride >= CAPACITY:
        raise InputError(f"the board has more than {signs.MOST_CELLS:,} cells")
    _load(b, challenge.encode(), stride, budget, corners)
    return b


def stride_of(challenge: str) -> int:
    """A board is laid out like its text, below one row of border. Each `/` is border too."""
    return challenge.index("/") + 1


def answer_bulbs() -> list[list[int]]:
    """The row and column of each bulb in this thread's answer."""
    b = workspace()
    return b.bulbs[: _list_bulbs(b)].tolist()


@kernel
def _list_bulbs(b: Board) -> int:
    count = 0
    for cell in range(b.stride, b.end):
        if b.answer[cell] == BULB:
            b.bulbs[count][0], b.bulbs[count][1] = cell // b.stride - 1, cell % b.stride
            count += 1
    return count


@kernel
def _load(b: Board, text: bytes, stride: int, budget: int, corners: bool) -> None:
    b.stride, b.end, b.nodes, b.budget, b.corners = stride, stride + len(text), 1, budget, corners
    b.work = 0
    for cell in range(b.end + stride):
        b.white[cell], b.clue[cell] = False, NO_CLUE
        b.answer[cell], b.gathered[cell] = OPEN, False
    for i in range(len(text)):
        is_clue = (text[i] >= signs.ZERO) & (text[i] <= signs.FOUR)
        b.clue[stride + i] = text[i] - signs.ZERO if is_clue else NO_CLUE
        b.white[stride + i] = (text[i] > signs.BLACK) & (text[i] <= signs.WHITE)  # Or * or +.
    clear(b)
    for i in range(len(text)):
        if text[i] == signs.BULB or text[i] == signs.RULED_OUT:
            decide(b, stride + i, BULB if text[i] == signs.BULB else EMPTY, GIVEN, NOWHERE)


@hot
def clear(b: Board) -> None:
    """Find the runs, and open every white cell."""
    b.whites = b.marked = b.matched = 0
    b.work += b.end
    for cell in range(b.end + b.stride):
        b.mark[cell] = OPEN if b.white[cell] else EMPTY
    for cell in range(b.stride, b.end):
        if b.white[cell]:
            b.whites += 1
            for axis in range(2):
                before, fresh = cell - step_along(b, axis), 2 * cell + axis
                b.room[fresh] = b.lit[fresh] = 0
                run = b.runs[cell][axis] = b.runs[before][axis] if b.white[before] else fresh
                b.room[run] += 1


@hot
def decide(b: Board, cell: int, mark: int, why: int, source: int) -> None:
    """Mark an open cell. A bulb empties what it sees at once, so no open cell is ever lit."""
    put(b, cell, mark, why, source)
    if mark == BULB:
        for axis in range(2):
            seen, step = walk(b, b.runs[cell][axis])
            while b.white[seen]:
                if b.mark[seen] == OPEN:
                    put(b, seen, EMPTY, SEEN, cell)
                seen += step


@hot
def put(b: Board, cell: int, mark: int, why: int, source: int) -> None:
    b.mark[cell], b.why[cell], b.source[cell] = mark, why, source
    b.trail[b.marked] = cell
    b.marked += 1
    _tally(b, cell, mark, 1)


@hot
def undo(b: Board, marked: int) -> None:
    """Take back all but the first `marked` marks."""
    b.work += b.marked - marked
    while b.marked > marked:
        b.marked -= 1
        cell = b.trail[b.marked]
        _tally(b, cell, b.mark[cell], -1)
        b.mark[cell] = OPEN
    b.matched = marked


@hot
def _tally(b: Board, cell: int, mark: int, change: int) -> None:
    across, down = b.runs[cell][ACROSS], b.runs[cell][DOWN]
    if mark == BULB:
        b.lit[across] += change
        b.lit[down] += change
    else:
        b.room[across] -= change
        b.room[down] -= change


@hot
def is_dark(b: Board, cell: int) -> bool:
    return b.lit[b.runs[cell][ACROSS]] + b.lit[b.runs[cell][DOWN]] == 0


@hot
def count_lighters(b: Board, cell: int) -> int:
    """The cells from which a dark cell could still be lit."""
    return b.room[b.runs[cell][ACROSS]] + b.room[b.runs[cell][DOWN]] - (b.mark[cell] == OPEN)


@hot
def walk(b: Board, run: int) -> tuple[int, int]:
    """The first cell of a run, and the step to the next."""
    return run >> 1, step_along(b, run & 1)


@hot
def step_along(b: Board, axis: int) -> int:
    return b.stride if axis == DOWN else 1


@hot
def beside(b: Board, cell: int, side: int) -> int:
    """One of the four neighbours. Sides go round, so `side + 1` is at a right angle."""
    step = step_along(b, side & 1)
    return cell - step if side & 2 else cell + step
