"""Among three or more rivals, a player with nothing to gain may still choose who wins."""

import numpy as np
from scipy.sparse import csr_array

from .graph import ROOT, Graph

INDIFFERENT = 1e-5  # In reward. It is more than the discount can make.
LEFT_OVER = 1e-6  # The share of games that need not be followed further.


def sways(graph: Graph, policy: np.ndarray, values: np.ndarray, most_moves: int) -> list[float]:
    """By seat: how far its reward can be moved, in a game of best play, by choices that are free.

    `values` is by node and seat.
    """
    count, outcomes = graph.nodes.size, graph.count("outcome_count")
    first_move = graph.first_move[: count + 1]
    leads_to = csr_array(
        (
            graph.chances[:outcomes],
            graph.targets[:outcomes],
            graph.first_outcome[: len(policy) + 1],
        ),
        (len(policy), count),
    )
    nodes = np.arange(count).repeat(np.diff(first_move))
    worths = leads_to @ values
    movers = graph.movers[nodes].clip(0, graph.players - 1)
    is_free = worths[np.arange(len(nodes)), movers] > values[nodes, movers] - INDIFFERENT
    gaps = np.zeros((count, graph.players))
    np.maximum.at(gaps, nodes[is_free], abs(worths[is_free] - values[nodes[is_free]]))
    gaps[gaps < 2 * INDIFFERENT] = 0

    total, reached = np.zeros(graph.players), np.zeros(count)
    reached[ROOT] = 1
    for _ in range(most_moves + 1 if gaps.any() else 0):
        total += reached @ gaps
        reached = (reached[nodes] * policy) @ leads_to
        if reached.sum() < LEFT_OVER:
            break
    return total.clip(max=1).round(6).tolist()
