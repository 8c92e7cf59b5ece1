"""What the BoxOff study measures, beyond solving challenges."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

import numpy as np
import pandas as pd

from playspace import Chance, Task

from .board import read_size, shares
from .census import take_census
from .complexity import measure_complexity
from .diagrams import Node, expand, must_precede, potential_moves
from .generator import generate
from .rules import BoxOff
from .solver import perfect
from .symmetry import count_arrangements, count_classes
from .tension import LINES, count_losing_moves

MOST_NODES, MOST_LEAVES = 40, 8  # Of a tree that is drawn.
MOST_TRIES = 10_000  # At finding an example.


def census(game: BoxOff, task: Task) -> pd.DataFrame:
    """Every distinct challenge, solved. Each sample is one slice of them."""
    counts = take_census(game.size, game.colours, task.numbers, task.total)
    return pd.DataFrame(counts).assign(number=task.numbers)


def challenge_space(game: BoxOff, task: Task) -> pd.DataFrame:
    """How many challenges there are, in all and up to symmetry, as a single row."""
    size = read_size(game.size)
    counts = shares(size.cells, game.colours)
    found = {"arrangements": count_arrangements(counts), "classes": count_classes(size, counts)}
    rows = [{"number": 0} | {k: float(v) for k, v in found.items()}]
    return pd.DataFrame(rows if 0 in task.numbers else [])


def complexity(game: BoxOff, task: Task) -> pd.DataFrame:
    """Each challenge's game-tree leaves and reachable positions."""
    rows = [
        {"number": number, **measure_complexity(text, rng)._asdict()}
        for number, text, rng in task.challenges()
    ]
    return pd.DataFrame(rows).astype({"positions": float})


def tension(game: BoxOff, task: Task) -> pd.DataFrame:
    """For each solvable challenge, line and turn: the share of moves that lose, or 0 if all do."""
    rows = []
    for number, text, rng in task.challenges():
        turns = count_losing_moves(text, task.budget, rng)
        for (line, turn), (options, losing) in np.ndenumerate([] if turns is None else turns):
            share = losing / options if losing < options else 0.0
            rows.append((number, LINES[line], turn + 1, options, losing, share))
    return pd.DataFrame(rows, columns=["number", "line", "turn", "options", "losing", "tension"])


def game_tree(game: BoxOff, task: Task) -> pd.DataFrame:
    """For each sample, the nodes of a game tree that is small enough to draw and can be lost."""
    rows = []
    for number, rng in task.chances():
        trees = (expand(game, s, MOST_NODES) for s in _candidates(game, task, rng))
        root = next((tree for tree in trees if tree and _is_instructive(tree)), None)
        nodes = list(root.walk()) if root else []
        parents = {id(child): i for i, node in enumerate(nodes) for child in node.children}
        for i, node in enumerate(nodes):
            choices = len(node.children), sum(child.won for child in node.children)
            rows.append((number, i, parents.get(id(node), -1), node.position, node.won, *choices))
    columns = ["number", "node", "parent", "position", "won", "options", "winning"]
    return pd.DataFrame(rows, columns=columns)


def move_digraph(game: BoxOff, task: Task) -> pd.DataFrame:
    """For each sample, the potential moves of a solvable challenge whose order of play matters."""
    rows = []
    for number, rng in task.chances():
        for s in _candidates(game, task, rng):
            text, moves = game.format(s), potential_moves(s)
            solution = [*map(tuple, perfect(game, text, task.budget, rng).solution or [])]
            if any(must_precede(s, *pair) for pair in permutations(solution, 2)):
                for i, move in enumerate(moves):
                    later = [j for j, other in enumerate(moves) if must_precede(s, move, other)]
                    rows.append((number, text, i, *move, move in solution, later))
                break
    columns = ["number", "challenge", "move", "first", "second", "in_solution", "precedes"]
    return pd.DataFrame(rows, columns=columns)


def _candidates(game: BoxOff, task: Task, rng: Chance) -> Iterator[Any]:
    return (task.design.parse(generate(game, rng)) for _ in range(MOST_TRIES))


def _is_instructive(tree: Node) -> bool:
    leaves = [node.won for node in tree.walk() if not node.children]
    return len(leaves) <= MOST_LEAVES and any(leaves) and not all(leaves)
