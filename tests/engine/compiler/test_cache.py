"""An edit always takes effect, and nothing else causes a compile."""

import os
import subprocess
import sys

import pytest
from matches import match, played, sample

from playspace.engine.compiler import store
from playspace.engine.compiler.fingerprint import is_versioned

MAIN = """
import sys
from pathlib import Path
from playspace.engine.compiler import machine
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.engine.play.match import Match
from playspace.agents import find_agent

def value(file):
    game = Game.load(Path(file))
    return Match(Design(game), [find_agent(game, "random")] * 2).finals(range(1))[0].value

compiled, compile_now = [], machine.machine_code
machine.machine_code = lambda text: compiled.append(text) or compile_now(text)
values = [*map(value, sys.argv[1:])]
print(*values, "compiled" if any("@play_games" in text for text in compiled) else "cached")
"""
GAME = """
import enum
import cards
from playspace import game

class Suit(enum.IntEnum):
    RED = 0

def climb(n):
    return 0 if n == 0 else 1 + climb(n - 1)

@game
class G:
    n: int = 0
    class State: value = 0
    def prepare(self): return {"table": [0]}
    def legal(self, s): yield 0
    def play(self, s, move, rng): s.value, s.over = self.value(), True
    def name(self, move): return "wait"
    def value(self): return climb(1) + self.n + cards.cost() + sum(self.table) + Suit.RED
"""


def start(root, *folders, store="store"):
    command = [sys.executable, "-c", MAIN, *(root / folder / "g.py" for folder in folders)]
    env = os.environ | {"PLAYSPACE_CACHE": str(root / store)}
    return subprocess.Popen(command, env=env, text=True, stdout=subprocess.PIPE)


def write_games(root):
    for folder, base in (("a", 0), ("b", 100)):
        (root / folder).mkdir()
        (root / folder / "g.py").write_text(GAME)
        (root / folder / "cards.py").write_text(f"BASE = {base}\ndef cost(): return BASE\n")


def test_edits_twins_and_damage(tmp_path):
    def expect(wanted, *folders, **options):
        assert start(tmp_path, *folders, **options).communicate()[0].strip() == wanted

    write_games(tmp_path)
    expect("1 compiled", "a")
    expect("1 101 compiled", "a", "b")
    expect("101 1 cached", "b", "a")
    for file, old, new, wanted in (
        ("g.py", "n: int = 0", "# A note.\n    n: int = 1", "2 cached"),
        ("g.py", "[0]", "[0, 1]", "3 cached"),
        ("g.py", "wait", "pass", "3 cached"),
        ("g.py", "climb(1)", "climb(2)", "4 compiled"),
        ("g.py", "return 0 if", "return 1 if", "5 compiled"),
        ("g.py", "RED = 0", "RED = 1", "6 compiled"),
        ("cards.py", "0", "1", "7 compiled"),
    ):
        path = tmp_path / "a" / file
        path.write_text(path.read_text().replace(old, new))
        expect(wanted, "a")
    for entry in (tmp_path / "store").iterdir():
        entry.write_bytes(entry.read_bytes()[:-9])
    expect("7 compiled", "a")
    expect("7 compiled", "a", store="a/g.py/cannot-be-a-folder")


@pytest.mark.parametrize("callee", ["climb", "stumble"])
def test_recursion_runs_in_a_second_process(tmp_path, callee):
    write_games(tmp_path)
    rules = GAME.replace("climb(n - 1)", f"{callee}(n - 1)").replace(
        "climb(1)", "climb(self.n + 5)"
    )
    (tmp_path / "a" / "g.py").write_text(rules + "def stumble(n): return climb(n)\n")
    outputs = [start(tmp_path, "a").communicate()[0].strip() for _ in range(2)]
    assert outputs == ["5 compiled", "5 cached"]


def test_code_compiled_in_a_spawned_process_loads_in_any_other(tmp_path):
    write_games(tmp_path)
    spawning = """
import multiprocessing
def work(): exec(open("main.txt").read(), globals())
if __name__ == "__main__":
    child = multiprocessing.get_context("spawn").Process(target=work)
    child.start()
    child.join()
"""
    (tmp_path / "main.txt").write_text(MAIN)
    (tmp_path / "spawning.py").write_text(spawning)
    command = [sys.executable, "spawning.py", tmp_path / "a" / "g.py"]
    env = os.environ | {"PLAYSPACE_CACHE": str(tmp_path / "store")}
    assert subprocess.check_output(command, cwd=tmp_path, env=env, text=True) == "1 compiled\n"
    assert start(tmp_path, "a").communicate()[0] == "1 cached\n"


def test_processes_that_start_together_compile_once(tmp_path):
    write_games(tmp_path)
    started = [start(tmp_path, "a") for _ in range(3)]
    outputs = sorted(process.communicate()[0].strip() for process in started)
    assert outputs == ["1 cached", "1 cached", "1 compiled"]


def test_only_our_own_unused_entries_are_pruned(tmp_path):
    write_games(tmp_path)
    (tmp_path / "store").mkdir()
    old, foreign = tmp_path / "store" / f"old{store.SUFFIX}", tmp_path / "store" / "notes.txt"
    for path in (old, foreign):
        path.touch()
        os.utime(path, (0, 0))
    start(tmp_path, "a").communicate()
    assert (old.exists(), foreign.exists()) == (False, True)


def test_rules_are_fingerprinted_even_when_a_library_is_the_main_program(monkeypatch):
    monkeypatch.setattr(sys.modules["__main__"], "__file__", os.__file__, raising=False)
    assert not is_versioned.__wrapped__("__main__")


def test_new_sizes_need_no_compile():
    for name, values in {
        "minions": {"cards": sample("minions").rules.cards[:9]},
        "routes": {"side": 15, "players": 5},
    }.items():
        usual, other = match(name), match(name, **values)
        assert len(played(other, 1)) == other.design.players
        assert usual.referee.address == other.referee.address
