"""Small games that a compiler can get wrong in silence, each with the result that is right."""

from pathlib import Path

import pytest
from matches import OneMove, finals, match, played, reward
from running import playspace

from playspace import grid
from playspace.agents import find_agent
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.engine.play.match import Match
from playspace.errors import InputError

FAULTS = Path(__file__).parent / "faults"
in_both_modes = pytest.mark.parametrize("interpret", [False, True], ids=["compiled", "python"])


def match_of(name, interpret, first="random"):
    game = Game.load(FAULTS / f"{name}.py")
    agents = [find_agent(game, each, FAULTS) for each in (first, "random")]
    return Match(Design(game), agents, rotate=False, interpret=interpret)


@in_both_modes
def test_half_a_point_is_kept_in_a_field_that_starts_whole(interpret):
    assert set(played(match_of("half", interpret), 500).reward) == {0, 1}


@in_both_modes
def test_piles_are_swapped_through_a_variable(interpret):
    assert reward(match_of("swap", interpret), 1000) == pytest.approx(0.05, abs=0.02)


@in_both_modes
def test_a_member_of_an_enum_is_itself(interpret):
    assert reward(match_of("enum_is", interpret), 4) == 1


@in_both_modes
def test_scratch_space_shows_an_agent_nothing(interpret):
    cheating = match_of("scratch", interpret, "cheat.py")
    assert reward(cheating, 1000) == pytest.approx(0.5, abs=0.05)


def test_a_walrus_compiles():
    assert finals(match_of("walrus", False), 1)[0].dice == [1, 2]


def test_check_warns_when_a_player_who_is_out_wins():
    done = playspace("check", FAULTS / "bust.py")
    assert "is out" in done.stdout + done.stderr


@in_both_modes
def test_too_many_moves_are_refused_by_their_limit(interpret):
    class Crowded(OneMove):
        def legal(self, s):
            yield from range(70_000)

        def play(self, s, move, rng):
            s.tie()

    with pytest.raises(InputError, match="65,536"):
        played(match(Crowded, interpret=interpret), 1)


def test_a_huge_grid_is_refused_by_its_limit():
    class Vast(OneMove):
        class State:
            board = grid(40_000, 40_000)

        def play(self, s, move, rng):
            s.tie()

    with pytest.raises(InputError, match="the limit is 16,777,216"):
        match(Vast)
