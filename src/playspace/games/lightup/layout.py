"""Lay out black cells and bulbs, and change them until a full set of clues gives the bulbs away."""

from dataclasses import dataclass

import numpy as np

from playspace import Chance, Workspace, hot, per_thread
from playspace.grid_text import read_size

from .board import BULB, EMPTY, NO_CLUE, NOWHERE, OPEN, SUPPOSED, Board, beside, clear, is_dark, put


@dataclass
class Layout(Workspace):
    twins: np.ndarray  # By cell: the four that symmetry gives its colour. They may repeat.
    copies: np.ndarray  # By cell: how many of those differ.
    cells: np.ndarray  # All of the puzzle's.
    order: np.ndarray  # The same, to be shuffled.
    best: np.ndarray  # By cell: its mark in the best layout so far, or OPEN if it is black there.
    blacks: int  # How many are wanted.


@per_thread
def layout_for(size: str, density: float, symmetry: str) -> Layout:
    rows, columns = read_size(size)
    room = (rows + 2) * (columns + 1)
    cells = np.arange(room).reshape(rows + 2, -1)[1:-1, :-1]
    images = {
        "none": [cells] * 4,
        "mirror": [cells, cells[:, ::-1]] * 2,
        "half_turn": [cells, cells[::-1, ::-1]] * 2,
        "two_mirrors": [cells, cells[::-1], cells[:, ::-1], cells[::-1, ::-1]],
        "quarter_turn": [np.rot90(cells, turns) for turns in range(4)],
    }
    twins = np.zeros((room, 4), np.int64)
    twins[cells] = np.stack(images[symmetry], axis=-1)
    copies = np.array([len(set(each)) for each in twins.tolist()])
    blacks = min(round(density * cells.size), cells.size - 1)
    return Layout(twins, copies, cells.flatten(), cells.flatten(), np.zeros(room, np.uint8), blacks)


@hot
def scatter(b: Board, layout: Layout, rng: Chance) -> None:
    """Start afresh, with as near the wanted number of black cells as symmetry allows."""
    for i in range(len(layout.cells)):
        cell = layout.order[i] = layout.cells[i]
        b.white[cell], b.answer[cell] = True, EMPTY
    shuffle(layout, rng)
    lacking, whites = layout.blacks, len(layout.cells)
    for cell in layout.order:
        copies = layout.copies[cell]
        if b.white[cell] and copies <= 2 * lacking and copies < whites:
            _paint(b, layout, cell, False)
            lacking, whites = lacking - copies, whites - copies


@hot
def shuffle(layout: Layout, rng: Chance) -> None:
    for i in range(1, len(layout.order)):
        j = rng.below(i + 1)
        layout.order[i], layout.order[j] = layout.order[j], layout.order[i]


@hot
def disturb(b: Board, layout: Layout, cell: int, rng: Chance) -> None:
    """Change the layout at a cell that deduction left open: move a black cell there, or not."""
    wall = layout.cells[rng.below(len(layout.cells))]
    if not b.white[wall] and layout.copies[wall] == layout.copies[cell]:
        _paint(b, layout, wall, True)
        _paint(b, layout, cell, False)


@hot
def _paint(b: Board, layout: Layout, cell: int, white: bool) -> None:
    for twin in layout.twins[cell]:
        b.white[twin], b.answer[twin] = white, EMPTY


@hot
def light(b: Board, layout: Layout, first: int) -> None:
    """Make the answer a solution, and put a clue on every black cell.

    A bulb goes on `first`, then wherever one was, and then on whatever is still dark.
    """
    clear(b)
    _offer_bulb(b, first)
    for cell in layout.order:
        if b.answer[cell] == BULB:
            _offer_bulb(b, cell)
    for cell in layout.order:
        _offer_bulb(b, cell)
    for cell in layout.cells:
        b.answer[cell] = BULB if b.mark[cell] == BULB else EMPTY
        bulbs = 0
        for side in range(4):
            bulbs += b.mark[beside(b, cell, side)] == BULB
        b.clue[cell] = NO_CLUE if b.white[cell] else bulbs


@hot
def _offer_bulb(b: Board, cell: int) -> None:
    if b.white[cell] and is_dark(b, cell):
        put(b, cell, BULB, SUPPOSED, NOWHERE)


@hot
def keep(b: Board, layout: Layout) -> None:
    for cell in layout.cells:
        layout.best[cell] = b.answer[cell] if b.white[cell] else OPEN


@hot
def restore(b: Board, layout: Layout) -> None:
    for cell in layout.cells:
        b.white[cell], b.answer[cell] = layout.best[cell] != OPEN, layout.best[cell]
