"""The five games of the library, compiled. Their own tests run them as Python."""

import pytest
from matches import match

import playspace
from playspace.engine.play.modes import check_modes

MOST_PLAYERS = {"cant_stop": 4, "dominion": 4, "hanabi": 5, "love_letter": 4, "sushi_go": 5}


@pytest.mark.parametrize("name", MOST_PLAYERS)
def test_both_modes_play_the_same_games(name):
    assert check_modes(match(name, players=3), 3) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", MOST_PLAYERS)
def test_the_checker_finds_no_fault(name):
    for players in (2, MOST_PLAYERS[name]):
        assert playspace.check(name, {"players": players}).message.tolist() == []
