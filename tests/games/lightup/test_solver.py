import os
import random
import signal
import subprocess
import sys
import time
from functools import partial

import pytest
from hypothesis import given, settings
from plain_lightup import grids, is_solution, puzzle, shared_cases, solutions, solve

from playspace.games.lightup import board, cadical, clauses

SOLVERS = ["exact", "mpmcs", "patterns", "monte_carlo", "elimination"]
SGT_741 = (
    "14x14:a3cBb0dBBaBdBBa2nBbBh1g3bB1fBc2a1d2a3B0Bd1lBd1BB0a0dBa0cBfBBb0gBhBb1n1a03dBaBBdBb1c2a"
)


def count(attempt):
    return {"unsolvable": 0, "solved": 1 if attempt.facts["unique"] else 2}[attempt.status]


def scattered_ones(side, seed, percent=8):
    """Such boards defeat the patterns, and often the short search too."""
    rng = random.Random(seed)
    return "/".join(
        "".join(rng.choices(".1", [100 - percent, percent], k=side)) for _ in range(side)
    )


def test_the_shared_cases():
    for case in shared_cases():
        attempt, grid = solve(case["text"]), case["grid"].replace("\n", "/")
        assert count(attempt) == case["solutions"], case["id"]
        if case["solutions"] == 1:
            assert attempt.solution == case["bulbs"], case["id"]
        elif case["solutions"]:
            assert is_solution(grid, attempt.solution), case["id"]


@settings(max_examples=200)
@given(grids())
def test_every_solver_agrees_with_brute_force(text):
    expected = solutions(text)
    assert count(solve(text)) == min(2, len(expected))
    assert solve(text, "elimination").status == ("solved" if expected else "unsolvable")
    for solver in SOLVERS:
        status, solution, _, facts = solve(text, solver, 2000)
        assert solution in expected if status == "solved" else solution is None
        assert status != "unsolvable" or not expected
        assert facts["unique"] in (None, len(expected) == 1)


@pytest.mark.parametrize("longest_paired", [3, 16])
def test_the_clauses_alone_agree_with_brute_force(monkeypatch, longest_paired):
    monkeypatch.setattr(clauses, "LONGEST_PAIRED", longest_paired)
    for text in ["....../", "1...../.#..../...2..", "1.../..#./.2..", ".1.../...../..3.."]:
        found, proved, _ = clauses.count_remainder(board.loaded(text, 1), text, 99, 10**6)
        assert (found, proved) == (len(solutions(text)), True)


def test_hard_remainders_agree_with_elimination():
    by_clauses = 0
    for seed in range(150):
        text = scattered_ones(19, seed)
        attempt = solve(text)
        by_clauses += attempt.nodes > 1000
        assert attempt.status == solve(text, "elimination", 10**8).status
        assert not attempt.solution or is_solution(text, attempt.solution)
    assert by_clauses >= 5


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_spent_budget_proves_nothing(solver):
    (text,) = puzzle(size="14x14", difficulty="hard").generate(0, [0])
    assert solve(text, solver, 1) == ("unknown", None, 1, {"unique": None})
    answer = solve(text).solution
    for budget in range(2, 120):
        status, solution, nodes, facts = solve(text, solver, budget)
        assert (status, solution) in [("unknown", None), ("solved", answer)]
        assert nodes <= budget and facts["unique"] is not False


def test_the_budget_holds_in_cadical():
    text = max((scattered_ones(25, seed) for seed in range(20)), key=lambda t: solve(t).nodes)
    whole = solve(text)
    cut = solve(text, budget=whole.nodes - 20)
    assert cut.facts["unique"] is None and cut.nodes == whole.nodes - 20
    assert cut.status != "unsolvable" and solve(text) == whole


def test_a_search_in_its_own_process_gives_the_same_attempt(monkeypatch):
    text = scattered_ones(25, 4)
    whole = solve(text)
    budgets = [whole.nodes - 20, 10**15]
    expected = [solve(text, budget=budget) for budget in budgets]
    monkeypatch.setattr(cadical, "CONFLICTS_IN_PROCESS", 1)
    assert [solve(text, budget=budget) for budget in budgets] == expected


def children(pid):
    listed = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True).stdout
    return [int(child) for child in listed.split()]


def test_ctrl_c_stops_cadical_and_leaves_no_process(tmp_path):
    (tmp_path / "hard.txt").write_text(scattered_ones(83, 0, percent=5))
    command = [sys.executable, "-m", "playspace", "solve", "lightup", tmp_path / "hard.txt"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=heed) as process:
        workers = []
        while not workers:
            assert process.poll() is None
            time.sleep(0.2)
            workers = [worker for child in children(process.pid) for worker in children(child)]
        process.send_signal(signal.SIGINT)
        assert process.wait(5) == 130 and not process.stderr.read()
    with pytest.raises(ProcessLookupError):
        for _ in range(30):
            os.kill(workers[0], 0)
            time.sleep(0.1)


def test_the_corner_pattern_goes_beyond_the_basic_rules():
    texts = puzzle(difficulty="tricky").generate(0, range(50))
    solved = [solve(text, "patterns").status for text in texts].count("solved")
    assert 0 < solved < 50


def test_patterns_help_monte_carlo_search():
    texts = puzzle(difficulty="hard").generate(0, range(20))
    hybrid, alone = ([solve(text, name) for text in texts] for name in ("mpmcs", "monte_carlo"))
    assert [a.solution for a in hybrid] == [a.solution for a in alone]
    assert 10 * sum(a.nodes for a in hybrid) < sum(a.nodes for a in alone)


def test_bulbs_and_marks_already_made_are_kept():
    assert solve(".*/..").solution == solve("+./..").solution == [[0, 1], [1, 0]]
    assert solve("*.1/").status == "unsolvable"


def test_bulbs_cannot_justify_each_other():
    """LEGUP's issue 119: no cell of an empty 2x2 board is forced."""
    assert count(solve("../..")) == 2
    assert solve("../..", "patterns").status == "unknown"


def test_the_board_that_a_player_doubted():
    """sgtpuzzles' issue 741: its last 2 is right, and a 1 there would spoil it."""
    attempt = solve(SGT_741)
    assert (count(attempt), len(attempt.solution)) == (1, 34)
    assert count(solve(SGT_741[:-2] + "1a")) == 2


@pytest.mark.parametrize(("rows", "columns"), [(1, 5000), (5000, 1), (141, 141)])
def test_large_empty_boards(rows, columns):
    attempt = solve(("." * columns + "/") * rows)
    assert (count(attempt), len(attempt.solution)) == (2, min(rows, columns))
