"""Adam, for the rows that a batch touched, with the features centred on the batch's mean.

Without centring, the many features that are nearly always there all push a hidden unit the same
way, and soon switch it off for good. So a feature's row learns only from how it differs from its
mean, and the viewers' rows make up for what that moves on average.

The rows are split into *shares*, one to a thread. Every sum is taken in an order that does not
depend on the shares, so the weights do not depend on the number of threads.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Workspace, hot, nth
from ...engine.compiler.values.vectors import add_scaled, filled, load, roots, store, vectors
from .network import Network

RUN = 16  # Rows in a run go to one share, which keeps threads off each other's cache lines.
MOMENTUM, MEMORY, EPSILON = 0.5, 0.99, 0.02
ROW_WORK = 70


@dataclass
class Adam(Workspace):
    net: Network
    players: int
    sums: np.ndarray  # By row: the gradient of this batch,
    means: np.ndarray  # its running mean and mean square,
    squares: np.ndarray
    masses: np.ndarray  # the sum of its terms' weights,
    steps: np.ndarray  # and the batches that have touched it.
    drifts: np.ndarray  # By run: how far its rows' steps have moved the mean hidden layer.
    has_drift: np.ndarray
    share_of: np.ndarray  # By row.
    touched: np.ndarray  # By share: its rows that this batch has touched.
    is_touched: np.ndarray
    touched_count: np.ndarray
    mine: np.ndarray  # By share: its terms of one group.
    weight_decay: float
    rate: float = 0.0

    @classmethod
    def of(cls, net: Network, players: int, shares: int, terms: int, weight_decay: float) -> "Adam":
        rows = len(net.weights)
        runs = net.outputs // RUN + 1
        return cls(
            net,
            players,
            sums=vectors(rows),
            means=vectors(rows),
            squares=vectors(rows),
            masses=np.zeros(rows, np.float32),
            steps=np.zeros(rows, np.int32),
            drifts=vectors(runs),
            has_drift=np.zeros(runs, bool),
            share_of=(np.arange(rows) // RUN % shares).astype(np.uint8),
            touched=np.zeros((shares, rows + 1), np.int32),
            is_touched=np.zeros((shares, rows), np.uint8),
            touched_count=np.zeros((shares, RUN), np.int64),
            mine=np.zeros((shares, terms + 1), np.int32),
            weight_decay=weight_decay,
        )


@hot
def accumulate(adam: Any, share: int, gradient: Any) -> None:
    tape, mine = gradient.lane.brain.tape, adam.mine[share]
    touched, is_touched = adam.touched[share], adam.is_touched[share]
    count = adam.touched_count[share][0]
    for index in range(gradient.group_count):
        group, owned = nth(gradient.groups, index), 0
        for term in range(group.first, group.last):
            mine[owned] = term
            owned += adam.share_of[tape.rows[term]] == share
        vector = load(gradient.vectors, group.vector)
        for place in range(owned):
            row, weight = tape.rows[mine[place]], tape.weights[mine[place]]
            store(adam.sums, row, add_scaled(load(adam.sums, row), weight, vector))
            adam.masses[row] += weight
            touched[count] = row
            count += 1 - is_touched[row]
            is_touched[row] = 1
    adam.touched_count[share][0] = count


@hot
def update(adam: Any, share: int, error_sum: Any, evaluations: int) -> None:
    weights = adam.net.weights
    for place in range(adam.touched_count[share][0]):
        row = adam.touched[share][place]
        is_feature = adam.players <= row < adam.net.outputs
        centre = adam.masses[row] / evaluations if is_feature else 0.0
        step = _step(adam, row, add_scaled(load(adam.sums, row), -centre, error_sum))
        step = add_scaled(step, -adam.weight_decay, load(weights, row))
        store(weights, row, add_scaled(load(weights, row), adam.rate, step))
        if is_feature:
            run = row // RUN
            store(adam.drifts, run, add_scaled(load(adam.drifts, run), adam.rate * centre, step))
            adam.has_drift[run] = True
        store(adam.sums, row, filled(0.0))
        adam.is_touched[share][row], adam.masses[row] = 0, 0.0


@hot
def _step(adam: Any, row: int, gradient: Any) -> Any:
    adam.steps[row] += 1
    mean, square = load(adam.means, row), load(adam.squares, row)
    mean = add_scaled(mean, 1 - MOMENTUM, gradient - mean)
    forgetting = max(1 - MEMORY, 1 / adam.steps[row])
    square = add_scaled(square, forgetting, gradient * gradient - square)
    store(adam.means, row, mean)
    store(adam.squares, row, square)
    return mean / (roots(square) + filled(EPSILON))


@hot
def end_batch(adam: Any) -> int:
    """Take the drift out of the viewers' rows. Give the number of rows that were updated."""
    drift, total = filled(0.0), 0
    for run in range(len(adam.has_drift)):
        if adam.has_drift[run]:
            drift, adam.has_drift[run] = drift + load(adam.drifts, run), False
            store(adam.drifts, run, filled(0.0))
    for viewer in range(adam.players):
        store(adam.net.weights, viewer, load(adam.net.weights, viewer) - drift)
    for share in range(len(adam.touched_count)):
        total += adam.touched_count[share][0]
        adam.touched_count[share][0] = 0
    return total
