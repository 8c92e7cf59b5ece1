"""The graph that `search` grows. Positions that look the same to their mover share a node."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Records, Workspace, hot, nth
from ...limits import MOST_OPTIONS
from ..training.numbering import Numbering, clear, is_full, number_of

NODE = np.dtype(
    [(name, "i4") for name in ("index", "first", "last", "visits")]  # Its edges lie in a row.
    + [("mover", "i1"), ("is_proven", "?"), ("on_path", "?")]
)
EDGE = np.dtype(
    [("move", "i8"), ("total", "f8"), ("amaf_total", "f8"), ("prior", "f4"), ("policy", "f4")]
    + [(name, "i4") for name in ("visits", "amaf_visits", "child")]
)
NO_NODE = -1  # As an edge's child: the move is untried, or may lead to several.
EDGES_A_NODE = 24  # On average, at most.


@dataclass
class Tree(Workspace):
    keys: Numbering
    nodes: Records
    values: np.ndarray  # By node and seat: the mean worth, or the exact one if it is proven.
    edges: Records
    edge_room: int
    edge_count: int = 0

    @classmethod
    def sized(cls, nodes: int, players: int) -> "Tree":
        room = EDGES_A_NODE * nodes + MOST_OPTIONS
        return cls(
            keys=Numbering.sized(nodes),
            nodes=Records.zeros(NODE, nodes + 1),
            values=np.zeros((nodes + 1, players)),
            edges=Records.zeros(EDGE, room),
            edge_room=room,
        )


@hot
def reset(tree: Any) -> None:
    clear(tree.keys)
    tree.edge_count = 0


@hot
def has_room(tree: Any) -> bool:
    return not is_full(tree.keys)


@hot
def node_for(tree: Any, key: int, mover: int) -> int:
    """One that is new has no visits."""
    new = tree.keys.count
    index = number_of(tree.keys, key)
    if index == new:
        node = nth(tree.nodes, index)
        node.first = node.last = node.visits = 0
        node.index, node.mover, node.is_proven, node.on_path = index, mover, False, False
    return index


@hot
def add_edges(tree: Any, node: Any, moves: Any) -> bool:
    """With equal priors, if there is room."""
    if tree.edge_count + len(moves) > tree.edge_room:
        return False
    node.first = tree.edge_count
    for move in moves:
        edge = nth(tree.edges, tree.edge_count)
        edge.move, edge.child, edge.prior = move, NO_NODE, 1 / len(moves)
        edge.visits = edge.amaf_visits = 0
        edge.total = edge.amaf_total = 0.0
        tree.edge_count += 1
    node.last = tree.edge_count
    return True


@hot
def is_proven(tree: Any, edge: Any) -> bool:
    return edge.child != NO_NODE and nth(tree.nodes, edge.child).is_proven


@hot
def best_proven(tree: Any, node: Any, winning: float) -> int:
    """The edge that settles a node: the best of all, or one that is worth `winning`. Or -1."""
    best, highest, are_all = -1, -np.inf, True
    for place in range(node.first, node.last):
        edge = nth(tree.edges, place)
        if not is_proven(tree, edge):
            are_all = False
        elif tree.values[edge.child][node.mover] > highest:
            best, highest = place, tree.values[edge.child][node.mover]
    return best if are_all or highest >= winning else -1
