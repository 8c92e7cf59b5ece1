"""A board's size, and a position as text.

A letter is a colour and `.` an empty cell; `/` or a line's end ends a row, and `|` a layer.
Cells are numbered from 0, in the order that the text lists them.
"""

import re
import string
from math import prod
from typing import NamedTuple

from playspace import InputError
from playspace.grid_text import read_sides, unspaced

MOST_CELLS = 256
EMPTY = ord(".")
COLOURS = string.ascii_lowercase  # Those of generated boards. Any letter or digit can be read.
KEY = "write a letter for a piece, and . for none"
NOT_A_CELL = re.compile(r"[^A-Za-z0-9./|]")


class Size(NamedTuple):
    rows: int
    columns: int
    layers: int = 1

    @property
    def cells(self) -> int:
        return prod(self)


def read_size(text: str) -> Size:
    """`48` or `1x48` is a line, `6x8` is rows by columns, and `4x4x3` has three layers."""
    sides = read_sides(text, 3, "like 6x8, 1x48 or 4x4x3")
    size = Size(1, sides[0]) if len(sides) == 1 else Size(*sides)
    if size.cells > MOST_CELLS:
        raise InputError(f"size {text} has {size.cells} cells, and the limit is {MOST_CELLS}")
    return size


def shares(cells: int, colours: int) -> list[int]:
    """The pieces of each colour, with pairs shared out as evenly as they can be."""
    each, spare = divmod(cells // 2, colours)
    return [2 * (each + (colour < spare)) for colour in range(colours)]


def read_board(text: str) -> tuple[Size, list[int]]:
    """The size, and the character code in each cell."""
    if re.search(r"[^\S\n]", text):
        unspaced(re.sub("[/|]", "\n", text), KEY)  # It refuses spaces that stand for cells.
        text = re.sub(r"[^\S\n]", "", text)
    text = text.strip().replace("\n", "/")
    if stray := NOT_A_CELL.search(text):
        raise InputError(f"{stray[0]!r} is not a cell: {KEY}")
    layers = [layer.strip("/").split("/") for layer in text.strip("|/").split("|")]
    size = Size(len(layers[0]), len(layers[0][0]), len(layers))
    for depth, rows in enumerate(layers, 1):
        if len(rows) != size.rows:
            raise InputError(f"layer {depth} has {len(rows)} rows, but layer 1 has {size.rows}")
        for number, row in enumerate(rows, 1):
            if len(row) != size.columns:
                place = f"row {number} of layer {depth}" if size.layers > 1 else f"row {number}"
                lengths = f"{len(row)} cells, but row 1 has {size.columns}"
                raise InputError(f"the grid is ragged: {place} has {lengths}")
    cells = list("".join(row for rows in layers for row in rows).encode())
    if not 0 < len(cells) <= MOST_CELLS:
        raise InputError(f"the board has {len(cells)} cells, but it must have 1 to {MOST_CELLS}")
    if (pieces := len(cells) - cells.count(EMPTY)) % 2:
        raise InputError(f"an odd number of cells ({pieces}) hold a piece, but pieces go in pairs")
    return size, cells


def write_board(size: Size, cells: bytes) -> str:
    text = cells.decode()
    rows = [text[i : i + size.columns] for i in range(0, len(text), size.columns)]
    layers = ["/".join(rows[i : i + size.rows]) for i in range(0, len(rows), size.rows)]
    return f"{rows[0]}/" if len(rows) == 1 else "|".join(layers)


def count_pieces(challenge: str) -> int:
    return len(challenge) - challenge.count("/") - challenge.count("|") - challenge.count(".")
