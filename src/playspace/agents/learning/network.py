"""The network: one sparse hidden layer, under a value for each seat and a logit for each move.

All its weights are rows of one table. A position's features sum their rows into the hidden layer,
and every output is the product of that layer with a row, or with a few.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Workspace, hot
from ...engine.compiler.storage.packing import MOVE_BITS
from ...engine.compiler.values.vectors import add_scaled, dot, filled, load, where_positive
from ...limits import MOST_PLAYERS
from ..training.state_keys import mix

# The first rows after the features' are these.
REWARD, MARGIN, GREED, MOVES = 0, MOST_PLAYERS, 2 * MOST_PLAYERS, 2 * MOST_PLAYERS + 1
MOVE_ROWS = 1 << 14
OTHER_ROWS = MOVES + MOVE_ROWS
MOST_PARTS, MOST_PIECES = 7, 12  # Of a move.
IN_WORDS = -1  # As the parts of a move that is more than whole numbers.
LEAK = 0.05  # The slope of a hidden unit below 0.
# Of one unit of margin, in reward. Among rivals it is a hint that fades as they learn.
FIRST_MARGIN_WORTH, LAST_MARGIN_WORTH, SHARED_MARGIN_WORTH = 0.05, 0.005, 0.03
SLOT_WORK, TERM_WORK, EVALUATION_WORK, OPTION_WORK = 2.5, 4.0, 50, 30  # Units of work.


@dataclass
class Network(Workspace):
    weights: np.ndarray
    outputs: int  # The first row after the features'.
    parts: int  # Of a move.
    is_scored: bool
    is_shared: bool
    tries_moves: bool  # It sees what each move scores.
    margin_unit: float  # The spread of final margins in random play.
    spread: float  # Of advantages.
    margin_worth: float = FIRST_MARGIN_WORTH


def evaluation_work(slots: int, terms: float) -> float:
    return EVALUATION_WORK + SLOT_WORK * slots + TERM_WORK * terms


@hot
def summed(net: Any, rows: Any, weights: Any, first: int, last: int) -> Any:
    """The hidden layer before its activation."""
    total = filled(0.0)
    for term in range(first, last):
        total = add_scaled(total, weights[term], load(net.weights, rows[term]))
    return total


@hot
def _slopes(inputs: Any) -> Any:
    return where_positive(inputs, filled(1.0), filled(LEAK))


@hot
def activated(inputs: Any) -> Any:
    """The square of a leaky rectifier, which lets one unit weigh features by each other."""
    rectified = inputs * _slopes(inputs)
    return rectified * rectified


@hot
def backpropagated(inputs: Any, error: Any) -> Any:
    """From the gradient at the hidden layer, that before its activation."""
    slopes = _slopes(inputs)
    return error * slopes * slopes * (inputs + inputs)


@hot
def output(net: Any, row: int, hidden: Any) -> float:
    return dot(load(net.weights, net.outputs + row), hidden)


@hot
def sigmoid(logit: float) -> float:
    return 1 / (1 + math.exp(-logit))


@hot
def move_rows(net: Any, move: int, rows: Any, n: int) -> int:
    """A move is the sum of its pieces: its first part, that with each other part, and the whole.

    Write their rows from place `n`, and give the place after them.
    """
    first = net.outputs + MOVES
    if net.parts < 2:
        rows[n] = first + (mix(0, move) & MOVE_ROWS - 1)
        return n + 1
    width = MOVE_BITS // net.parts
    kind = mix(0, move & (1 << width) - 1)
    rows[n] = first + (kind & MOVE_ROWS - 1)
    n += 1
    for place in range(1, min(net.parts, MOST_PARTS)):
        part = move >> width * place & (1 << width) - 1
        if part or place == 1:
            rows[n] = first + (mix(kind + place, part) & MOVE_ROWS - 1)
            n += 1
    if move >> 2 * width:
        rows[n] = first + (mix(1, move) & MOVE_ROWS - 1)
        n += 1
    return n
