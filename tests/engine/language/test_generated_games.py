"""Games that are written at random play alike in both modes.

`PLAYSPACE_GENERATED_GAMES=200` tries that many.
"""

import os

import pytest
from game_writer import Writer
from idioms import exactly

from playspace.agents import find_agent
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.engine.play.match import Match

SEEDS = range(int(os.environ.get("PLAYSPACE_GENERATED_GAMES", "4")))
GAMES, MOVES = range(6), 8


def position(s):
    """A declared field gives True back as 1, and 1 as 1.0, where the rules cannot tell."""
    fields = vars(s).items()
    return {k: float(v) if isinstance(v, int | float) else exactly(v) for k, v in fields}


@pytest.mark.parametrize("seed", SEEDS)
def test_both_modes_agree_after_every_move(seed, tmp_path):
    (path := tmp_path / "written.py").write_text(Writer(seed).game())
    game = Game.load(path)
    agents = [find_agent(game, "random", tmp_path)] * 2
    for moves in range(1, MOVES + 1):
        design = Design(game, {"move_limit": moves})
        plain, compiled = Match(design, agents, interpret=True), Match(design, agents)
        assert [*map(position, compiled.finals(GAMES))] == [*map(position, plain.finals(GAMES))]
    assert next(compiled.play(GAMES)) == next(plain.play(GAMES))
