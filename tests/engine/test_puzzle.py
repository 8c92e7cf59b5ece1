"""A user's own puzzle, in plain Python."""

import pytest
from running import playspace

from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.engine.play.measure import Task
from playspace.engine.puzzles.puzzle import Puzzle, as_json
from playspace.errors import InputError

COUNTDOWN = """
import time
import numpy as np
from playspace import Attempt, game, pile, scratch

@game
class Countdown:
    players = 1
    class State:
        left = 0
    def prepare(self): return {"digits": scratch(pile(4))}
    def legal(self, s): yield 1
    def play(self, s, move, rng): s.win(0)
    def parse(self, s, text): s.left = int(text.strip("/"))
    def format(self, s): return f"{s.left}/"

def generate(game, rng):
    game.digits.clear()
    for _ in range(4):
        game.digits.append(rng.randint(1, 9))
        time.sleep(0.0001)
    return "".join(map(str, game.digits)) + "/"

def grade(game, text): return {"size": np.int64(4)}
def solve(game, text, budget, rng): return Attempt("solved", np.arange(2), 1)
SOLVERS = {"count": solve}
"""


def puzzle(folder, old="", new=""):
    assert old in COUNTDOWN
    (folder / "countdown.py").write_text(COUNTDOWN.replace(old, new) if old else COUNTDOWN)
    return Puzzle(Design(Game.load(folder / "countdown.py")))


def use(made):
    texts = [*map(made.normal, made.generate(0, range(1)))]
    return made.grade(texts), as_json(next(made.solve(texts, range(1), None, 9, 0)).solution)


def test_numpy_results_are_taken(tmp_path):
    assert use(puzzle(tmp_path)) == ([{"size": 4.0}], "[0,1]")


def test_threads_do_not_share_scratch_space(tmp_path):
    expected = puzzle(tmp_path).generate(1, range(200))
    made = playspace("generate", "countdown.py", "-n", 200, "--cores", 4, cwd=tmp_path)
    assert made.stdout.split() == expected


def test_each_sample_of_a_measure_keeps_its_own_generator(tmp_path):
    def draws(numbers):
        task = Task(puzzle(tmp_path).design, "m", 0, numbers, 4, 1)
        return [rng.below(1000) for _, _, rng in list(task.challenges())]

    assert draws(range(4)) == draws(range(2)) + draws(range(2, 4))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('Attempt("solved"', 'Attempt("Solved"', "no status 'Solved'; did you mean 'solved'"),
        ('Attempt("solved"', '("solved"', "count must return an Attempt"),
        ("np.arange(2)", "{1}", "a solution must be made of lists"),
        ("np.int64(4)", "'big'", "grade must return a dict of numbers"),
        ('"".join(map(str, game.digits)) + "/"', "7", "generate must return one line"),
        ("def format", "def show", "needs format"),
        ("{s.left}", "{s.lift}", "line 15: there is no field of State"),
        ("randint(1, 9)", "randint(9, 1)", "line 20: ValueError: there is nothing to draw"),
    ],
)
def test_faults_are_named(tmp_path, old, new, message):
    with pytest.raises(InputError, match=message):
        use(puzzle(tmp_path, old, new))


def test_facts_steps_and_other_formats(tmp_path):
    extras = """
from playspace import Step
def solve(game, text, budget, rng): return Attempt("solved", "D", 1, {"only_one": np.True_})
def explain(game, text): yield Step("Count down.", "0/", np.arange(1))
def canonical(game, text): return "".join(sorted(text))
WRITERS = {"bare": lambda text: text.strip("/")}
SOLVERS"""
    made = puzzle(tmp_path, "SOLVERS", extras)
    assert made.explain("21/") == [("Count down.", "0/", [0])]
    assert (made.canonical("21/"), made.written("21/", "bare")) == ("/12", "21")
    done = playspace("solve", "countdown.py", "-", "--explain", stdin="21/", cwd=tmp_path)
    assert done.stdout == "solved D (only one: yes)\n   1. Count down.\n"


def test_a_puzzle_without_them_says_so(tmp_path):
    made = puzzle(tmp_path)
    assert made.canonical("21/") == "21/"
    with pytest.raises(InputError, match="no explain function"):
        made.explain("21/")
    with pytest.raises(InputError, match="only one format"):
        made.written("21/", "bare")
