"""A user's solver is compiled as a built-in one is."""

import re
import sys

import pytest
from running import ROOT, playspace

from playspace import InputError, Workspace, hot, kernel
from playspace.engine.loading.importing import load

PAGE = (ROOT / "docs/solvers.md").read_text()
EXAMPLE = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
NEIGHBOUR = """
from playspace import hot, kernel

STEP = {step}

@hot
def step(): return STEP

@kernel
def advance(x): return x + step()
"""
NAMED_TUPLE = """
from typing import NamedTuple
from playspace import kernel

class Size(NamedTuple):
    rows: int
    columns: int

@kernel
def area(size): return size.rows * size.columns
"""


def test_the_example_gives_the_output_on_the_page(tmp_path):
    (tmp_path / "lights_out.py").write_text(EXAMPLE)
    puzzles = playspace("generate", "lights_out.py", "-n", 2, cwd=tmp_path).stdout
    done = playspace("solve", "lights_out.py", "-", cwd=tmp_path, stdin=puzzles)
    assert done.stdout.count("solved") == 2 and f"-\n{done.stdout}$" in PAGE


def test_an_edit_to_the_example_takes_effect(tmp_path):
    def solved(source):
        (tmp_path / "lights_out.py").write_text(source)
        chasing = load(tmp_path / "lights_out.py").chasing
        return chasing(None, "11000/10000/00000/00000/00000", 100, None).status

    assert solved(EXAMPLE) == "solved"
    assert solved(EXAMPLE.replace("^= 1", "|= 1")) == "unsolvable"


def test_a_kernel_in_a_neighbour_is_cached_and_never_stale(tmp_path, monkeypatch):
    def advanced(step):
        (tmp_path / "steps.py").write_text(NEIGHBOUR.format(step=step))
        advance = load(tmp_path / "solver.py").advance
        return advance(10), "compiled" if advance.stats.cache_misses else "cached"

    monkeypatch.setenv("PLAYSPACE_CACHE", str(tmp_path / "cache"))
    (tmp_path / "solver.py").write_text("from steps import advance")
    assert [*map(advanced, [1, 2, 1])] == [(11, "compiled"), (12, "compiled"), (11, "cached")]


@pytest.mark.parametrize("module", [".sizes", "sizes"])
def test_a_kernel_takes_a_named_tuple_in_any_copy_of_a_game(tmp_path, monkeypatch, module):
    monkeypatch.setenv("PLAYSPACE_CACHE", str(tmp_path / "cache"))
    for folder in (tmp_path / "a", tmp_path / "b", tmp_path / "a"):
        folder.mkdir(exist_ok=True)
        (folder / "sizes.py").write_text(NAMED_TUPLE)
        (folder / "solver.py").write_text(f"from {module} import Size, area")
        solver = load(folder / "solver.py")
        assert [solver.area(solver.Size(2, columns)) for columns in (3, 4, 5)] == [6, 8, 10]
        stats = solver.area.stats
        assert stats.cache_hits.total() + stats.cache_misses.total() == 1
        for name in [name for name in sys.modules if name.startswith(solver.__package__)]:
            del sys.modules[name]  # As in another process.


def test_what_does_not_compile_is_refused_with_its_line():
    @kernel
    def spelt(x):
        return x.upper()

    with pytest.raises(InputError, match=r"test_own_kernels.py, line \d+: .*docs/solvers.md"):
        spelt(1)


def test_python_cannot_call_hot_code():
    with pytest.raises(TypeError, match="mark it @kernel"):
        hot(lambda x: x)(1)


def test_a_workspace_must_be_a_dataclass():
    class Search(Workspace):
        depth: int

    with pytest.raises(TypeError, match="needs @dataclass"):
        Search(1)
