"""The tutorial's commands run in an empty folder, and say what it says they do."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from running import ROOT, playspace

SMALLER = {
    "playtest": "--minutes 0.5 -n 1000",  # Its expert is the one that `play` has trained.
    "compare": "--agents bot",
    "tune": "--trials 6 -n 50",
    "run": "scale=smoke",
}


def commands():
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
    lines = [shlex.split(line) for block in blocks for line in block.splitlines()]
    return [words[1:] + SMALLER.get(words[1], "").split() for words in lines]


def follow(run):
    said = {}
    for words in commands():
        done = run(words)
        assert done.returncode == 0 and "warning" not in done.stderr, (words, done.stderr)
        said[words[0]] = done.stdout
    assert "No fault" in said["check"]
    assert "problem  The first player has an advantage" in said["playtest"]
    assert re.search(r"problem  Some actions are dead.*“breathe”", said["playtest"], re.DOTALL)
    assert re.search("first_seat_win_rate .* lower", said["compare"])
    assert "The best design is head_start=" in said["tune"]


def test_the_tutorial(tmp_path):
    follow(lambda words: playspace(*words, cwd=tmp_path))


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
    follow(lambda words: subprocess.run([tmp_path / "env/bin/playspace", *words], **options))


def clean():
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
