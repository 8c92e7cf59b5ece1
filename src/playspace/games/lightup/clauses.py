"""Hand the cells that search has left without an answer to CaDiCaL.

Each such cell is a variable, true for a bulb. So is each of their runs, true if it is lit. That
makes "this cell is lit" a clause of two, and lets the solver learn about whole runs.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from .board import BULB, EMPTY, OPEN, Board, stride_of
from .cadical import Formula, count_models

Clause = tuple[int, ...]
LONGEST_PAIRED = 16  # Cells of a run. In a longer one, a clause for each pair would be too many.


def count_remainder(b: Board, challenge: str, wanted: int, budget: int) -> tuple[int, bool, int]:
    """The solutions up to `wanted`, whether the budget lasted, and the conflicts spent."""
    if budget <= 0:
        return 0, False, 0
    stride = stride_of(challenge)
    end = stride + len(challenge)
    cells = np.flatnonzero(b.white[:end] & (b.answer[:end] == OPEN))
    formula = Formula(list(Encoding(b, cells, stride, end).clauses()), shown=len(cells))
    models = count_models(formula, wanted, budget)  # No solution has all the bulbs of another.
    if models.found:
        b.answer[cells] = EMPTY
        b.answer[cells[np.array(models.first, int) - 1]] = BULB
    return models.found, models.proved, models.conflicts


class Encoding:
    def __init__(self, b: Board, cells: np.ndarray, stride: int, end: int) -> None:
        self.b, self.end, self.steps = b, end, (-stride, -1, 1, stride)
        self.bulb = {cell: variable for variable, cell in enumerate(cells.tolist(), 1)}
        self.variables = len(cells)
        self.members: dict[int, list[int]] = defaultdict(list)
        for variable, runs in enumerate(b.runs[cells].tolist(), 1):
            for run in runs:
                self.members[run].append(variable)

    def clauses(self) -> Iterator[Clause]:
        lit = {}
        for run, members in self.members.items():
            lit[run] = members[0] if len(members) == 1 else self._fresh()
            if len(members) > 1:
                yield (-lit[run], *members)
                yield from ((-member, lit[run]) for member in members)
                yield from self._at_most_one(members)
        for runs in self._dark_cells():
            if lighters := {lit[run] for run in runs if run in lit}:  # Or else another region's.
                yield tuple(lighters)
        yield from self._clues()

    def _dark_cells(self) -> list[list[int]]:
        runs = self.b.runs[: self.end][self.b.white[: self.end]]
        return runs[~self.b.lit[runs].any(axis=1)].tolist()

    def _clues(self) -> Iterator[Clause]:
        walls = np.flatnonzero(self.b.clue[: self.end] > 0)
        around = walls[:, None] + self.steps
        lacking = self.b.clue[walls] - (self.b.mark[around] == BULB).sum(axis=1)
        for sides, bulbs in zip(around.tolist(), lacking.tolist(), strict=True):
            if free := [self.bulb[cell] for cell in sides if cell in self.bulb]:
                yield from combinations([-each for each in free], bulbs + 1)
                yield from combinations(free, len(free) - bulbs + 1)

    def _at_most_one(self, members: list[int]) -> Iterator[Clause]:
        while len(members) > LONGEST_PAIRED:
            group, any_of_them = members[-3:], self._fresh()
            yield from combinations([any_of_them, *(-member for member in group)], 2)
            members = [any_of_them, *members[:-3]]
        yield from combinations([-member for member in members], 2)

    def _fresh(self) -> int:
        self.variables += 1
        return self.variables
