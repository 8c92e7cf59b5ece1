"""Solve a zero-sum matrix game by the simplex method, with Bland's rule."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler import Workspace, hot

TINY = 1e-11


@dataclass
class MatrixGame(Workspace):
    table: np.ndarray  # The row player's payoffs, and a spare row and column.
    row_labels: np.ndarray  # Which variable each is: a column's number, or a row's complement.
    column_labels: np.ndarray
    row_mix: np.ndarray
    column_mix: np.ndarray

    @classmethod
    def sized(cls, most_moves: int) -> "MatrixGame":
        labels = (np.zeros(most_moves, np.int64) for _ in range(2))
        mixes = (np.zeros(most_moves) for _ in range(2))
        return cls(np.zeros((most_moves + 1, most_moves + 1)), *labels, *mixes)


@hot
def solve_matrix(game: Any, rows: int, columns: int) -> None:
    """Fill both mixes. The table is used up."""
    table = game.table
    _set_up(game, rows, columns)
    while True:
        column = _entering(game, rows, columns)
        row = _leaving(game, rows, columns, column) if column >= 0 else -1
        if row < 0:
            break
        _pivot(table, rows, columns, row, column)
        labels = game.row_labels[row], game.column_labels[column]
        game.column_labels[column], game.row_labels[row] = labels
    for row in range(rows):
        if game.row_labels[row] >= 0:
            game.column_mix[game.row_labels[row]] = table[row][columns] / table[rows][columns]
    for column in range(columns):
        if game.column_labels[column] < 0:
            game.row_mix[~game.column_labels[column]] = table[rows][column] / table[rows][columns]


@hot
def _set_up(game: Any, rows: int, columns: int) -> None:
    """With payoffs from 1 to 2, the column player's mix is the largest that keeps each row to 1."""
    table, lowest, highest = game.table, np.inf, -np.inf
    for row in range(rows):
        for column in range(columns):
            lowest, highest = min(lowest, table[row][column]), max(highest, table[row][column])
    for row in range(rows):
        for column in range(columns):
            table[row][column] = 1 + (table[row][column] - lowest) / max(highest - lowest, TINY)
        table[row][columns], game.row_labels[row], game.row_mix[row] = 1.0, ~row, 0.0
    for column in range(columns):
        table[rows][column], game.column_labels[column], game.column_mix[column] = -1.0, column, 0.0
    table[rows][columns] = 0.0


@hot
def _entering(game: Any, rows: int, columns: int) -> int:
    found = -1
    for column in range(columns):
        is_first = found < 0 or game.column_labels[column] < game.column_labels[found]
        if game.table[rows][column] < -TINY and is_first:
            found = column
    return found


@hot
def _leaving(game: Any, rows: int, columns: int, column: int) -> int:
    found, least = -1, np.inf
    for row in range(rows):
        if game.table[row][column] > TINY:
            ratio = game.table[row][columns] / game.table[row][column]
            is_tie = abs(ratio - least) <= TINY
            if game.row_labels[row] < game.row_labels[found] if is_tie else ratio < least:
                found, least = row, ratio
    return found


@hot
def _pivot(table: Any, rows: int, columns: int, row: int, column: int) -> None:
    pivot = table[row][column]
    table[row][column] = 1.0
    for place in range(columns + 1):
        table[row][place] /= pivot
    for other in range(rows + 1):
        if other != row:
            factor, table[other][column] = table[other][column], 0.0
            for place in range(columns + 1):
                table[other][place] -= factor * table[row][place]
