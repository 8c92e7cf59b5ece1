"""First drafts of published games, written with no thought for the compiler, compile unchanged."""

from pathlib import Path

import pytest

from playspace.agents import line_up
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.engine.play.match import Match
from playspace.engine.play.modes import check_modes

SLOW_TO_COMPILE = {"jaipur"}
DRAFTS = [
    pytest.param(path, id=path.stem, marks=pytest.mark.slow if path.stem in SLOW_TO_COMPILE else ())
    for path in sorted(Path(__file__).with_name("drafts").glob("*.py"))
]
GAMES = 6


@pytest.mark.parametrize("path", DRAFTS)
def test_a_draft_plays_the_same_games_in_both_modes(path):
    design = Design(Game.load(path))
    match = Match(design, line_up(design, ["random"]), seed=1)
    assert check_modes(match, GAMES) == []
    assert all(s.over for s in match.finals(range(GAMES)))
