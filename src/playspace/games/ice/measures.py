"""What the ice study measures, beyond solving and playing levels."""

import pandas as pd

from playspace import Task

from .generator import grade, request_of
from .level import read_size
from .rink import rink_for
from .rules import Ice
from .walk import ends_on_edge


def levels(game: Ice, task: Task) -> pd.DataFrame:
    """Each level's grades, and which of the post's faults it has."""
    rows = pd.DataFrame({"number": n, **grade(game, level)} for n, level, _ in task.challenges())
    return rows.assign(
        shortcut=rows.moves < game.moves,
        simple=rows.moves.between(2, 6),
        unique=rows.optimal_solutions == 1,
        trapped=rows.traps > 0,
    )


def endless_walks(game: Ice, task: Task) -> pd.DataFrame:
    """For one walk a sample: does moving on until it is off the edge fail to get it there?"""
    request, rink = request_of(game)._replace(inside=True), rink_for(*read_size(game.size))
    rows = [(number, ends_on_edge(rink, request, rng)) for number, rng in task.chances()]
    return pd.DataFrame(rows, columns=["number", "endless"])
