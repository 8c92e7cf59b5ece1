"""The tutorial's commands run in an empty folder, and say what it says they do."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from running import ROOT, playspace

SMALLER = {"compare": "--agents bot", "tune": "--trials 6 -n 50", "run": "scale=smoke"}
SOLVABLE = {"play": "goal=12 rounds=3", "playtest": "goal=12 rounds=3 -n 200"}  # No training.


def commands(more):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    lines = [shlex.split(line) for block in blocks for line in block.splitlines()]
    return [words[1:] + more.get(words[1], "").split() for words in lines]


def follow(run, more):
    said = {}
    for words in commands(more):
        done = run(words)
        assert done.returncode == 0 and "warning" not in done.stderr, (words, done.stderr)
        said[words[0]] = done.stdout
    assert "No fault" in said["check"]
    assert "problem  The first player has an advantage" in said["playtest"]
    assert re.search(r"problem  Some actions are dead.*“drop”", said["playtest"], re.DOTALL)
    assert re.search("first_seat_win_rate .* lower", said["compare"])
    assert "The best design is head_start=" in said["tune"]


def test_the_tutorial(tmp_path):
    follow(lambda words: playspace(*words, cwd=tmp_path), SMALLER | SOLVABLE)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_tutorial_in_a_clean_environment(tmp_path, source):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    pip, package = [tmp_path / "env/bin/pip", "--quiet"], f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", "--no-deps", "-w", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("*.whl")
    subprocess.run([*pip, "install", package], check=True, env=clean())
    (folder := tmp_path / "empty").mkdir()
    options = {"cwd": folder, "env": clean(), "capture_output": True, "text": True}
    program = tmp_path / "env/bin/playspace"
    follow(lambda words: subprocess.run([program, *words], **options), SMALLER)


def clean():
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
