"""What each game is worth to a metric, and how those values become an estimate.

A function of values gives rows of `games` with a `value`, which is empty where it does not apply.
The column `open` marks the games that are unfinished.
"""

from collections.abc import Callable, Iterator
from math import nan
from typing import Any

import pandas as pd

from ....tables.schemas import SCHEMAS
from ...statistics.groups import Groups
from ...statistics.totals import Quantiles, Rates, Ratios
from ..bunches import Bunch
from .leads import drama, standings

Values = Callable[[Bunch], pd.DataFrame]
MATCH, GAME = ["design", "match"], ["design", "match", "game"]
EARLY_MOVES = ["seat", "turn", "kind", "options", "leader"]
ENDINGS = pd.CategoricalDtype(["draw", "loss", "unfinished", "win"])
COURSE = ["branching", "forced_rate", "lead_changes", "comeback_rate", "decided_at"]


def share(rows: pd.DataFrame, groups: Groups) -> Rates:
    """The interval runs from all unfinished games failing to all succeeding."""
    return Rates.of(rows.value, groups, rows.open)


def mean(rows: pd.DataFrame, groups: Groups) -> Ratios:
    values, groups = _so_far(rows, groups)
    return Ratios.of(values, 1, groups)


def count(rows: pd.DataFrame, groups: Groups) -> Ratios:
    values, groups = _so_far(rows, groups)
    return Ratios.of(values, 1, groups, is_signed=False)


def median(rows: pd.DataFrame, groups: Groups) -> Quantiles:
    return Quantiles.of(*_so_far(rows, groups))


def pace(rows: pd.DataFrame, groups: Groups) -> Ratios:
    return Ratios.of(rows.moves, rows.turns, groups, is_signed=False)


def _so_far(rows: pd.DataFrame, groups: Groups) -> tuple[pd.Series, Groups]:
    """Unfinished games count as far as they got, if that gives them a value."""
    has_value = rows.value.notna().to_numpy()
    return rows.value[has_value], groups.where(has_value)


def seats(bunch: Bunch) -> pd.DataFrame:
    """A row for each game and seat. People's logs may have no endings or scores at all."""
    games = bunch.rows("games", SCHEMAS["games"].names)
    games = games.assign(ending=_without_false_draws(games, bunch.reading.is_graded))
    won = games.reward.where(games.ending == "win", 0.0).where(games.ending.notna())
    return games.assign(won=won, open=games.ending == "unfinished")


def _without_false_draws(seats: pd.DataFrame, is_graded: bool | None) -> pd.Series:
    """Where the reward is shared, or a solitaire's has degrees, what `tie` gives is one of them."""
    if not (is_drawn := seats.ending == "draw").any():
        return seats.ending
    if is_graded is None:
        is_graded = seats.design.isin(graded_designs(wins(seats)))
    return seats.ending.astype(ENDINGS).mask(is_drawn & is_graded, "win")


def wins(seats: pd.DataFrame) -> pd.DataFrame:
    """A row for each sort of won game of each design."""
    won = seats[seats.ending == "win"].groupby(GAME, observed=True)
    least, most = won.reward.min(), won.reward.max()
    is_solitaire = won.seat.max() == 0
    sorts = {"is_solitaire": is_solitaire, "is_partial": least < 1}
    sorts["is_shared"] = (least == most) & (least > 0)
    return pd.DataFrame(sorts).reset_index("design").drop_duplicates(ignore_index=True)


def graded_designs(wins: pd.DataFrame) -> pd.Index:
    designs = wins.groupby("design", observed=True)
    is_graded = designs.is_partial.any().where(designs.is_solitaire.all(), designs.is_shared.all())
    return is_graded.index[is_graded]


def has_rivals(seats: pd.DataFrame) -> bool:
    """Players are no rivals if no game sets one above another, and some are won or lost."""
    is_shared = (seats.groupby(["match", "game"], observed=True).reward.nunique() == 1).all()
    is_cooperative = is_shared and seats.ending.isin(["win", "loss"]).any()
    return bool(seats.seat.max() > 0 and not is_cooperative)


def games(bunch: Bunch) -> pd.DataFrame:
    """A row for each game: that of its first seat."""
    rows = bunch.once(seats)
    return rows[rows.seat == 0]


def column(rows: Values, name: str) -> Values:
    return lambda bunch: bunch.once(rows).assign(value=lambda found: found[name])


def ending(name: str) -> Values:
    def values(bunch: Bunch) -> pd.DataFrame:
        rows = bunch.once(games).dropna(subset="ending")
        return rows.assign(value=rows.ending == name)

    return values


def unfinished(bunch: Bunch) -> pd.DataFrame:
    """That much is known of every game."""
    return ending("unfinished")(bunch).assign(open=False)


def moves_per_turn(bunch: Bunch) -> pd.DataFrame:
    rows = bunch.once(games)
    rows = rows[rows.turns > 0]
    return rows.assign(value=rows.moves / rows.turns)


def last_seats(bunch: Bunch) -> pd.DataFrame:
    rows = bunch.once(seats)
    return rows[rows.seat == rows.groupby(MATCH, observed=True).seat.transform("max")]


def reward_shares(bunch: Bunch) -> pd.DataFrame:
    """Each seat's share of its game's rewards. A game that rewards nobody is shared equally."""
    rows = bunch.once(seats)
    by_game = rows.groupby(GAME, observed=True).reward
    players = by_game.transform("size")
    value = (rows.reward / by_game.transform("sum")).fillna(1 / players)
    return rows.assign(value=value, player_count=players)


def early_exits(bunch: Bunch) -> pd.DataFrame:
    rows = bunch.once(seats)
    rows = rows.assign(value=rows.out <= rows.turns / 2)
    return rows.assign(value=rows.groupby(GAME, observed=True).value.transform("any"))[
        rows.seat == 0
    ]


def event_counts(event: str) -> Values:
    def values(bunch: Bunch) -> pd.DataFrame:
        rows = bunch.once(noted)
        times = rows[rows.event == event].groupby(GAME, observed=True).times.sum()
        found = bunch.once(games).merge(times.rename("value").reset_index(), how="left")
        return found.fillna({"value": 0})

    return values


def noted(bunch: Bunch) -> pd.DataFrame:
    return bunch.rows("events", ["seat", "event", "times"])


def recorded_matches(bunch: Bunch) -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    """For each match, the seats and the moves of its early games."""
    by_match = bunch.once(seats).groupby(MATCH, observed=True)
    found = []
    for match, moves in bunch.rows("moves", EARLY_MOVES, early=True).groupby(MATCH, observed=True):
        rows = by_match.get_group(match)
        found.append((rows[rows.game.isin(moves.game)], moves))
    return found


def courses(bunch: Bunch) -> pd.DataFrame:
    """A row for each early game, with what its moves show."""
    found = [*_courses(bunch)]
    return pd.concat(found) if found else games(bunch).head(0).assign(**dict.fromkeys(COURSE, nan))


def _courses(bunch: Bunch) -> Iterator[Any]:
    for rows, moves in bunch.once(recorded_matches):
        found = pd.DataFrame({"branching": moves.options, "forced_rate": moves.options == 1})
        found = found.groupby(moves.game).mean()
        if rows.seat.max() > 0:
            found = found.join(drama(standings(rows, moves)))
        yield rows[rows.seat == 0].join(found.reindex(columns=COURSE), on="game")
