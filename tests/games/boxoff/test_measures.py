from graphlib import CycleError, TopologicalSorter
from itertools import combinations

import numpy as np
import pytest
from plain_boxoff import Board

from playspace.engine.compiler.chance import SharedChance
from playspace.engine.design import Design
from playspace.engine.play.measure import Task
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.errors import InputError
from playspace.games import find_game
from playspace.games.boxoff.complexity import count_exactly, estimate

GAME = find_game("boxoff")


def measure(name, numbers, budget=10**6, **values):
    design = Design(GAME, values)
    task = Task(design, name, 0, numbers, numbers.stop, budget)
    return GAME.functions("measures")[name](design.rules, task)


def challenges(count, **values):
    return Puzzle(Design(GAME, values)).generate(0, range(count))


@pytest.mark.parametrize("size", ["4x4", "2x2x3", "1x12"])
def test_exact_complexity(size):
    for text in challenges(15, size=size):
        board = Board(text)
        assert count_exactly(text) == (board.leaves(board.start), len(board.positions()), True)


def test_estimates_of_complexity_are_centred_on_the_exact_counts():
    texts, rng = challenges(12, size="4x6"), SharedChance(1)
    ratios = [np.divide(estimate(t, 1500, rng)[:2], count_exactly(t)[:2]) for t in texts]
    assert np.mean(ratios, axis=0) == pytest.approx([1, 1], abs=0.05)
    assert np.max(np.abs(np.log(ratios))) < 0.3


def test_tension_along_the_first_winning_line():
    rows = measure("tension", range(25), size="4x4")
    for number, text in enumerate(challenges(25, size="4x4")):
        board, expected = Board(text), []
        pieces = board.start
        while pieces and board.solvable(pieces):
            children = board.children(pieces)
            expected.append(np.mean([not board.solvable(child) for child in children]))
            pieces = next(filter(board.solvable, children))
        found = rows[(rows.number == number) & (rows.line == "first winning")]
        assert found.tension.tolist() == pytest.approx(expected)


def test_a_winning_line_never_runs_out_of_moves_and_a_lost_one_has_no_tension():
    rows = measure("tension", range(60), size="4x6")
    winning, wandering = rows[rows.line == "random winning"], rows[rows.line == "random"]
    assert (winning.losing < winning.options).all()
    lost = (wandering.losing == wandering.options).groupby(wandering.number).cummax()
    assert lost.any() and (wandering[lost].losing == wandering[lost].options).all()
    assert (wandering[lost].tension == 0).all()
    alone = measure("tension", range(30, 60), size="4x6")
    assert alone.equals(rows[rows.number >= 30].reset_index(drop=True))
    with pytest.raises(InputError, match="too few"):
        measure("tension", range(5), budget=3)


def test_the_game_tree_has_the_right_ratios():
    nodes = measure("game_tree", range(1), size="3x4")
    root = Board(nodes.position[0])
    assert (nodes.options == 0).sum() == root.leaves(root.start)
    for node in nodes.itertuples():
        children = root.children(Board(node.position).start)
        assert (node.options, node.winning) == (len(children), sum(map(root.solvable, children)))
    assert set(nodes[nodes.options == 0].won) == {True, False}


def test_the_largest_acyclic_subgraphs_of_the_digraph_are_the_solutions():
    for _, moves in measure("move_digraph", range(6), size="2x4").groupby("number"):
        moves, board = moves.set_index("move"), Board(moves.challenge.iloc[0])
        solutions = []
        for chosen in combinations(moves.index, 4):
            before = {j: [i for i in chosen if j in moves.precedes[i]] for j in chosen}
            try:
                order = list(TopologicalSorter(before).static_order())
            except CycleError:
                continue
            assert board.is_cleared_by([(moves["first"][i], moves.second[i]) for i in order])
            solutions.append(chosen)
        assert tuple(moves.index[moves.in_solution]) in solutions


def test_the_challenge_space_of_the_standard_board():
    assert measure("challenge_space", range(3)).arrangements.tolist() == [
        pytest.approx(1.355e21, rel=1e-3)
    ]
