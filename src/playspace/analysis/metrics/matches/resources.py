"""What winners and losers have as a game goes on, and where their points come from."""

from math import ceil

import numpy as np
import pandas as pd

from ...statistics.estimates import estimate, joined
from ...statistics.intervals import Estimate, count

WINNERS, LOSERS = "winners", "losers"
MOST_ROUNDS, MOST_RESOURCES, MOST_SOURCES = 24, 8, 40
SHOWN = 0.75  # Of games end within the rounds that are shown. Later ones are a biased few.
FEWEST_GAMES = 5
NEARLY_ONE = 0.25  # How far from one point a unit of an event may be, for it to be points.


def resources(held: pd.DataFrame, seats: pd.DataFrame) -> pd.DataFrame:
    """`held` has a column for each resource, by game, seat and round. `seats` is from `games`."""
    varies = (
        held.groupby(level=["game", "seat"]).nunique().gt(2).mean()
    )  # A name or a flag does not.
    held = held[[*varies.index[varies > 0.1]]].dropna(axis="columns")
    if held.empty:
        return joined([])
    held = held.loc[:, ~held.T.duplicated()].iloc[:, :MOST_RESOURCES]
    rows = _long(held, "resource").merge(_results(seats))
    last = int(np.nan_to_num(rows.groupby("game")["round"].max().quantile(SHOWN)))
    rows = rows[rows["round"].isin(range(0, last + 1, max(1, ceil(last / MOST_ROUNDS))))]
    found = estimate("resource", "number", rows, ["resource", "result", "round"], _mean)
    return found[found.n >= FEWEST_GAMES]


def points(events: pd.DataFrame, seats: pd.DataFrame) -> pd.DataFrame:
    """Of the events that the score follows point for point: a player's mean amount in a game."""
    amounts = events.set_index(["game", "seat", "event"]).times.unstack()
    rows = _results(seats).dropna(subset="score")
    amounts = amounts.reindex(pd.MultiIndex.from_frame(rows[["game", "seat"]])).fillna(0)
    amounts = amounts[amounts.std().nlargest(MOST_SOURCES).loc[lambda spread: spread > 0].index]
    if amounts.empty or len(rows) < 4 * amounts.shape[1]:
        return joined([])
    centred = (amounts - amounts.mean()).to_numpy(float)
    slopes = np.linalg.lstsq(centred, rows.score - rows.score.mean(), rcond=None)[0]
    signed = (amounts * np.sign(slopes)).loc[:, np.abs(np.abs(slopes) - 1) < NEARLY_ONE]
    rows = _long(signed, "event").merge(rows)
    return estimate("points", "number", rows, ["event", "result"], _mean)


def _long(wide: pd.DataFrame, name: str) -> pd.DataFrame:
    """A row for each cell. The columns have an author's names, which may be any of ours."""
    return wide.rename_axis(columns=name).stack().rename("value").reset_index()


def _results(seats: pd.DataFrame) -> pd.DataFrame:
    """Draws and unfinished games have neither winners nor losers."""
    decided = seats[seats.ending.isin(["win", "loss"])]
    best = decided.groupby("game").reward.transform("max")
    has_won = (decided.reward == best) & (best > 0)
    columns = decided[["design", "game", "deal", "seat", "score"]]
    return columns.assign(result=np.where(has_won, WINNERS, LOSERS))


def _mean(rows: pd.DataFrame) -> Estimate:
    return count(rows.value, rows.deal)
