"""A user's solver is compiled as a built-in one is."""

import re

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
