"""A match gives back its megabytes when it ends, and does not wait for a collection."""

import gc
import weakref

import pytest
from matches import match, played

PLAIN = """
import statistics
from playspace import agent

@agent
class Plain:
    def choose(self, game, s, moves, rng):
        return statistics.mode(moves)
"""


@pytest.fixture
def uncollected():
    gc.disable()
    yield
    gc.enable()


def is_freed(*agents):
    pig = match("pig", *agents, goal=10)
    played(pig, 2)
    tables = pig.referee.game, *(seat.game for seat in pig.referee.seats)
    arenas = [weakref.ref(each.arena) for each in tables]
    del pig, tables
    return all(arena() is None for arena in arenas)


@pytest.mark.parametrize("agent", ["random", "mcts:10", "shun:hold"])
def test_a_finished_match_is_freed_at_once(uncollected, agent):
    assert is_freed(agent)


def test_so_is_one_with_an_agent_that_runs_as_python(uncollected, tmp_path):
    (tmp_path / "plain.py").write_text(PLAIN)
    with pytest.warns(UserWarning, match="runs as Python"):
        assert is_freed(str(tmp_path / "plain.py"))
