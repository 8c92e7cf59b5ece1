"""Random play."""

from playspace import Chance, hot

from .pairs import count_legal, everything, nth_legal
from .search import Search


@hot
def play_at_random(s: Search, rng: Chance) -> int:
    """Make random legal moves until none is left. Return how many; `taken` holds them."""
    board, pieces, moves = s.board, everything(s.board), 0
    options = count_legal(board, pieces)
    while options:
        s.taken[moves] = board.ends[nth_legal(board, pieces, rng.below(options))]
        pieces ^= s.taken[moves]
        moves, options = moves + 1, count_legal(board, pieces)
    return moves
