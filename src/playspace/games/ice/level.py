"""A level's size, and a level as text. `/` or a line's end ends a row."""

import re

from playspace import InputError, grid_text

MOST_CELLS = 4096  # Of a level that is generated or played. One of any size can be solved.
ICE, ROCK, FLOOR, GOAL, UNSEEN = b".#_G?"
START = ord("S")
SKATER = {ICE: START, FLOOR: ord("@"), GOAL: ord("!")}  # By what is underfoot.
UNDERFOOT = {skater: ground for ground, skater in SKATER.items()}
LETTERS, WORDS = "UDLR", ("up", "down", "left", "right")  # By direction.
NOT_A_CELL = re.compile(r"[^.#_SG@!\n]")
KEY = "write . for ice, # for a rock, _ for floor, S for the start and G for the goal"


def read_size(text: str) -> tuple[int, int]:
    """Rows by columns, as in `8x12`. One number gives a square."""
    rows, columns = grid_text.read_size(text)
    if not 2 <= rows * columns <= MOST_CELLS:
        raise InputError(
            f"size must give 2 to {MOST_CELLS:,} cells, and {text} has {rows * columns:,}"
        )
    return rows, columns


def read_level(text: str) -> tuple[int, list[int], int]:
    """The number of columns, the ground in each cell, and the skater's cell."""
    rows = grid_text.read_lines(text, NOT_A_CELL, KEY)
    cells = "".join(rows).encode()
    for what, marks in (("start (S)", b"S@!"), ("goal (G)", b"G!")):
        if (count := sum(map(cells.count, marks))) != 1:
            raise InputError(f"a level needs one {what}, and this has {count or 'none'}")
    skater, ground = max(map(cells.find, UNDERFOOT)), list(cells)
    ground[skater] = UNDERFOOT[ground[skater]]
    return len(rows[0]), ground, skater


def write_level(columns: int, ground: list[int], skater: int) -> str:
    cells = bytearray(ground)
    cells[skater] = SKATER[cells[skater]]
    return grid_text.join_rows(cells.decode(), columns)
