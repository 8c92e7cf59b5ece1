"""Solve a game with nothing hidden by value iteration, one strongly connected component at a time.

Each mover takes what is best for them. A simultaneous round of two is solved as a matrix game, in
which rivals play for their lead. A slight discount makes a winner hurry, and a loser delay.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from ...engine.compiler.kernels import Workspace, hot, kernel
from .graph import ROUND, TURN, Graph, TooLarge
from .matrix_games import MatrixGame, solve_matrix
from .payoffs import Payoffs

DISCOUNT = 1 - 1e-9
SETTLED, TIE = 1e-12, 1e-11  # Changes and differences in value.
NEARLY_SETTLED, PATIENCE = 1e-7, 1000  # After so many sweeps, this is enough.
MOST_VISITS, CHUNK_VISITS = 5_000_000_000, 50_000_000  # Of outcomes.
MOST_IN_A_ROUND = 500  # Moves of one player.
EVERYONE = -1


@dataclass
class Iteration(Workspace):
    graph: Graph
    order: np.ndarray  # Nodes, by component. Each leads only to those before it.
    ends: np.ndarray  # Of the components, in `order`.
    values: np.ndarray  # By node, with the columns of the payoffs.
    policy: np.ndarray  # By move.
    total: np.ndarray
    matrix: MatrixGame
    unfinished: float
    is_shared: bool
    solver: int  # The one seat that plays its best, while the others keep to the policy.
    component: int = 0
    sweeps: int = 0  # Of that component.
    visits: int = 0
    has_failed: bool = False  # To solve a round.


def components_of(graph: Graph) -> tuple[np.ndarray, np.ndarray]:
    count, outcomes = graph.nodes.size, graph.count("outcome_count")
    starts = graph.first_outcome[graph.first_move[: count + 1]]
    links = csr_array(
        (np.ones(outcomes, bool), graph.targets[:outcomes].copy(), starts), (count,) * 2
    )
    links.sum_duplicates()
    labels = connected_components(links, connection="strong")[1]
    if (np.repeat(labels, np.diff(links.indptr)) < labels[links.indices]).any():
        raise RuntimeError("scipy no longer numbers components in reverse topological order")
    latest_first = count - 1 - np.argsort(labels[::-1], kind="stable")
    return latest_first.astype(np.int32), np.cumsum(np.bincount(labels))


def iterate(
    graph: Graph,
    payoffs: Payoffs,
    components: tuple[np.ndarray, np.ndarray],
    show: Callable[[float], None],
    against: tuple[int, np.ndarray] | None = None,
) -> tuple[np.ndarray, np.ndarray, int]:
    """The policy, what it expects of each node, and the outcomes that were visited.

    `against` is one seat, and a policy, which is changed.
    """
    solver, policy = against or (EVERYONE, np.zeros(graph.count("move_count")))
    count = graph.nodes.size
    in_rounds = np.diff(graph.first_move[: count + 1])[graph.kinds[:count] != TURN]
    if (widest := int(in_rounds.max(initial=1))) > MOST_IN_A_ROUND:
        raise TooLarge(f"the game is too large to solve: a round has {widest:,} moves; try expert")
    iteration = Iteration(
        graph,
        *components,
        values=payoffs.by_node.copy(),
        policy=policy,
        total=np.zeros(graph.players + 2),
        matrix=MatrixGame.sized(widest),
        unfinished=payoffs.unfinished,
        is_shared=payoffs.is_shared,
        solver=solver,
    )
    while not _sweep(iteration):
        if iteration.records["visits"][0] > MOST_VISITS:
            raise TooLarge(f"the values of its {count:,} positions do not settle; try expert")
        show(iteration.records["component"][0] / len(iteration.ends))
    if iteration.records["has_failed"][0]:
        raise TooLarge("a round has moves too nearly equal to solve it exactly; try expert")
    return iteration.policy, iteration.values, int(iteration.records["visits"][0])


@kernel
def _sweep(iteration: Any) -> bool:
    """Go on for a while, and say whether all components have settled."""
    graph, pause = iteration.graph, iteration.visits + CHUNK_VISITS
    is_alone = graph.script.game.players == 1
    while iteration.component < len(iteration.ends):
        if iteration.visits > pause:
            return False
        first = iteration.ends[iteration.component - 1] if iteration.component else 0
        change = 0.0
        for place in range(first, iteration.ends[iteration.component]):
            node = iteration.order[place]
            if graph.kinds[node] == TURN or (graph.kinds[node] == ROUND and is_alone):
                change = max(change, _back_up_turn(iteration, node))
            elif graph.kinds[node] == ROUND:
                change = max(change, _back_up_round(iteration, node))
        iteration.sweeps += 1
        if change < (SETTLED if iteration.sweeps < PATIENCE else NEARLY_SETTLED):
            iteration.component, iteration.sweeps = iteration.component + 1, 0
    return True


@hot
def _expected(iteration: Any, move: int, column: int) -> float:
    graph, total = iteration.graph, 0.0
    for outcome in range(graph.first_outcome[move], graph.first_outcome[move + 1]):
        total += graph.chances[outcome] * iteration.values[graph.targets[outcome]][column]
    iteration.visits += 1 + graph.first_outcome[move + 1] - graph.first_outcome[move]
    return total


@hot
def _add(iteration: Any, move: int, weight: float) -> None:
    if weight > 0:
        for column in range(len(iteration.total)):
            iteration.total[column] += weight * _expected(iteration, move, column)


@hot
def _settle(iteration: Any, node: int) -> float:
    """Make the total the node's value, and give the largest change in a payoff."""
    values, total, change = iteration.values[node], iteration.total, 0.0
    for seat in range(len(total) - 2):
        total[seat] = iteration.unfinished + DISCOUNT * (total[seat] - iteration.unfinished)
        change = max(change, abs(total[seat] - values[seat]))
    for column in range(len(total)):
        values[column], total[column] = total[column], 0.0
    return change


