"""A few games of random play as Python, to see what a design offers."""

from typing import Any

from ..engine.agent import Agent
from ..engine.design import Design
from ..engine.play.match import Match
from .simple.random import Random

PILOT_GAMES = 10


def pilot(design: Design, table: str, column: str) -> list[Any]:
    """One column of their tables. The seed is fixed, so a design always gives the same."""
    match = Match(design, [Agent("random", Random)] * design.players, interpret=True)
    batches = match.play(range(PILOT_GAMES))
    return [value for batch in batches for value in batch[table][column].to_pylist()]
