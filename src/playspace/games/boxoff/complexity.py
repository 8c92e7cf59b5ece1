"""The leaves of a challenge's game tree, and the positions that can be reached from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

import numpy as np

from playspace import Bits, Chance, Workspace, hot, kernel

from .board import count_pieces
from .pairs import count_legal, everything, is_legal, load, nth_legal
from .search import SOLVED, Search, decide, reset, workspace

MOST_PIECES_COUNTED = 30  # Beyond this, counts are estimated.
WALKERS = 500  # For an estimate of positions.
CHEAP_WALKERS = 10  # Leaves cost far less, so they get this many times as many.


class Complexity(NamedTuple):
    leaves: float
    positions: float
    exact: bool


def measure_complexity(challenge: str, rng: Chance) -> Complexity:
    if count_pieces(challenge) <= MOST_PIECES_COUNTED:
        return count_exactly(challenge)
    return estimate(challenge, WALKERS, rng)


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
        ways = np.bincount(child, ways[parent]).astype(float)
    return Complexity(float(leaves), positions, exact=True)


def estimate(challenge: str, walkers: int, rng: Chance) -> Complexity:
    """Unbiased estimates from walkers that play at random (Knuth's method, with resampling).

    A walker stands for as many nodes as it had moves to choose from. To count positions, each
    shares a weight of 1 among its parents, so that it counts once however it is reached.
    """
    leaves = fsum(stuck for _, stuck in _levels(challenge, walkers * CHEAP_WALKERS, False, rng))
    positions = fsum(size for size, _ in _levels(challenge, walkers, True, rng))
    return Complexity(leaves, positions, exact=False)


@dataclass
class Crowd(Workspace):
    removed: np.ndarray  # By walker: the pieces that it has taken.
    weight: np.ndarray
    pairs: np.ndarray  # Working space.


def _levels(
    challenge: str, walkers: int, merge: bool, rng: Chance
) -> Iterator[tuple[float, float]]:
    """At each depth: how many nodes there are, or if `merge` positions, and how many are stuck."""
    s, size = workspace(challenge), 1.0
    pairs = np.zeros(_list_pairs(s, challenge.encode()), np.int64)
    crowd = Crowd(np.zeros(walkers, s.left.dtype), np.zeros(walkers), pairs)
    while True:
        yield size, size * _advance(s, crowd, merge, rng) / walkers
        total = crowd.weight.cumsum()
        size *= float(total[-1]) / walkers
        if not size:
            return
        marks = (np.arange(walkers) + rng.below(2**20) / 2**20) * total[-1] / walkers
        crowd.removed[:] = crowd.removed[np.searchsorted(total, marks, side="right")]


@kernel
def _list_pairs(s: Search, text: bytes) -> int:
    load(s.board, text)
    return s.board.pairs


@kernel
def _advance(s: Search, crowd: Crowd, merge: bool, rng: Chance) -> int:
    """Move each walker, and weigh it. Return how many had no move."""
    board, stuck = s.board, 0
    for walker in range(len(crowd.weight)):
        pieces = everything(board) ^ crowd.removed[walker]
        options = count_legal(board, pieces)
        crowd.weight[walker], stuck = float(options), stuck + (options == 0)
        if options:
            pair = nth_legal(board, pieces, rng.below(options))
            crowd.removed[walker] |= board.ends[pair]
            if merge:
                crowd.weight[walker] *= _share(s, crowd.pairs, pieces ^ board.ends[pair], pair, rng)
    return stuck


@hot
def _share(s: Search, others: np.ndarray, pieces: Bits, last: int, rng: Chance) -> float:
    """An unbiased estimate of 1 / parents, which tries few of the pairs that may have gone last.

    If k of m pairs lead to a parent, then trying those besides `last` in random order
    takes m / k tries on average to find one, or to run out.
    """
    board, count = s.board, 0
    for pair in range(board.pairs):
        ends = board.ends[pair]
        if pair != last and not pieces & ends and is_legal(board, pair, pieces | ends):
            others[count] = pair
            count += 1
    if not _is_reachable(s, pieces | board.ends[last]):
        return 0.0
    for tried in range(count):
        pick = tried + rng.below(count - tried)
        pair, others[pick] = others[pick], others[tried]
        if _is_reachable(s, pieces | board.ends[pair]):
            return (tried + 1) / (count + 1)
    return 1.0


@hot
def _is_reachable(s: Search, pieces: Bits) -> bool:
    """By a short search. To miss some parents causes no bias, so long as a position keeps one."""
    reset(s)
    return decide(s, everything(s.board) ^ pieces, pieces, s.board.pieces) == SOLVED
