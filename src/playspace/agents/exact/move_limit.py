"""Does the move limit matter to a policy that was worked out without it?"""

from typing import Any

import numpy as np

from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import hot, kernel
from .graph import OVER, ROOT, Graph

WALKS = 5000


def meets_limit(graph: Graph, policy: np.ndarray, move_limit: int) -> bool:
    """Does any of a few thousand games by this policy?"""
    return _walk(graph, policy, move_limit, SharedChance())


@kernel
def _walk(graph: Any, policy: Any, move_limit: int, rng: Any) -> bool:
    for _ in range(WALKS):
        node, moves = ROOT, -1
        while graph.kinds[node] < OVER:
            if moves == move_limit:
                return True
            move = _draw(policy, graph.first_move[node], graph.first_move[node + 1], rng)
            outcomes = graph.first_outcome[move], graph.first_outcome[move + 1]
            node = graph.targets[_draw(graph.chances, outcomes[0], outcomes[1], rng)]
            moves = moves + 1
    return False


@hot
def _draw(chances: Any, first: int, last: int, rng: Any) -> int:
    left = rng.random()
    for place in range(first, last - 1):
        left -= chances[place]
        if left < 0:
            return place
    return last - 1
