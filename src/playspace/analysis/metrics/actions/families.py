"""Take the metrics of actions from a bunch's `choices`."""

from collections.abc import Iterator

import pandas as pd

from ....tables.schemas import SCHEMAS
from ...statistics.estimates import joined
from ..bunches import Bunch
from ..matches.outcomes import MATCH
from .atoms import atoms
from .chains import chains
from .decisions import COLUMNS, Decisions
from .preferences import preferences
from .spaces import MOVE_COLUMNS, options, spaces


def of_options(bunch: Bunch) -> pd.DataFrame:
    return options(bunch.rows("moves", MOVE_COLUMNS))


def of_atoms(bunch: Bunch) -> pd.DataFrame:
    seats, agents = bunch.once(_seats), [*bunch.reading.agents.values()]
    return joined(atoms(each, seats, agents) for each in bunch.once(_decisions))


def of_chains(bunch: Bunch) -> pd.DataFrame:
    return joined(map(chains, bunch.once(_decisions)))


def of_spaces(bunch: Bunch) -> pd.DataFrame:
    return joined(map(spaces, bunch.once(_decisions)))


def of_preferences(bunch: Bunch) -> pd.DataFrame:
    return joined(_preferences(bunch))


def _preferences(bunch: Bunch) -> Iterator[pd.DataFrame]:
    seats = bunch.once(_seats).groupby(MATCH)
    for match, choices in bunch.once(_choices).groupby(MATCH):
        if (own := seats.get_group(match)).agent.nunique() == 1:
            yield preferences(choices.astype({"kind": str, "subject": str}), own)


def _choices(bunch: Bunch) -> pd.DataFrame:
    return bunch.rows("choices", COLUMNS)


def _decisions(bunch: Bunch) -> list[Decisions]:
    """There are none if no move was made."""
    choices = bunch.once(_choices)
    return [Decisions.of(choices)] if len(choices) else []


def _seats(bunch: Bunch) -> pd.DataFrame:
    """Those of the games that have rows in `choices`."""
    seats = bunch.rows("games", SCHEMAS["games"].names, early=True)
    last = bunch.once(_choices).groupby(MATCH).game.max().rename("last")
    return seats[seats.game <= seats.join(last, on=MATCH)["last"]]
