"""Which move to make, once a search has ended."""

from typing import Any

import numpy as np

from ...engine.compiler.kernels import hot, nth
from ..learning.policy import MIXED_SHARE
from .tree import best_proven, is_proven


@hot
def best_edge(searcher: Any, root: Any, rng: Any) -> int:
    """The move that is proven best, or else the most visited that is not proven worse."""
    tree = searcher.tree
    if root.is_proven:
        return best_proven(tree, root, searcher.winning)
    best, highest = root.first, (-1, -np.inf)
    for place in range(root.first, root.last):
        edge = nth(tree.edges, place)
        standing = edge.visits, edge.total if edge.visits else float(edge.prior)
        if not is_proven(tree, edge) and standing > highest:
            best, highest = place, standing
    worth = highest[1] / highest[0] if highest[0] else searcher.even
    for place in range(root.first, root.last):
        edge = nth(tree.edges, place)
        if is_proven(tree, edge) and tree.values[edge.child][root.mover] > worth:
            best, worth = place, tree.values[edge.child][root.mover]
    return _mixed(searcher, root, best, rng) if searcher.mixes else best


@hot
def _mixed(searcher: Any, root: Any, best: int, rng: Any) -> int:
    """If the policy mixes the best move with others, draw from those that are not clearly worse."""
    edges, highest = searcher.tree.edges, 0.0
    for place in range(root.first, root.last):
        highest = max(highest, nth(edges, place).policy)
    leader, chosen, total = nth(edges, best), best, 0.0
    if leader.policy < MIXED_SHARE * highest or not leader.visits:
        return best
    for place in range(root.first, root.last):
        edge = nth(edges, place)
        if edge.policy >= MIXED_SHARE * highest and edge.visits:
            doubt = 2 * searcher.spread * np.sqrt(1 / edge.visits + 1 / leader.visits)
            if edge.total / edge.visits >= leader.total / leader.visits - doubt:
                total += edge.policy
                if rng.random() * total < edge.policy:
                    chosen = place
    return chosen
