"""The example games are short, and sound."""

import pytest
from running import ROOT

import playspace

EXAMPLES = sorted(ROOT.glob("examples/*.py"))


@pytest.mark.parametrize("interpret", [True, pytest.param(False, marks=pytest.mark.slow)])
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_passes_the_check(path, interpret):
    assert len(path.read_text().splitlines()) <= 120
    assert playspace.check(path, games=20 if interpret else 2000, interpret=interpret).empty
