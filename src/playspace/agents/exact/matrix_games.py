"""Solve a zero-sum matrix game by the simplex method.

Payoffs that nearly tie make tiny pivots, which magnify rounding. So each answer is checked against
the payoffs, and if it is off the game is solved again with its ties broken by a little noise.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Workspace, hot

TINY, SMALLEST_PIVOT = 1e-12, 1e-9
NOISES = (0.0, 1e-10, 1e-9, 1e-8, 1e-7, 1e-7, 1e-6, 1e-6)  # As shares of the range of payoffs.
PIVOTS_FOR_A_MOVE = 50  # More than so many means that the method is going round in a cycle.


@dataclass
class MatrixGame(Workspace):
    payoffs: np.ndarray  # The row player's.
    table: np.ndarray
    row_labels: np.ndarray  # Which variable each is: a column's number, or a row's complement.
    column_labels: np.ndarray
    row_mix: np.ndarray
    column_mix: np.ndarray
    rng: SharedChance

    @classmethod
    def sized(cls, most_moves: int) -> "MatrixGame":
        return cls(
            payoffs=np.zeros((most_moves, most_moves)),
            table=np.zeros((most_moves + 1, most_moves + 1)),
            row_labels=np.zeros(most_moves, np.int64),
            column_labels=np.zeros(most_moves, np.int64),
            row_mix=np.zeros(most_moves),
            column_mix=np.zeros(most_moves),
            rng=SharedChance(),
        )


@hot
def solve_matrix(game: Any, rows: int, columns: int) -> bool:
    """Fill both mixes, and say whether they are an equilibrium. The payoffs are rescaled."""
    _rescale(game.payoffs, rows, columns)
    game.rng.splitmix = 0
    for noise in NOISES:
        _set_up(game, rows, columns, noise)
        _simplex(game, rows, columns)
        if _read_mixes(game, rows, columns) and _gap(game, rows, columns) <= 10 * (TINY + noise):
            return True
    return False


@hot
def _rescale(payoffs: Any, rows: int, columns: int) -> None:
    """With payoffs from 1 to 2, the column player's mix is the largest that keeps each row to 1."""
    lowest, highest = np.inf, -np.inf
    for row in range(rows):
        for column in range(columns):
            lowest, highest = min(lowest, payoffs[row][column]), max(highest, payoffs[row][column])
    for row in range(rows):
        for column in range(columns):
            payoffs[row][column] = 1 + (payoffs[row][column] - lowest) / max(highest - lowest, TINY)


@hot
def _set_up(game: Any, rows: int, columns: int, noise: float) -> None:
    table = game.table
    for row in range(rows):
        for column in range(columns):
            table[row][column] = game.payoffs[row][column]
        table[row][columns], game.row_labels[row] = 1 + noise * game.rng.random(), ~row
    for column in range(columns):
        table[rows][column], game.column_labels[column] = -1 - noise * game.rng.random(), column
    table[rows][columns] = 0.0


@hot
def _simplex(game: Any, rows: int, columns: int) -> None:
    for _ in range(PIVOTS_FOR_A_MOVE * (rows + columns)):
        column = _entering(game.table, rows, columns)
        row = _leaving(game.table, rows, columns, column) if column >= 0 else -1
        if row < 0:
            return
        _pivot(game.table, rows, columns, row, column)
        labels = game.row_labels[row], game.column_labels[column]
        game.column_labels[column], game.row_labels[row] = labels


@hot
def _entering(table: Any, rows: int, columns: int) -> int:
    found, steepest = -1, -TINY
    for column in range(columns):
        if table[rows][column] < steepest:
            found, steepest = column, table[rows][column]
    return found


@hot
def _leaving(table: Any, rows: int, columns: int, column: int) -> int:
    """Harris's rule: of the rows that nearly tie for the least ratio, the largest pivot."""
    least = np.inf
    for row in range(rows):
        if table[row][column] > SMALLEST_PIVOT:
            least = min(least, (table[row][columns] + TINY) / table[row][column])
    found, largest = -1, SMALLEST_PIVOT
    for row in range(rows):
        pivot = table[row][column]
        if pivot > largest and table[row][columns] / pivot <= least:
            found, largest = row, pivot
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


@hot
def _read_mixes(game: Any, rows: int, columns: int) -> bool:
    for row in range(rows):
        game.row_mix[row] = 0.0
    for column in range(columns):
        game.column_mix[column] = 0.0
        if game.column_labels[column] < 0:
            game.row_mix[~game.column_labels[column]] = max(0.0, game.table[rows][column])
    for row in range(rows):
        if game.row_labels[row] >= 0:
            game.column_mix[game.row_labels[row]] = max(0.0, game.table[row][columns])
    return _normalise(game.row_mix, rows) and _normalise(game.column_mix, columns)


@hot
def _normalise(mix: Any, count: int) -> bool:
    total = 0.0
    for move in range(count):
        total += mix[move]
    if not total > 0:
        return False
    for move in range(count):
        mix[move] /= total
    return True


@hot
def _gap(game: Any, rows: int, columns: int) -> float:
    """What the two players together could gain by best responses."""
    highest, lowest = -np.inf, np.inf
    for row in range(rows):
        payoff = 0.0
        for column in range(columns):
            payoff += game.payoffs[row][column] * game.column_mix[column]
        highest = max(highest, payoff)
    for column in range(columns):
        payoff = 0.0
        for row in range(rows):
            payoff += game.payoffs[row][column] * game.row_mix[row]
        lowest = min(lowest, payoff)
    return highest - lowest
