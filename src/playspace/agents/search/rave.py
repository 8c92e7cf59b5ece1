"""Rapid action value estimation: a move is credited wherever its player made it later in a line."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Workspace, hot, nth

SLOT_BITS = 13
EQUIVALENCE = 300  # The visits at which a move's own mean counts for at least half.


@dataclass
class Rave(Workspace):
    is_on: bool
    made_in: np.ndarray  # By a hash of a player and a move: the last simulation that had it.
    simulation: int = 0

    @classmethod
    def of(cls, is_on: bool) -> "Rave":
        return cls(is_on, np.zeros(1 << SLOT_BITS, np.int64))


@hot
def _slot(player: int, move: int) -> int:
    return (8 * move + player) * 0x2545F4914F6CDD1D >> 64 - SLOT_BITS & (1 << SLOT_BITS) - 1


@hot
def start_rollout(rave: Any) -> None:
    rave.simulation += 1


@hot
def note_move(rave: Any, player: int, move: int) -> None:
    rave.made_in[_slot(player, move)] = rave.simulation


@hot
def credit(rave: Any, tree: Any, node: Any, worth: float) -> None:
    for place in range(node.first, node.last):
        edge = nth(tree.edges, place)
        was_made = rave.made_in[_slot(node.mover, edge.move)] == rave.simulation
        edge.amaf_visits += was_made
        edge.amaf_total += worth if was_made else 0.0


@hot
def blended(edge: Any, worth: float) -> float:
    if not edge.amaf_visits:
        return worth
    visits = edge.amaf_visits + edge.visits * (1 + edge.amaf_visits / EQUIVALENCE)
    return worth + (edge.amaf_total - edge.amaf_visits * worth) / visits
