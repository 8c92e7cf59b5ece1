"""How the games of a match spread in length, and how they come to their ends."""

from collections.abc import Iterator
from math import ceil
from typing import Any

import pandas as pd

from ...statistics.estimates import frame, row
from ...statistics.intervals import quantile, rate
from ..bunches import Bunch
from .leads import TENTHS, leading, standings
from .outcomes import MATCH, games, recorded_matches

PERCENTILES = (5, 50, 95)
BARS = 20  # Of the lengths' histogram.
MOST_ENDINGS = 8


def lengths(bunch: Bunch) -> pd.DataFrame:
    matches = bunch.once(games).groupby(MATCH, observed=True)
    return frame(each for (design, match), rows in matches for each in _spread(design, match, rows))


def _spread(design: str, match: str, rows: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    keys, unknown = {"match": match}, int(rows.open.sum())
    for percent in PERCENTILES:
        found = quantile(rows.turns, rows.deal, percent / 100)._replace(unknown=unknown)
        yield row("turns_percentile", "number", design, keys | {"percent": percent}, found)
    is_long = rows.turns > 2 * rows.turns.median()
    yield row("long_rate", "rate", design, keys, rate(is_long, rows.deal, rows.open & ~is_long))
    low, high = rows.turns.quantile([0.002, 0.998]).astype(int)
    width = ceil((high - low + 1) / BARS)
    for start in range(low, high + 1, width) if high > low else ():
        bar = rate(rows.turns.between(start, start + width - 1), rows.deal)
        found = bar._replace(value=bar.value / width, low=bar.low / width, high=bar.high / width)
        middle = {"length": start + (width - 1) / 2}
        yield row("length_share", "share", design, keys | middle, found._replace(unknown=unknown))


def last_moves(bunch: Bunch) -> pd.DataFrame:
    found = []
    for seats, moves in bunch.once(recorded_matches):
        last = moves.drop_duplicates("game", keep="last")
        is_open = last.game.isin(seats.game[seats.open])
        kinds = last.kind[~is_open].astype(str).value_counts().index[:MOST_ENDINGS]
        for kind in kinds:
            keys = {"match": last["match"].iloc[0], "kind": kind}
            share = rate(last.kind == kind, last.deal, is_open)
            found.append(row("last_move", "rate", last.design.iloc[0], keys, share))
    return frame(found)


def leaders(bunch: Bunch) -> pd.DataFrame:
    found = []
    for seats, moves in bunch.once(recorded_matches):
        if seats.seat.max() == 0:
            continue
        rounds = standings(seats, moves)
        for percent in TENTHS:
            if len(led := leading(rounds, percent)):
                keys = {"match": seats["match"].iloc[0], "percent": percent}
                share = rate(led.leader == led.winner, led.deal, led.open)
                found.append(row("leader_wins", "rate", seats.design.iloc[0], keys, share))
    return frame(found)
