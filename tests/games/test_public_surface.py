"""The built-in games use only what the manual promises to a user's game."""

import ast
import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from running import ROOT

import playspace
from playspace import data_files, grid_text
from playspace.engine.design import Design
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.games import FOLDER, find_game
from playspace.sources import Sources

MODULES = {module.__name__: module for module in (playspace, data_files, grid_text)}
PUBLIC = [(home, name) for home, module in MODULES.items() for name in module.__all__]


def imports_of(file):
    """The module and the name of each import that leaves the game's own folder."""
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from ((alias.name, "") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level <= (0 if file.parent == FOLDER else 1), file
            yield from ((node.module, alias.name) for alias in node.names if not node.level)


def test_games_import_only_public_names():
    for file in {*FOLDER.rglob("*.py")} - {FOLDER / "__init__.py"}:
        for home, name in imports_of(file):
            if home.startswith("playspace"):
                assert (home, name) in PUBLIC or f"{home}.{name}" in MODULES, file


def test_every_public_name_is_in_the_manual():
    manual = "\n".join(page.read_text() for page in ROOT.glob("docs/*.md"))
    code = " ".join(re.findall(r"```.*?```|`.*?`", manual, re.DOTALL))
    assert {name for _, name in PUBLIC} <= {*re.findall(r"\w+", code)}


def test_a_key_reaches_the_source_of_every_public_name(tmp_path):
    sources = Sources()
    for number, (home, name) in enumerate(PUBLIC):
        (file := tmp_path / f"game_{number}.py").write_text(f"from {home} import {name}")
        defined_in = Path(inspect.getfile(inspect.unwrap(getattr(MODULES[home], name))))
        assert str(defined_in.resolve()) in sources.reached([file]), name


def test_importing_playspace_imports_nothing_else():
    program = "import playspace, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert [name for name in loaded if name.startswith(("playspace", "num"))] == ["playspace"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["boxoff", "ice", "lightup"])
def test_a_copy_of_a_puzzle_is_a_users_puzzle(tmp_path, name):
    def attempts(game):
        puzzle = Puzzle(Design(game))
        texts = puzzle.generate(0, range(5))
        return texts, [*puzzle.solve(texts, range(5), None, 100_000, 0)]

    shutil.copytree(FOLDER / name, tmp_path / "mine")
    assert attempts(find_game("mine", tmp_path)) == attempts(find_game(name))