@hot
def _share_among_best(worths: Any, first: int, last: int) -> None:
    """Turn the worths of some moves into a policy."""
    best, ties = -np.inf, 0
    for move in range(first, last):
        best = max(best, worths[move])
    for move in range(first, last):
        ties += worths[move] >= best - TIE
    for move in range(first, last):
        worths[move] = 1 / ties if worths[move] >= best - TIE else 0.0


@hot
def _back_up_turn(iteration: Any, node: int) -> float:
    graph, policy, mover = iteration.graph, iteration.policy, iteration.graph.movers[node]
    first, last = graph.first_move[node], graph.first_move[node + 1]
    if last - first == 1:
        policy[first] = 1.0
    elif iteration.solver == EVERYONE or iteration.solver == mover:
        for move in range(first, last):
            policy[move] = _expected(iteration, move, mover)
        _share_among_best(policy, first, last)
    for move in range(first, last):
        _add(iteration, move, policy[move])
    return _settle(iteration, node)


@hot
def _replies(graph: Any, move: int) -> tuple[int, int]:
    """The second seat's moves in a round, after one of the first's."""
    node = graph.targets[graph.first_outcome[move]]
    return graph.first_move[node], graph.first_move[node + 1]


@hot
def _back_up_round(iteration: Any, node: int) -> float:
    graph, matrix, policy = iteration.graph, iteration.matrix, iteration.policy
    first, rows = graph.first_move[node], graph.first_move[node + 1] - graph.first_move[node]
    reply, end = _replies(graph, first)
    if reply == end:  # The move limit falls within the round.
        return _back_up_turn(iteration, node)
    for row in range(rows):
        matrix.row_mix[row] = policy[first + row]
        for column in range(end - reply):
            move = _replies(graph, first + row)[0] + column
            matrix.column_mix[column] = policy[move]
            matrix.payoffs[row][column] = _expected(iteration, move, max(0, iteration.solver))
            if iteration.solver == EVERYONE and not iteration.is_shared:
                matrix.payoffs[row][column] -= _expected(iteration, move, 1)
    _mix(iteration, rows, end - reply)
    for row in range(rows):
        policy[first + row] = matrix.row_mix[row]
        for column in range(end - reply):
            move = _replies(graph, first + row)[0] + column
            policy[move] = matrix.column_mix[column]
            _add(iteration, move, matrix.row_mix[row] * matrix.column_mix[column])
    return _settle(iteration, node)


@hot
def _mix(iteration: Any, rows: int, columns: int) -> None:
    matrix, table = iteration.matrix, iteration.matrix.payoffs
    if iteration.solver == EVERYONE and not iteration.is_shared:
        iteration.has_failed |= not solve_matrix(matrix, rows, columns)
        return
    if iteration.solver == EVERYONE:  # Partners agree on the first of the best cells.
        best = -np.inf, 0
        for row in range(rows):
            for column in range(columns):
                if table[row][column] > best[0]:
                    best = table[row][column], column
        for column in range(columns):
            matrix.column_mix[column] = column == best[1]
    if iteration.solver == 1:
        for column in range(columns):
            matrix.column_mix[column] = 0.0
            for row in range(rows):
                matrix.column_mix[column] += matrix.row_mix[row] * table[row][column]
        _share_among_best(matrix.column_mix, 0, columns)
        return
    for row in range(rows):
        matrix.row_mix[row] = 0.0
        for column in range(columns):
            matrix.row_mix[row] += matrix.column_mix[column] * table[row][column]
    _share_among_best(matrix.row_mix, 0, rows)
