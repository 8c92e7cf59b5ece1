"""What each game is worth to a metric, and how those values become an estimate.

A function of values gives rows of `games` with a `value`, which is empty where it does not apply.
The column `open` marks the games that are unfinished.
"""

from collections.abc import Callable, Iterator
from math import nan
from typing import Any

import pandas as pd

from ...tables.schemas import SCHEMAS
from ..statistics import intervals
from ..statistics.intervals import Estimate
from .bunches import Bunch
from .leads import drama, standings

Values = Callable[[Bunch], pd.DataFrame]
Estimator = Callable[[pd.DataFrame], Estimate]
MATCH, GAME = ["design", "match"], ["design", "match", "game"]
EARLY_MOVES = ["seat", "turn", "kind", "options", "leader"]
COURSE = ["branching", "forced_rate", "lead_changes", "comeback_rate", "decided_at"]


def share(rows: pd.DataFrame) -> Estimate:
    """The interval runs from all unfinished games failing to all succeeding."""
    return intervals.rate(rows.value, rows.deal, rows.open)


def certain_share(rows: pd.DataFrame) -> Estimate:
    return intervals.rate(rows.value, rows.deal)


def so_far(method: Callable[..., Estimate]) -> Estimator:
    """Unfinished games count as far as they got, and are counted as unknown."""

    def estimator(rows: pd.DataFrame) -> Estimate:
        known = rows[rows.value.notna()]
        found = method(known.value, known.deal) if len(known) else Estimate(nan, nan, nan, 0)
        return found._replace(unknown=int(rows.open.sum()))

    return estimator


def pace(rows: pd.DataFrame) -> Estimate:
    found = intervals.ratio(rows.moves, rows.turns, rows.deal)
    return found._replace(unknown=int(rows.open.sum()))


def seats(bunch: Bunch) -> pd.DataFrame:
    """A row for each game and seat. People's logs may have no endings or scores at all."""
    games = bunch.rows("games", SCHEMAS["games"].names)
    games = games.assign(ending=_without_false_draws(games))
    won = games.reward.where(games.ending == "win", 0.0).where(games.ending.notna())
    return games.assign(won=won, open=games.ending == "unfinished")


def _without_false_draws(seats: pd.DataFrame) -> pd.Series:
    """Where the reward is shared, or a solitaire's has degrees, what `tie` gives is one of them."""
    if not (is_drawn := seats.ending == "draw").any():
        return seats.ending
    won = seats[seats.ending == "win"].groupby("design", observed=True)
    graded = [design for design, rows in won if _is_graded(rows)]
    return seats.ending.mask(is_drawn & seats.design.isin(graded), "win")


def _is_graded(won: pd.DataFrame) -> bool:
    if won.seat.max() == 0:
        return bool((won.reward < 1).any())
    return bool((won.reward > 0).all()) and not has_rivals(won)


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


def moves_per_turn(bunch: Bunch) -> pd.DataFrame:
    rows = bunch.once(games).query("turns > 0")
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
