"""How many of the legal moves lose, at each turn along a line of play."""

import numpy as np

from playspace import Bits, Chance, InputError, hot, kernel

from .board import count_pieces
from .pairs import both, everything, is_legal, load, nothing
from .search import SOLVED, UNKNOWN, UNSOLVABLE, Search, decide, reset, workspace

# The paper does not say which line it follows.
LINES = ("random winning", "first winning", "random")
RANDOM_WINNING, FIRST_WINNING, RANDOM = range(len(LINES))
TURN = np.dtype([("options", "i8"), ("losing", "i8")])


def count_losing_moves(challenge: str, budget: int, rng: Chance) -> np.ndarray | None:
    """TURN records by line and turn, or None if the challenge has no solution."""
    s = workspace(challenge)
    turns = np.zeros((len(LINES), count_pieces(challenge) // 2), TURN)
    status = _follow_lines(s, challenge.encode(), turns, np.zeros(len(s.banned), bool), budget, rng)
    if status == UNKNOWN:
        raise InputError(f"tension needs every move decided, and {budget:,} nodes are too few")
    return turns if status == SOLVED else None


@kernel
def _follow_lines(
    s: Search, text: bytes, turns: np.ndarray, wins: np.ndarray, budget: int, rng: Chance
) -> int:
    board = s.board
    load(board, text)
    reset(s)
    for line in range(len(turns)):
        pieces, alive = everything(board), True
        for pair in range(board.pairs):
            s.banned[pair] = False
        for turn in turns[line]:
            if alive and not _judge_moves(s, pieces, wins, budget):
                return UNKNOWN
            for pair in range(board.pairs):
                turn.options += is_legal(board, pair, pieces)
                turn.losing += is_legal(board, pair, pieces) and not (alive and wins[pair])
            if turn.options == turn.losing and pieces == everything(board):
                return UNSOLVABLE
            if turn.options > 0:
                pair = _pick(s, pieces, line, turn, rng)
                pieces, alive = pieces ^ board.ends[pair], alive and wins[pair]
    return SOLVED


@hot
def _judge_moves(s: Search, pieces: Bits, wins: np.ndarray, budget: int) -> bool:
    """Mark each legal pair in `wins` or `banned`. Return whether the budget allowed it.

    A move that loses still loses later, and any legal move of a solution may be made first.
    """
    board = s.board
    for pair in range(board.pairs):
        wins[pair] = False
    for pair in range(board.pairs):
        if is_legal(board, pair, pieces) and not wins[pair] and not s.banned[pair]:
            status = decide(s, pieces ^ board.ends[pair], nothing(board), budget)
            if status == UNKNOWN:
                return False
            wins[pair], s.banned[pair] = status == SOLVED, status != SOLVED
            for later in range(pair + 1, board.pairs if status == SOLVED else 0):
                if is_legal(board, later, pieces):
                    for move in range(pieces.bit_count() // 2 - 1):
                        wins[later] |= s.taken[move] == board.ends[later]
    return True


@hot
def _pick(s: Search, pieces: Bits, line: int, turn: np.record, rng: Chance) -> int:
    board, best = s.board, -1
    skip = rng.below(turn.options - (line != RANDOM) * turn.losing)
    for pair in range(board.pairs):
        if is_legal(board, pair, pieces) and (line == RANDOM or not s.banned[pair]):
            if line == FIRST_WINNING:
                best = pair if best < 0 or both(board.ends[pair]) < both(board.ends[best]) else best
            elif skip == 0:
                return pair
            skip -= 1
    return best
