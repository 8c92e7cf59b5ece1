"""The exact solver: patterns, elimination, a short search of each region, and then CaDiCaL."""

from typing import NamedTuple

from playspace import hot, kernel

from .board import EMPTY, OPEN, Board, loaded
from .patterns import ALL_THE_WAY, match_all
from .search import backtrack, eliminate, gather_all, gather_from, keep_answer

SEVERAL = 2
NODES_PER_REGION = 1000  # A region that takes more is better left to clause learning.


class Count(NamedTuple):
    solutions: int  # Found so far, up to SEVERAL. The first is the board's answer.
    proved: bool  # The budget lasted.
    nodes: int


def count_solutions(challenge: str, budget: int) -> Count:
    b = loaded(challenge, budget, corners=True)
    solutions, hard_regions, nodes = _count(b)
    if not solutions or not hard_regions:
        return Count(solutions, True, nodes)
    from .clauses import count_remainder  # Most puzzles never need PySAT.

    wanted = 1 if solutions == SEVERAL else SEVERAL
    found, proved, conflicts = count_remainder(b, challenge, wanted, budget - nodes)
    return Count(found and max(found, solutions), proved, nodes + conflicts)


@kernel
def _count(b: Board) -> tuple[int, int, int]:
    """The solutions of all but the hard regions, how many of those there are, and the nodes."""
    if not _deduce(b):
        return 0, 0, b.nodes
    keep_answer(b, 0)
    solutions, hard_regions, budget = 1, 0, b.budget
    for cell in range(b.stride, b.end):
        if b.mark[cell] == OPEN and not b.gathered[cell]:
            gather_from(b, cell)
            b.budget = min(budget, b.nodes + NODES_PER_REGION)
            found, finished = backtrack(b, 1 if solutions == SEVERAL else SEVERAL, False)
            if not finished:
                hard_regions += 1
                _forget_answer(b)
            elif found == 0:
                return 0, 0, b.nodes
            else:
                solutions = max(solutions, found)
    return solutions, hard_regions, b.nodes


@hot
def _forget_answer(b: Board) -> None:
    """CaDiCaL is given the cells that have no answer, and must see the whole region."""
    for i in range(b.extent):
        b.answer[b.region[i]] = b.mark[b.region[i]]


@hot
def _deduce(b: Board) -> bool:
    if not match_all(b, ALL_THE_WAY):
        return False
    gather_all(b)
    # Supposing a cell empty costs little unless it forces a bulb, and finds most of what there is.
    return eliminate(b, EMPTY)
