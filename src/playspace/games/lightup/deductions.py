"""Solve as a person does: by the basic rules, and when they stall by the nearest refutation."""

from collections.abc import Sequence
from typing import NamedTuple

from playspace import kernel

from .board import EITHER, LAST_LIGHTER, NOWHERE, OPEN, UNLIMITED, Board, loaded, undo
from .patterns import ALL_THE_WAY, GLANCE, match_all, suppose
from .search import gather_all, next_refuted


class Marked(NamedTuple):
    cell: int
    mark: int
    why: int
    source: int


class Fault(NamedTuple):
    why: int
    source: int


class Refutation(NamedTuple):
    reach: int
    chain: list[Marked]  # What was supposed, and then all that came of it.
    fault: Fault


class Needed(NamedTuple):
    """The deductions that a puzzle takes, from the easiest kind to the hardest."""

    last_lighters: int
    glances: int
    trials: int
    undecided: int  # Cells that only search can decide.


class Reasoner:
    """It holds this thread's board, until something else is loaded."""

    def __init__(self, challenge: str) -> None:
        self.board = loaded(challenge, UNLIMITED)
        self.sound, self.marked, self.whites = _go_on(self.board, 0, NOWHERE, OPEN)

    @property
    def going(self) -> bool:
        return self.sound and self.marked < self.whites

    @property
    def fault(self) -> Fault:
        return Fault(int(self.board.why[NOWHERE]), int(self.board.source[NOWHERE]))

    def marks(self, start: int, stop: int) -> list[Marked]:
        b = self.board
        cells = b.trail[start:stop]
        columns = (cells, b.mark[cells], b.why[cells], b.source[cells])
        return [*map(Marked, *(column.tolist() for column in columns))]

    def refute(self, reaches: Sequence[int]) -> Refutation | None:
        """Find a mark that fails within the first reach that has one, and make the other mark."""
        for reach in reaches:
            cell, mark, stop = _try_marks(self.board, reach)
            if cell != NOWHERE:
                refutation = Refutation(reach, self.marks(self.marked, stop), self.fault)
                self.make(cell, EITHER - mark)
                return refutation
        return None

    def make(self, cell: int, mark: int) -> None:
        self.sound, self.marked, self.whites = _go_on(self.board, self.marked, cell, mark)


def count_deductions(challenge: str) -> Needed:
    reasoner, reaches = Reasoner(challenge), []
    while reasoner.going and (refutation := reasoner.refute((GLANCE, ALL_THE_WAY))):
        reaches.append(refutation.reach)
    whys = reasoner.board.why[reasoner.board.trail[: reasoner.marked]].tolist()
    undecided = reasoner.whites - reasoner.marked if reasoner.sound else 0
    counts = whys.count(LAST_LIGHTER), reaches.count(GLANCE), reaches.count(ALL_THE_WAY)
    return Needed(*counts, undecided)


@kernel
def _go_on(b: Board, marked: int, cell: int, mark: int) -> tuple[bool, int, int]:
    """Apply the basic rules to a fresh board, or to a mark that follows the first `marked`."""
    if cell == NOWHERE:
        gather_all(b)
        sound = match_all(b, ALL_THE_WAY)
    else:
        undo(b, marked)
        sound = suppose(b, cell, mark, ALL_THE_WAY)
    return sound, b.marked, b.whites


@kernel
def _try_marks(b: Board, reach: int) -> tuple[int, int, int]:
    """Leave the next mark that fails on the trail, with all that came of it."""
    cell, mark = next_refuted(b, EITHER, reach)
    if cell != NOWHERE:
        suppose(b, cell, mark, reach)
    return cell, mark, b.marked
