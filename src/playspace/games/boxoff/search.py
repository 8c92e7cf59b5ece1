"""The perfect solver.

1. A legal pair stays legal while both its pieces remain. So the search branches on one legal pair:
   take it now, or forbid it in the whole subtree. No set of moves is tried in two orders.
2. It prunes with a relaxation in which a piece may serve as a partner many times, and by parity.
3. It branches on the pair with the most blame per partner left. A failed pair blames its pieces.
4. It restarts with growing budgets, and keeps the blame and a table of dead positions.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from playspace import Bits, InputError, Workspace, bit_sets, hot, per_thread

from .board import MOST_CELLS, count_pieces
from .pairs import Board, both, nothing

SOLVED, UNSOLVABLE, UNKNOWN = range(3)
FIRST_BUDGET = 100
TABLE_BITS = 16
GOLDEN = 0x9E3779B97F4A7C15 - 2**64


@dataclass
class Search(Workspace):
    board: Board
    banned: np.ndarray  # By pair of the board: known to be in no solution.
    ends: np.ndarray  # A stack of the pairs still allowed at each depth, with `box` as in Board.
    box: np.ndarray
    first: np.ndarray  # By depth: where its pairs start on the stack, and end.
    last: np.ndarray
    left: np.ndarray  # By depth: the pieces left.
    taken: np.ndarray  # By depth: the two ends of the move made.
    line: np.ndarray  # By move: its two cells, for Python to read.
    spares: np.ndarray  # By piece: those that may still stand once it has gone.
    linked: np.ndarray  # By piece: itself and its partners.
    partners: np.ndarray  # By piece: how many it has.
    blame: np.ndarray  # By piece: one more than the failures blamed on it.
    dead: np.ndarray  # A hash table of lost positions, of which `slots` are in use.
    slots: int = 1
    nodes: int = 0


def workspace(challenge: str) -> Search:
    """This thread's working space for boards as large as `challenge`."""
    if len(challenge) - challenge.count("/") - challenge.count("|") > MOST_CELLS:
        raise InputError(f"the board has more than {MOST_CELLS} cells")
    return _workspace(max(1, -(-count_pieces(challenge) // 64)))


@per_thread
def _workspace(words: int) -> Search:
    board, pieces = Board.sized(words), 64 * words
    depths = pieces // 2 + 1
    # Enough for a board of one colour. What is never reached takes no memory.
    stack = sum(n * (n - 1) // 2 + 1 for n in range(0, pieces + 1, 2))
    return Search(
        board=board,
        banned=np.zeros(len(board.ends), bool),
        ends=bit_sets(stack, words),
        box=bit_sets(stack, words),
        first=np.zeros(depths, np.int64),
        last=np.zeros(depths, np.int64),
        left=bit_sets(depths, words),
        taken=bit_sets(depths, words),
        line=np.zeros((depths, 2), np.int64),
        spares=bit_sets(pieces, words),
        linked=bit_sets(pieces, words),
        partners=np.zeros(pieces, np.int64),
        blame=np.zeros(pieces, np.int64),
        dead=bit_sets(1 << TABLE_BITS, words),
    )


@hot
def reset(s: Search) -> None:
    """Forget all that was learnt, which holds only for one board and one set of walls."""
    s.slots, s.nodes = 1 << min(TABLE_BITS, 2 + s.board.pieces // 4), 0
    for slot in range(s.slots):
        s.dead[slot] = 0
    for piece in range(s.board.pieces):
        s.blame[piece] = 1
    for pair in range(s.board.pairs):
        s.banned[pair] = False


@hot
def decide(s: Search, pieces: Bits, walls: Bits, budget: int) -> int:
    """Can `pieces` all be removed, while `walls` stay? If so, `taken` holds the moves."""
    board, size = s.board, 0
    for pair in range(board.pairs):
        s.ends[size], s.box[size] = board.ends[pair], board.box[pair] & pieces
        blocked = board.ends[pair] & ~pieces | board.box[pair] & walls
        size += not blocked and not s.banned[pair]
    s.left[0], s.first[0], s.last[0] = pieces, 0, size
    status, limit, allowance = UNKNOWN, s.nodes + budget, FIRST_BUDGET
    while status == UNKNOWN and s.nodes < limit:
        status = descend(s, min(allowance, limit - s.nodes))
        allowance += allowance // 2
    return status


@hot
def descend(s: Search, budget: int) -> int:
    depth = 0
    for _ in range(budget):
        s.nodes += 1
        pieces = s.left[depth]
        if not pieces:
            return SOLVED
        folded = int(pieces ^ pieces >> 64 ^ pieces >> 128 ^ pieces >> 192)
        slot = (folded * GOLDEN >> 64 - TABLE_BITS) & s.slots - 1
        if s.dead[slot] != pieces:
            if prune(s, depth) == pieces and groups_are_even(s, depth):
                take(s, depth, choose(s, depth))
                depth += 1
                continue
            s.dead[slot] = pieces  # Sound, since no solution from here uses a forbidden pair.
        if depth == 0:
            return UNSOLVABLE
        depth -= 1
        forbid(s, depth)
    return UNKNOWN


@hot
def prune(s: Search, depth: int) -> Bits:
    """Keep the pairs whose box can empty while both ends stand. Return the pieces that have one."""
    relax(s, s.first[depth], s.last[depth])
    last, covered = s.first[depth], nothing(s.board)
    for i in range(s.first[depth], s.last[depth]):
        ends, box = s.ends[i], s.box[i]
        if spared_by(s, box) & ends == ends:
            s.ends[last], s.box[last] = ends, box
            last += 1
            covered |= ends
    s.last[depth] = last
    return covered


@hot
def relax(s: Search, first: int, last: int) -> None:
    """Grow each piece's `spares`, as if a piece could be the partner of many."""
    for piece in range(s.board.pieces):
        s.spares[piece] = 0
    gone = changed = recent = nothing(s.board)
    opening = True
    while opening or recent:
        for i in range(first, last):
            ends, box = s.ends[i], s.box[i]
            if box & ~gone or not (opening or box & (recent | changed)):
                continue
            spared = spared_by(s, box)
            if spared & ends == ends:
                gone |= ends
                for piece in both(ends):
                    if spared & ~ends & ~s.spares[piece]:
                        s.spares[piece] |= spared & ~ends
                        changed |= s.board.bit[piece]
        recent, changed, opening = changed, nothing(s.board), False


@hot
def spared_by(s: Search, box: Any) -> Bits:
    """The pieces that may still stand once everything in the box has gone."""
    spared = ~nothing(s.board)
    while box:
        spared &= s.spares[box.lowest()]
        box &= box - 1
    return spared


@hot
def groups_are_even(s: Search, depth: int) -> bool:
    """Pieces that allowed pairs link into a group can leave only two at a time."""
    for piece in range(s.board.pieces):
        s.linked[piece] = 0
    for i in range(s.first[depth], s.last[depth]):
        for piece in both(s.ends[i]):
            s.linked[piece] |= s.ends[i]
    rest = s.left[depth]
    while rest:
        group, seen = rest & -rest, nothing(s.board)
        while group != seen:
            piece = (group ^ seen).lowest()
            group, seen = group | s.linked[piece], seen | s.board.bit[piece]
        if group.bit_count() % 2:
            return False
        rest ^= group
    return True


@hot
def choose(s: Search, depth: int) -> Bits:
    """The ends of the legal pair with the most blame per partner left."""
    for piece in range(s.board.pieces):
        s.partners[piece] = 0
    for i in range(s.first[depth], s.last[depth]):
        for piece in both(s.ends[i]):
            s.partners[piece] += 1
    best, best_score = nothing(s.board), 0.0
    for i in range(s.first[depth], s.last[depth]):
        if not s.box[i]:
            a, b = both(s.ends[i])
            score = s.blame[a] / s.partners[a] + s.blame[b] / s.partners[b]
            if score > best_score:
                best, best_score = s.ends[i], score
    return best


@hot
def take(s: Search, depth: int, move: Bits) -> None:
    """Set up the next depth with a move made."""
    last = s.first[depth + 1] = s.last[depth]
    for i in range(s.first[depth], s.last[depth]):
        ends = s.ends[i]
        s.ends[last], s.box[last] = ends, s.box[i] & ~move
        last += not ends & move
    s.taken[depth], s.last[depth + 1], s.left[depth + 1] = move, last, s.left[depth] ^ move


@hot
def forbid(s: Search, depth: int) -> None:
    """Drop the move that has just been shown to lose, and blame its two pieces."""
    last, move = s.first[depth], s.taken[depth]
    for i in range(s.first[depth], s.last[depth]):
        ends = s.ends[i]
        s.ends[last], s.box[last] = ends, s.box[i]
        last += ends != move
    s.last[depth] = last
    for piece in both(move):
        s.blame[piece] += 1


@hot
def publish(s: Search, moves: int) -> None:
    """Write the first moves of `taken` into `line`."""
    for move in range(moves):
        a, b = both(s.taken[move])
        s.line[move][0], s.line[move][1] = s.board.cell[a], s.board.cell[b]
