import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_boxoff import Board
from scipy.stats import binomtest, chisquare

from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Attempt, Puzzle
from playspace.errors import InputError
from playspace.games import find_game
from playspace.games.boxoff.board import Size, write_board

GAME, DATA = find_game("boxoff"), Path(__file__).with_name("data")


def generate(count, **values):
    return Puzzle(Design(GAME, values)).generate(0, range(count))


def solve(texts, solver=None, budget=10**6):
    return list(Puzzle(Design(GAME)).solve(texts, range(len(texts)), solver, budget, 0))


def assert_solutions_replay(texts, attempts):
    for text, attempt in zip(texts, attempts, strict=True):
        assert (attempt.solution is not None) == (attempt.status == "solved")
        assert attempt.solution is None or Board(text).is_cleared_by(attempt.solution)


@pytest.mark.parametrize("colours", [3, 4, 5, 6])
def test_the_answers_of_the_papers_solver(colours):
    texts = (DATA / f"6x8-c{colours}.txt").read_text().split()
    attempts = solve(texts)
    assert [a.status for a in attempts] == (DATA / f"6x8-c{colours}.answers").read_text().split()
    assert_solutions_replay(texts, attempts)


@st.composite
def boards(draw, sizes):
    """Positions with holes, and with any number of each colour."""
    size = Size(*draw(st.sampled_from(sizes)))
    pairs = draw(
        st.lists(st.sampled_from("aabbc."), min_size=size.cells // 2, max_size=size.cells // 2)
    )
    cells = draw(st.permutations([*pairs, *pairs, *"." * (size.cells % 2)]))
    if cells[0] != "." and draw(st.integers(0, 9)) == 0:
        cells[0] = "b"
    return write_board(size, "".join(cells).encode())


@settings(max_examples=400)
@given(
    boards([(1, 12), (10, 1), (1, 1, 8), (3, 4), (3, 5), (4, 4), (2, 2, 3), (2, 3, 2), (1, 4, 3)])
)
def test_a_plain_solver_agrees_in_one_two_and_three_dimensions(text):
    board, attempts = Board(text), solve([text])
    assert attempts[0].status == ("solved" if board.solvable(board.start) else "unsolvable")
    assert_solutions_replay([text], attempts)


@settings(max_examples=300)
@given(boards([(1, n) for n in (2, 6, 10, 14)]))
def test_on_a_solvable_line_every_sequence_of_moves_wins(text):
    board = Board(text)
    outcomes = {not pieces for pieces in board.positions() if not board.moves(pieces)}
    assert outcomes == {solve([text], "one_pass")[0].status == "solved"}


def test_the_papers_grammar_example_and_a_long_line():
    assert solve(["322113/"], "one_pass")[0].solution == [[1, 2], [3, 4], [0, 5]]
    assert [a.status for a in solve(["ab" * 64 + "ba" * 64 + "/", "aa" * 126 + "abab/"])] == [
        "solved",
        "unsolvable",
    ]
    with pytest.raises(InputError, match="one line"):
        solve(["ab/ab"], "one_pass")


@pytest.mark.parametrize(
    "rows", [4, 12, *(pytest.param(x, marks=pytest.mark.slow) for x in (20, 26))]
)
def test_boards_of_several_words_agree_with_boards_of_one(rows):
    """Rows of another colour clear by themselves, and so change no answer."""
    small = (DATA / "6x8-c5.txt").read_text().split()[:25]
    large = ["/".join(["x" * 8] * rows + [text]) for text in small]
    attempts = solve(large)
    assert [a.status for a in attempts] == [a.status for a in solve(small)]
    assert_solutions_replay(large, attempts)


def test_a_spent_budget_gives_unknown_and_results_do_not_depend_on_order():
    texts = generate(60, colours=5)
    full, short = solve(texts), solve(texts, budget=30)
    assert {a.status for a in short} == {"solved", "unsolvable", "unknown"}
    for complete, cut in zip(full, short, strict=True):
        assert cut == (complete if complete.nodes <= 30 else Attempt("unknown", None, 30))
    assert solve(texts[::-1]) == full[::-1]


def test_random_play_wins_as_often_as_it_should():
    text = "bbcc/abca/aacb"
    attempts = solve([text] * 20_000, "random")
    wins = sum(attempt.status == "solved" for attempt in attempts)
    assert 0.05 < Board(text).chance_of_random_win() < 0.95
    assert binomtest(wins, len(attempts), Board(text).chance_of_random_win()).pvalue > 0.01
    assert_solutions_replay([text] * 50, attempts[:50])


@pytest.mark.parametrize(
    ("size", "colours", "reference"), [("6x8", 3, 0.0852), ("1x48", 2, 0.227), ("4x4x3", 3, 0.110)]
)
def test_random_play_matches_an_independent_program(size, colours, reference):
    attempts = solve(generate(40_000, size=size, colours=colours), "random")
    share = sum(attempt.status == "solved" for attempt in attempts) / len(attempts)
    assert share == pytest.approx(reference, abs=0.006)


def test_random_challenges_share_pairs_evenly_and_are_uniform():
    assert Counter(generate(1, size="4x4")[0]) == {"a": 6, "b": 6, "c": 4, "/": 3}
    seen = Counter(generate(9000, size="2x3"))
    assert len(seen) == 90 and chisquare(list(seen.values())).pvalue > 0.01


@pytest.mark.parametrize(("size", "colours"), [("1x40", 5), ("6x8", 8), ("3x4x3", 9), ("8x9", 12)])
def test_constructed_challenges_can_always_be_solved(size, colours):
    texts = generate(100, size=size, colours=colours, generator="constructive")
    assert {attempt.status for attempt in solve(texts)} == {"solved"}
    assert Counter(texts[0]) == Counter(generate(1, size=size, colours=colours)[0])


def test_the_constructive_generator_can_make_every_solvable_challenge():
    solvable = {text for text in generate(2000, size="2x3") if solve([text])[0].status == "solved"}
    assert set(generate(2000, size="2x3", generator="constructive")) == solvable


def test_no_index_is_out_of_range_on_the_largest_boards():
    script = """
from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.games import find_game
for size in ("16x16", "1x256", "256x1", "2x2x64"):
    for colours in (1, 2, 26):
        values = {"size": size, "colours": colours, "generator": "constructive"}
        puzzle = Puzzle(Design(find_game("boxoff"), values))
        texts = puzzle.generate(0, range(1))
        for solver in ("perfect", "random"):
            print(next(puzzle.solve(texts, range(1), solver, 300, 0)).status)
"""
    env = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    statuses = subprocess.check_output([sys.executable, "-c", script], env=env, text=True).split()
    assert len(statuses) == 24 and "unsolvable" not in statuses
