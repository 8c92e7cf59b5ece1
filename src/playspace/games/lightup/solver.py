"""The exact solver, and the paper's: MPMCS, its two halves, and the search that it improves on.

A node is one mark that a solver supposes and follows up, or one conflict in CaDiCaL.
"""

from collections.abc import Iterator

from playspace import Attempt, Chance, Step, kernel

from .board import OPEN, Board, answer_bulbs, loaded
from .exact import count_solutions
from .explanation import narrate
from .monte_carlo import sample_region
from .patterns import ALL_THE_WAY, GLANCE, match_all
from .rules import LightUp
from .search import backtrack, gather_all, gather_from, keep_answer

PLAYOUTS = 8  # For each of a cell's two marks.
Outcome = tuple[int, bool, int]  # Solutions found, whether that count is proved, and nodes.


def exact(game: LightUp, challenge: str, budget: int, rng: Chance) -> Attempt:
    """Proves that there is one solution, several, or none."""
    return _attempt(*count_solutions(challenge, budget))


def mpmcs(game: LightUp, challenge: str, budget: int, rng: Chance) -> Attempt:
    """The six patterns, and then Monte Carlo search, with patterns, of each region they leave."""
    return _attempt(*_sample(loaded(challenge, budget, corners=True), ALL_THE_WAY, PLAYOUTS, rng))


def patterns(game: LightUp, challenge: str, budget: int, rng: Chance) -> Attempt:
    """MPMCS with no nodes to spend on search."""
    return mpmcs(game, challenge, 1, rng)


def monte_carlo(game: LightUp, challenge: str, budget: int, rng: Chance) -> Attempt:
    """MPMCS with no patterns: it knows where a bulb may go, and never where one must."""
    return _attempt(*_sample(loaded(challenge, budget), GLANCE, PLAYOUTS, rng))


def elimination(game: LightUp, challenge: str, budget: int, rng: Chance) -> Attempt:
    """Tries both marks on each cell, drops one that fails, and guesses when none does."""
    return _attempt(*_eliminate(loaded(challenge, budget)))


SOLVERS = {each.__name__: each for each in (exact, mpmcs, patterns, monte_carlo, elimination)}


def explain(game: LightUp, challenge: str) -> Iterator[Step]:
    return narrate(challenge)


def _attempt(solutions: int, proved: bool, nodes: int) -> Attempt:
    facts = {"unique": solutions == 1 if proved else None}
    if solutions:
        return Attempt("solved", answer_bulbs(), nodes, facts)
    return Attempt("unsolvable" if proved else "unknown", None, nodes, facts)


@kernel
def _sample(b: Board, reach: int, playouts: int, rng: Chance) -> Outcome:
    if not match_all(b, reach):
        return 0, True, b.nodes
    forced = b.marked == b.whites
    for cell in range(b.stride, b.end):
        if b.mark[cell] == OPEN:
            gather_from(b, cell)
            if not sample_region(b, reach, playouts, rng):
                return 0, False, b.nodes
    keep_answer(b, 0)
    return 1, forced, b.nodes


@kernel
def _eliminate(b: Board) -> Outcome:
    if not match_all(b, ALL_THE_WAY):
        return 0, True, b.nodes
    keep_answer(b, 0)
    gather_all(b)
    found, finished = backtrack(b, 1, True)
    return found, finished and not found, b.nodes
