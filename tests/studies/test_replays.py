"""The command under a replay shows the same game."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from playspace.games import find_game
from playspace.studies.pieces import Games
from playspace.studies.replays import replay_command
from playspace.studies.subjects import Source, Subject


@pytest.mark.parametrize("spec", ["mine.py", "random"])
def test_the_command_works_for_a_study_in_another_folder(tmp_path, monkeypatch, spec):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    (folder := Path("my studies")).mkdir()
    (folder / "pig.py").write_text(find_game("pig").file("rules").read_text())
    (folder / "mine.py").write_text("def choose(game, s, moves, rng):\n    return moves[-1]\n")
    subject, piece = Subject.load(Source("pig.py", str(folder))), Games({"goal": 9}, 0, 1, (spec,))
    command = replay_command(subject, piece, 0, 1).replace("--seed", "--interpret --json --seed")
    shown = subprocess.check_output(command, shell=True)
    assert {move["agent"] for move in json.loads(shown)["moves"]} == {spec}
