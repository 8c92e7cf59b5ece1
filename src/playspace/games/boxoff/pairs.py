"""A challenge as the solvers see it: every pair of one colour, with the pieces in its box.

Pieces are numbered in reading order, and a set of them is Bits of as few words as will hold it.
"""

from dataclasses import dataclass

import numpy as np

from playspace import Bits, Workspace, bit_sets, hot

from .board import EMPTY, MOST_CELLS

AXES = 3
END_OF_ROW, END_OF_LAYER = ord("/"), ord("|")


@dataclass
class Board(Workspace):
    cell: np.ndarray  # By piece, as are the next three.
    colour: np.ndarray
    place: np.ndarray  # Then by axis.
    bit: np.ndarray  # The set of that piece alone.
    before: np.ndarray  # [axis][v]: the pieces whose place on that axis is less than v.
    alike: np.ndarray  # By colour: its pieces.
    ends: np.ndarray  # By pair: its two pieces. Pairs with the fewest pieces between come first.
    box: np.ndarray  # By pair: the other pieces in its box.
    starts: np.ndarray  # For sorting pairs by the size of their box.
    pieces: int = 0
    pairs: int = 0

    @classmethod
    def sized(cls, words: int) -> "Board":
        pieces = 64 * words
        pairs = pieces * (pieces - 1) // 2
        return cls(
            cell=np.zeros(pieces, np.int64),
            colour=np.zeros(pieces, np.int64),
            place=np.zeros((pieces, AXES), np.int64),
            bit=bit_sets(pieces, words),
            before=bit_sets((AXES, MOST_CELLS + 1), words),
            alike=bit_sets(256, words),
            ends=bit_sets(pairs, words),
            box=bit_sets(pairs, words),
            starts=np.zeros(pieces + 1, np.int64),
        )


@hot
def load(board: Board, text: bytes) -> None:
    """Read a challenge in normal form."""
    read_pieces(board, text)
    pair_up(board)


@hot
def read_pieces(board: Board, text: bytes) -> None:
    layer = row = column = cell = piece = 0
    for character in text:
        if character == END_OF_LAYER:
            layer, row, column = layer + 1, 0, 0
        elif character == END_OF_ROW:
            row, column = row + 1, 0
        else:
            if character != EMPTY:
                board.cell[piece], board.colour[piece], place = cell, character, board.place[piece]
                place[0], place[1], place[2] = layer, row, column
                board.bit[piece] = (nothing(board) | 1) << piece
                piece += 1
            cell, column = cell + 1, column + 1
    board.pieces = piece
    for axis in range(AXES):
        before, last = board.before[axis], 0
        for piece in range(board.pieces):
            last = max(last, board.place[piece][axis])
        for v in range(last + 2):
            before[v] = 0
        for piece in range(board.pieces):
            before[board.place[piece][axis] + 1] |= board.bit[piece]
        for v in range(last + 1):
            before[v + 1] |= before[v]


@hot
def pair_up(board: Board) -> None:
    """List the pairs from `colour`, by a counting sort."""
    for piece in range(board.pieces):
        board.alike[board.colour[piece]] = 0
        board.starts[piece + 1] = 0
    for piece in range(board.pieces):
        board.alike[board.colour[piece]] |= board.bit[piece]
    board.starts[0] = 0
    for placing in (False, True):
        for a in range(board.pieces):
            later = board.alike[board.colour[a]] >> a >> 1
            while later:
                b, later = a + 1 + later.lowest(), later & later - 1
                ends = board.bit[a] | board.bit[b]
                box = spanned(board, a, b) ^ ends
                size = box.bit_count()
                if placing:
                    board.ends[board.starts[size]], board.box[board.starts[size]] = ends, box
                board.starts[size + (not placing)] += 1
        if not placing:
            for size in range(board.pieces):
                board.starts[size + 1] += board.starts[size]
            board.pairs = board.starts[board.pieces]


@hot
def spanned(board: Board, a: int, b: int) -> Bits:
    box = ~nothing(board)
    for axis in range(AXES):
        x, y, before = board.place[a][axis], board.place[b][axis], board.before[axis]
        box &= before[max(x, y) + 1] & ~before[min(x, y)]
    return box


@hot
def nothing(board: Board) -> Bits:
    """The empty set, at this board's width."""
    return board.bit[0] & 0


@hot
def everything(board: Board) -> Bits:
    return ~(~nothing(board) << board.pieces)


@hot
def both(ends: Bits) -> tuple[int, int]:
    return ends.lowest(), (ends & ends - 1).lowest()


@hot
def is_legal(board: Board, pair: int, pieces: Bits) -> bool:
    return (board.ends[pair] | board.box[pair]) & pieces == board.ends[pair]


@hot
def count_legal(board: Board, pieces: Bits) -> int:
    count = 0
    for pair in range(board.pairs):
        count += is_legal(board, pair, pieces)
    return count


@hot
def nth_legal(board: Board, pieces: Bits, n: int) -> int:
    pair = -1
    while n >= 0:
        pair += 1
        n -= is_legal(board, pair, pieces)
    return pair
