"""The benchmarks take hours and need peers, so only their use of playspace is checked here."""

import ast
import pkgutil

import pytest
from running import ROOT


def imported(script):
    for node in ast.walk(ast.parse(script.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "playspace":
            yield from (f"{node.module}.{each.name}" for each in node.names)


def exists(name):
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


@pytest.mark.parametrize("script", sorted(ROOT.glob("benchmarks/*.py")), ids=lambda path: path.name)
def test_a_benchmark_imports_only_what_playspace_has(script):
    assert [name for name in imported(script) if not exists(name)] == []
