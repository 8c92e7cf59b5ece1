"""The sequence form of a game for one or two in which something is hidden.

An *information set* is all that a player has seen and done so far, and a *sequence* is one of them
with a move. A *leaf* is the last sequence of each player, with the payoffs of all the games that
end so, weighted by their chance.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Workspace, hot, kernel
from ...limits import MOST_OPTIONS
from ..training.numbering import Numbering, is_full, number_of
from ..training.state_keys import mix
from .graph import OVER, ROOT, Graph, TooLarge
from .payoffs import Payoffs

EMPTY = 0  # The sequence of a player who has yet to choose.
MOST_SETS, MOST_SEQUENCES, MOST_LEAVES = 1_000_000, 3_000_000, 4_000_000
MOST_HISTORIES, MOST_WAITING = 50_000_000, 1_000_000
NODE, DEPTH, HISTORY, SEQUENCE = 0, 1, 2, 4  # Columns of `waiting`. The last two are by seat.


@dataclass
class SequenceForm(Workspace):
    sets: Numbering
    owners: np.ndarray  # By information set.
    parents: np.ndarray  # The owner's sequence before it.
    first_sequence: np.ndarray
    labels: np.ndarray  # By sequence: a hash of its information set and its move,
    graph_moves: np.ndarray  # and that move in one of the set's positions.
    leaves: Numbering
    leaf_sequences: np.ndarray  # By leaf and seat.
    leaf_payoffs: np.ndarray
    histories: int = 0

    @property
    def sequences(self) -> int:
        return int(self.first_sequence[self.sets.size])


@dataclass
class Unrolling(Workspace):
    graph: Graph
    payoffs: np.ndarray
    unfinished: np.ndarray  # The payoffs at the move limit.
    move_limit: int
    waiting: np.ndarray  # Histories that are still to be followed, as a stack,
    chances: np.ndarray  # and their chances.
    count: int = 1


def sequence_form(graph: Graph, payoffs: Payoffs, move_limit: int) -> SequenceForm:
    form = SequenceForm(
        Numbering.sized(MOST_SETS),
        owners=np.zeros(MOST_SETS + 1, np.int8),
        parents=np.zeros(MOST_SETS + 1, np.int32),
        first_sequence=np.zeros(MOST_SETS + 2, np.int32),
        labels=np.zeros(MOST_SEQUENCES + MOST_OPTIONS, np.int64),
        graph_moves=np.zeros(MOST_SEQUENCES + MOST_OPTIONS, np.int32),
        leaves=Numbering.sized(MOST_LEAVES),
        leaf_sequences=np.zeros((MOST_LEAVES + 1, 2), np.int32),
        leaf_payoffs=np.zeros((MOST_LEAVES + 1, graph.players + 2)),
    )
    form.first_sequence[0] = EMPTY + 1
    waiting, chances = np.zeros((MOST_WAITING, 6), np.int64), np.zeros(MOST_WAITING)
    waiting[0, DEPTH], chances[0] = -1, 1.0
    unrolling = Unrolling(
        graph, payoffs.by_node, payoffs.by_node[ROOT], move_limit, waiting, chances
    )
    if not _unroll(form, unrolling):
        size = f"{form.records['histories'][0]:,} histories of play"
        size += f", in which players must tell apart {form.sets.size:,} situations"
        raise TooLarge(f"the game is too large to solve: it has more than {size}; try expert")
    return form


@kernel
def _unroll(form: Any, unrolling: Any) -> bool:
    """Follow every history depth first, unless there are too many."""
    graph = unrolling.graph
    while unrolling.count:
        is_large = form.histories == MOST_HISTORIES or is_full(form.leaves) or is_full(form.sets)
        if is_large or form.first_sequence[form.sets.count] > MOST_SEQUENCES:
            return False
        form.histories, unrolling.count = form.histories + 1, unrolling.count - 1
        entry, chance = unrolling.waiting[unrolling.count], unrolling.chances[unrolling.count]
        if graph.kinds[entry[NODE]] >= OVER:
            _add_leaf(form, entry, chance, unrolling.payoffs[entry[NODE]])
        elif entry[DEPTH] == unrolling.move_limit:
            _add_leaf(form, entry, chance, unrolling.unfinished)
        elif not _branch(form, unrolling, entry, chance):
            return False
    return True


@hot
def _add_leaf(form: Any, entry: Any, chance: float, payoffs: Any) -> None:
    leaf = number_of(form.leaves, mix(mix(0, entry[SEQUENCE]), entry[SEQUENCE + 1]))
    for seat in range(2):
        form.leaf_sequences[leaf][seat] = entry[SEQUENCE + seat]
    for column in range(len(payoffs)):
        form.leaf_payoffs[leaf][column] += chance * payoffs[column]


@hot
def _branch(form: Any, unrolling: Any, entry: Any, chance: float) -> bool:
    """Put a history's children in its place on the stack, if there is room."""
    graph, node, depth = unrolling.graph, entry[NODE], entry[DEPTH]
    first, last = graph.first_move[node], graph.first_move[node + 1]
    if unrolling.count + graph.first_outcome[last] - graph.first_outcome[first] > MOST_WAITING:
        return False
    for seat in range(len(graph.sights[node]) if node != ROOT else 0):
        entry[HISTORY + seat] = mix(entry[HISTORY + seat], graph.sights[node][seat])
    mover = graph.movers[node]
    own, others = entry[HISTORY + mover], entry[HISTORY + 1 - mover]
    sequence, others_sequence = entry[SEQUENCE + mover], entry[SEQUENCE + 1 - mover]
    is_choice = last - first > 1
    if is_choice:
        sequence = _first_sequence(form, graph, node, own, sequence)
    for move in range(first, last):
        history = mix(own, graph.moves[move]) if is_choice else own
        for outcome in range(graph.first_outcome[move], graph.first_outcome[move + 1]):
            child = unrolling.waiting[unrolling.count]
            child[NODE], child[DEPTH] = graph.targets[outcome], depth + 1
            child[HISTORY + mover], child[HISTORY + 1 - mover] = history, others
            child[SEQUENCE + mover] = _find(form, sequence, move - first, history, is_choice)
            child[SEQUENCE + 1 - mover] = others_sequence
            unrolling.chances[unrolling.count] = chance * graph.chances[outcome]
            unrolling.count += 1
    return True


@hot
def _first_sequence(form: Any, graph: Any, node: int, history: int, parent: int) -> int:
    new = form.sets.count
    found = number_of(form.sets, mix(history, graph.movers[node]))
    if found == new:
        form.owners[new], form.parents[new] = graph.movers[node], parent
        sequence = form.first_sequence[new]
        for move in range(graph.first_move[node], graph.first_move[node + 1]):
            form.labels[sequence] = mix(history, graph.moves[move])
            form.graph_moves[sequence] = move
            sequence += 1
        form.first_sequence[new + 1] = sequence
    return form.first_sequence[found]


@hot
def _find(form: Any, first: int, place: int, label: int, is_choice: bool) -> int:
    """A set's positions have the same moves, but need not list them in the same order."""
    if not is_choice:
        return first
    if form.labels[first + place] == label:
        return first + place
    for sequence in range(first, min(first + MOST_OPTIONS, len(form.labels))):
        if form.labels[sequence] == label:
            return sequence
    raise ValueError("the legal moves depend on what is hidden")
