"""The estimates that any tables of games or puzzles give, with no metric of a study's own."""

from collections.abc import Collection, Iterator, Mapping

import pandas as pd

from ...limits import DETAILED_GAMES
from ...tables.reading import Tables
from . import decisions, solvability, spaces, summaries
from .atoms import atoms
from .bunches import bunches, tidy
from .chains import chains


def standard_estimates(
    found: Tables,
    agents: Mapping[str, str],
    wanted: Collection[str],
    perfect: str = "",
    detailed: int = DETAILED_GAMES,
) -> Iterator[pd.DataFrame]:
    """`wanted` names action metrics, and `perfect` the solver that says what is solvable."""
    if "attempts" in found:
        for attempts in bunches(found, "attempts", solvability.ATTEMPT_COLUMNS, agents):
            yield solvability.solvability(attempts, perfect)
        yield solvability.grades(found.arrow("challenges", ["design", "number", "grades"]))
    if "games" not in found:
        return
    yield from map(summaries.summaries, bunches(found, "games", summaries.COLUMNS, agents))
    if "spaces" in wanted:
        yield from map(spaces.options, bunches(found, "moves", spaces.MOVE_COLUMNS, agents))
    if wanted:
        early = found.arrow("games", summaries.COLUMNS, [("game", "<", detailed)])
        games = tidy(early, agents).groupby("design", observed=True)
        for bunch in bunches(found, "choices", decisions.COLUMNS, agents):
            for design, choices in bunch.groupby("design", observed=True):
                made = decisions.Decisions.of(choices)
                if "atoms" in wanted:
                    seats = games.get_group(design)
                    last = choices.groupby("match", observed=True).game.max()
                    seats = seats[seats.game <= seats["match"].astype(str).map(dict(last))]
                    yield atoms(made, seats, list(agents.values()))
                if "chains" in wanted:
                    yield chains(made)
                if "spaces" in wanted:
                    yield spaces.spaces(made)
