"""Solve every distinct challenge of a small board."""

from typing import NamedTuple

import numpy as np

from playspace import InputError, hot, kernel

from .board import read_size, shares
from .generator import sorted_challenge
from .pairs import everything, nothing, pair_up, read_pieces
from .search import SOLVED, Search, decide, reset, workspace
from .symmetry import count_arrangements, count_renamings, symmetries

MOST_ARRANGEMENTS = 10**10
ENDLESS = 2**60
COUNTS = np.dtype(
    [(name, "i8") for name in ("classes", "solvable_classes", "arrangements", "solvable")]
)


class Walk(NamedTuple):
    """A pass over all arrangements, in dictionary order."""

    cells: np.ndarray
    symmetries: np.ndarray
    group: np.ndarray  # By colour: the first that has as many pieces.
    names: np.ndarray  # By colour: its new name in the image being compared.
    unused: np.ndarray  # By group: the next name to give.
    order: int  # Symmetries times renamings.


def take_census(size: str, colours: int, slices: range, total: int) -> np.ndarray:
    """Classes are dealt in turn into `total` slices. Give the COUNTS of some of them."""
    counts = shares(read_size(size).cells, colours)
    if count_arrangements(counts) > MOST_ARRANGEMENTS:
        raise InputError(f"a census can cover at most {MOST_ARRANGEMENTS:,} arrangements")
    images, text = symmetries(read_size(size)), sorted_challenge(size, colours)[0]
    walk = Walk(
        np.repeat(np.arange(colours), counts),
        images,
        np.array([counts.index(count) for count in counts]),
        np.zeros(colours, np.int64),
        np.zeros(colours, np.int64),
        len(images) * count_renamings(counts),
    )
    found = np.zeros(len(slices), COUNTS)
    _census(workspace(text), text.encode(), walk, found, slices.start, total)
    return found


@kernel
def _census(s: Search, text: bytes, walk: Walk, found: np.ndarray, start: int, total: int) -> None:
    read_pieces(s.board, text)
    turn, more = 0, True
    while more:
        likenesses = _likenesses(walk)
        if likenesses:
            if start <= turn < start + len(found):
                solvable, counts = _is_solvable(s, walk.cells), found[turn - start]
                counts.classes += 1
                counts.solvable_classes += solvable
                counts.arrangements += walk.order // likenesses
                counts.solvable += solvable * (walk.order // likenesses)
            turn = turn + 1 if turn + 1 < total else 0
        more = _advance(walk.cells)


@hot
def _is_solvable(s: Search, cells: np.ndarray) -> bool:
    for cell in range(len(cells)):
        s.board.colour[cell] = cells[cell]
    pair_up(s.board)
    reset(s)
    return decide(s, everything(s.board), nothing(s.board), ENDLESS) == SOLVED


@hot
def _likenesses(walk: Walk) -> int:
    """How many symmetries leave this arrangement alone, or 0 unless it is first in its class."""
    count = 0
    for symmetry in range(len(walk.symmetries)):
        difference = _compare(walk, symmetry)
        if difference < 0:
            return 0
        count += difference == 0
    return count


@hot
def _compare(walk: Walk, symmetry: int) -> int:
    """The sign of an image, renamed to come as early as it can, less the arrangement itself."""
    for colour in range(len(walk.names)):
        walk.names[colour], walk.unused[colour] = -1, colour
    for cell in range(len(walk.cells)):
        colour = walk.cells[walk.symmetries[symmetry, cell]]
        if walk.names[colour] < 0:
            walk.names[colour] = walk.unused[walk.group[colour]]
            walk.unused[walk.group[colour]] += 1
        if walk.names[colour] != walk.cells[cell]:
            return walk.names[colour] - walk.cells[cell]
    return 0


@hot
def _advance(cells: np.ndarray) -> bool:
    """Step to the next arrangement in dictionary order, if there is one."""
    pivot, other = len(cells) - 2, len(cells) - 1
    while pivot >= 0 and cells[pivot] >= cells[pivot + 1]:
        pivot -= 1
    if pivot < 0:
        return False
    while cells[other] <= cells[pivot]:
        other -= 1
    cells[pivot], cells[other] = cells[other], cells[pivot]
    low, high = pivot + 1, len(cells) - 1
    while low < high:
        cells[low], cells[high] = cells[high], cells[low]
        low, high = low + 1, high - 1
    return True
