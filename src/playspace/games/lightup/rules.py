"""Light every white cell with bulbs that do not light each other, and meet every clue."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from playspace import BaseState, Chance, game, pile
from playspace.grid_text import join_rows, read_size

from .formats import read_grid
from .signs import BLACK, BULB, FOUR, MOST_CELLS, RULED_OUT, WHITE, ZERO

Cell = tuple[int, int]
Symmetry = Literal["none", "mirror", "half_turn", "two_mirrors", "quarter_turn"]

LIT = ord("~")
SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
LONGEST_SIDE = 100  # Of a puzzle that is generated.


@game
class LightUp:
    size: str = "7x7"
    density: float = 0.2  # The share of cells that are black.
    symmetry: Symmetry = "half_turn"
    difficulty: Literal["easy", "tricky", "hard"] = "easy"
    players: int = 1

    class State(BaseState):
        board = pile(MOST_CELLS, np.int16)
        rows = 0
        columns = 0

    def validate(self) -> str | None:
        rows, columns = read_size(self.size)
        if max(rows, columns) > LONGEST_SIDE:
            return f"size {self.size} is too large: a side can be at most {LONGEST_SIDE}"
        if not 0 <= self.density < 1:
            return f"density is the share of black cells, from 0 to below 1, not {self.density:g}"
        if self.symmetry == "quarter_turn" and rows != columns:
            return f"symmetry quarter_turn needs a square board, not {self.size}"
        return None if self.players == 1 else "Light Up is for one player"

    def start(self, s: State, rng: Chance) -> None:
        end_if_stuck(s)

    def legal(self, s: State) -> Iterator[Cell]:
        for row in range(s.rows):
            for column in range(s.columns):
                if takes_bulb(s, row, column):
                    yield row, column

    def play(self, s: State, cell: Cell, rng: Chance) -> None:
        row, column = cell
        s.board[row * s.columns + column] = BULB
        shine(s, row, column)
        end_if_stuck(s)

    def score(self, s: State, player: int) -> int:
        """The cells lit."""
        return s.board.count(LIT) + s.board.count(BULB)

    def name(self, cell: Cell) -> tuple[str, int, int]:
        return "bulb", *cell

    def parse(self, s: State, text: str) -> None:
        s.columns, cells = read_grid(text, self.size)
        s.rows, s.board = len(cells) // s.columns, list(cells.encode())
        if "*" in cells:
            for bulb in (i for i, cell in enumerate(cells) if cell == "*"):
                if not shine(s, *divmod(bulb, s.columns)):
                    raise ValueError(f"a bulb in row {bulb // s.columns + 1} lights another")

    def format(self, s: State) -> str:
        return join_rows(bytearray(s.board).decode().replace(chr(LIT), chr(WHITE)), s.columns)


def takes_bulb(s: LightUp.State, row: int, column: int) -> bool:
    """Is a cell white and dark, and beside no clue that already has its bulbs?"""
    return at(s, row, column) == WHITE and not (
        is_met(s, row - 1, column)
        or is_met(s, row + 1, column)
        or is_met(s, row, column - 1)
        or is_met(s, row, column + 1)
    )


def is_met(s: LightUp.State, row: int, column: int) -> bool:
    return is_clue(at(s, row, column)) and bulbs_lacking(s, row, column) <= 0


def shine(s: LightUp.State, row: int, column: int) -> bool:
    """Light a bulb's row and column as far as a black cell. False if it lights another bulb."""
    for down, across in SIDES:
        r, c = row + down, column + across
        while at(s, r, c) != BLACK and not is_clue(at(s, r, c)):
            if at(s, r, c) == BULB:
                return False
            s.board[r * s.columns + c] = LIT
            r, c = r + down, c + across
    return True


def end_if_stuck(s: LightUp.State) -> None:
    """With no room for a bulb, the game is won if all is lit and every clue is met."""
    for place, cell in enumerate(s.board):
        if cell == WHITE and takes_bulb(s, *divmod(place, s.columns)):
            return
    for place, cell in enumerate(s.board):
        is_unmet = is_clue(cell) and bulbs_lacking(s, *divmod(place, s.columns)) != 0
        if cell in (WHITE, RULED_OUT) or is_unmet:
            s.lose()
            return
    s.win(0)


def bulbs_lacking(s: LightUp.State, row: int, column: int) -> int:
    lacking = at(s, row, column) - ZERO
    for down, across in SIDES:
        lacking -= at(s, row + down, column + across) == BULB
    return lacking


def is_clue(cell: int) -> bool:
    return ZERO <= cell <= FOUR


def at(s: LightUp.State, row: int, column: int) -> int:
    """Beyond the edge all is black."""
    inside = 0 <= row < s.rows and 0 <= column < s.columns
    return s.board[row * s.columns + column] if inside else BLACK
