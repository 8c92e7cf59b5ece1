"""The leaves of a challenge's game tree, and the positions that can be reached from it."""

from typing import NamedTuple

import numpy as np

from ...engine.bits import Bits
from ...engine.chance import Chance
from ...engine.compiler import hot, kernel
from .board import count_pieces
from .pairs import count_legal, everything, is_legal, load, nth_legal
from .search import SOLVED, Search, decide, reset, workspace

MOST_PIECES_COUNTED = 30  # Beyond this, counts are estimated.
PROBES = 50  # Random lines for an estimate of positions.
CHEAP_PROBES = 100  # Leaves cost far less, so they get this many times as many.


class Complexity(NamedTuple):
    leaves: float
    positions: float
    exact: bool


def measure_complexity(challenge: str, rng: Chance) -> Complexity:
    if count_pieces(challenge) <= MOST_PIECES_COUNTED:
        return count_exactly(challenge)
    return estimate(challenge, PROBES, rng)


def count_exactly(challenge: str) -> Complexity:
    """Expand all positions a move at a time, with the number of ways to reach each."""
    s = workspace(challenge)
    pairs = _list_pairs(s, challenge.encode())
    ends, boxes = s.board.ends[:pairs], s.board.box[:pairs]
    level, ways = np.array([2 ** count_pieces(challenge) - 1], np.uint64), np.ones(1)
    leaves, positions = 0.0, 0
    while len(level):
        parent, pair = np.nonzero(level[:, None] & (ends | boxes) == ends)
        leaves += ways[np.bincount(parent, minlength=len(level)) == 0].sum()
        positions += len(level)
        level, child = np.unique(level[parent] ^ ends[pair], return_inverse=True)
        ways = np.bincount(child, ways[parent])
    return Complexity(float(leaves), positions, exact=True)


def estimate(challenge: str, probes: int, rng: Chance) -> Complexity:
    """Estimates from random lines of play.

    The product of a line's branching estimates the leaves (Knuth, 1975). For positions, each
    shares a weight of 1 among its parents, so that it is counted once however it is reached.
    """
    return Complexity(*_probe(workspace(challenge), challenge.encode(), probes, rng), exact=False)


@kernel
def _list_pairs(s: Search, text: bytes) -> int:
    load(s.board, text)
    return s.board.pairs


@kernel
def _probe(s: Search, text: bytes, probes: int, rng: Chance) -> tuple[float, float]:
    board, leaves, positions = s.board, 0.0, 0.0
    load(board, text)
    for probe in range(probes * CHEAP_PROBES):
        pieces, lines, weight = everything(board), 1.0, 1.0 if probe < probes else 0.0
        options, positions = count_legal(board, pieces), positions + weight
        while options:
            pair = nth_legal(board, pieces, rng.below(options))
            pieces ^= board.ends[pair]
            lines *= options
            weight *= options * _share(s, pieces, pair) if weight else 0.0
            options, positions = count_legal(board, pieces), positions + weight
        leaves += lines
    return leaves / (probes * CHEAP_PROBES), positions / probes


@hot
def _share(s: Search, pieces: Bits, last: int) -> float:
    """A position's weight goes equally to the parents that a short search proves reachable.

    Leaving out those that are hard to prove causes no bias, so long as one parent remains.
    """
    board, parents = s.board, 0
    for pair in range(board.pairs):
        before = pieces | board.ends[pair]
        if not pieces & board.ends[pair] and is_legal(board, pair, before):
            reset(s)
            proved = decide(s, everything(board) ^ before, before, board.pieces) == SOLVED
            if pair == last and not proved:
                return 0.0
            parents += proved
    return 1 / parents
