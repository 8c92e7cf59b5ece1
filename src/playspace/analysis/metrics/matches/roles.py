"""How each role fares, apart from the seats that it sits in."""

from collections.abc import Iterator
from itertools import permutations
from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from ...statistics.estimates import frame, row
from ...statistics.intervals import Estimate, difference, rate
from ..bunches import Bunch
from .outcomes import MATCH, has_rivals, noted, seats

NO_ROLE = "no role"
MOST_MATCHED = 12  # Roles, the commonest, that are set against each other.
Row = tuple[Any, ...]


def role_rates(bunch: Bunch) -> pd.DataFrame:
    if not bunch.reading.roles:
        return frame([])
    notes = bunch.once(noted)
    notes = notes[notes.event.isin(bunch.reading.roles) & (notes.times != 0)]
    players = bunch.once(seats).groupby(MATCH, observed=True)
    return frame(
        each
        for (design, match), own in notes.groupby(MATCH, observed=True)
        for each in _of_match(design, match, players.get_group((design, match)), own)
    )


def _of_match(design: str, match: str, rows: pd.DataFrame, notes: pd.DataFrame) -> Iterator[Row]:
    rows, holders = rows.reset_index(drop=True), _holders(rows, notes)
    rates = {role: _rate(rows, has) for role, has in holders.items()}
    if not (rates := {role: found for role, found in rates.items() if not isnan(found.value)}):
        return
    even, edges = _even(rows, [found.value for found in rates.values()]), []
    for role, found in rates.items():
        keys, games = {"match": match, "role": role}, rows.game[holders[role]].nunique()
        edges.append(edge := _shifted(found, -even))
        yield row("role_win_rate", "rate", design, keys, found, games)
        yield row("role_edge", "share", design, keys, edge, games)
    yield row("role_gap", "share", design, {"match": match}, _gap(edges), rows.game.nunique())
    commonest = holders[[*rates]].sum().nlargest(MOST_MATCHED).index.sort_values()
    rivals = holders[commonest].groupby(rows.game).transform("sum") - holders[commonest]
    luck = rows.groupby("seat").reward.transform("mean") - rows.reward.mean()
    for role, rival in permutations(commonest, 2):
        if len(met := rows[holders[role] & (rivals[rival] > 0)]):
            found = _within_bounds(_shifted(_raw_rate(met), -luck[met.index].mean()))
            keys = {"match": match, "role": role, "rival": rival}
            yield row("matchup_win_rate", "rate", design, keys, found, met.game.nunique())


def _holders(rows: pd.DataFrame, notes: pd.DataFrame) -> pd.DataFrame:
    """A column for each role, which says of each row of `games` whether it had that."""
    places = pd.MultiIndex.from_frame(rows[["game", "seat"]])
    held = notes.assign(event=notes.event.astype(str)).set_index(["game", "seat", "event"]).times
    holders = held.unstack().reindex(places).notna().reset_index(drop=True)
    holders = holders.loc[:, ~holders.all()]
    return holders.assign(**{NO_ROLE: ~holders.any(axis=1)})


def _rate(rows: pd.DataFrame, has: pd.Series) -> Estimate:
    """Its players are set beside others in the same seat, so one that keeps to a seat has none."""
    stratum = rows.groupby(["seat", "agent"], observed=True).ngroup()
    lead = difference(rows.reward, has, stratum, rows.deal)
    if isnan(lead.value):
        return lead
    others = 1 - has.mean()
    value, reach = rows.reward.mean() + others * lead.value, others * (lead.high - lead.value)
    found = _raw_rate(rows[has])
    found = _shifted(found, value - found.value)
    low, high = np.fmin(found.low, value - reach), np.fmax(found.high, value + reach)
    return _within_bounds(found._replace(low=low, high=high))


def _raw_rate(rows: pd.DataFrame) -> Estimate:
    return rate(rows.reward, rows.deal, rows.open)


def _even(rows: pd.DataFrame, rates: list[float]) -> float:
    """Where sides differ in size, so does the mean reward, and fair roles meet in the middle."""
    won = rows[rows.ending == "win"].groupby("game").reward.sum()
    if has_rivals(rows) and won.max() - won.min() > 0.99:
        return (min(rates) + max(rates)) / 2
    return float(rows.reward[~rows.open].mean())


def _gap(edges: list[Estimate]) -> Estimate:
    value = max(abs(edge.value) for edge in edges)
    low = max(max(edge.low, -edge.high, 0.0) for edge in edges)
    high = max(max(edge.high, -edge.low) for edge in edges)
    return Estimate(value, low, high, max(x.n for x in edges), max(x.unknown for x in edges))


def _shifted(found: Estimate, by: float) -> Estimate:
    return found._replace(value=found.value + by, low=found.low + by, high=found.high + by)


def _within_bounds(found: Estimate) -> Estimate:
    value, low, high = np.clip(found[:3], 0, 1).tolist()
    return found._replace(value=value, low=low, high=high)
