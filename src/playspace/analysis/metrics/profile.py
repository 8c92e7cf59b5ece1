"""What a playtest measures in one agent's games against itself."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..statistics.estimates import estimate, frame, row
from ..statistics.intervals import quantile, rate
from .chains import chains
from .decisions import Decisions
from .duels import with_shares
from .leads import TENTHS, leading, standings
from .per_game import means, per_game
from .preferences import preferences
from .spaces import options

PERCENTILES = (5, 50, 95)
BARS = 20  # Of the lengths' histogram.
MOST_ENDINGS = 8


def seats(games: pd.DataFrame, design: str) -> pd.DataFrame:
    """Each seat's share of the rewards, under the name of the design that is being tested."""
    rows = with_shares(games).assign(design=design, player_count=games.seat.max() + 1)
    by = ["agent", "player_count", "seat"]
    return estimate("seat_share", "rate", rows, by, lambda g: rate(g.share, g.deal))


def profile(played: Mapping[str, Any], has_leads: bool) -> Iterator[pd.DataFrame]:
    games, moves = (played[name].to_pandas() for name in ("games", "moves"))
    whole, design, who = (
        games[games.seat == 0],
        games.design.iloc[0],
        {"agent": games.agent.iloc[0]},
    )
    yield means(per_game(played, has_leads), design, who)
    yield frame(row(k, unit, design, who | keys, x) for k, unit, keys, x in _lengths(whole))
    if moves.empty:
        return
    yield options(moves)
    last = moves[moves.game.isin(whole.game[whole.ending != "unfinished"])]
    last = last.drop_duplicates("game", keep="last")
    yield frame(
        row("last_move", "rate", design, who | {"kind": kind}, rate(last.kind == kind, last.deal))
        for kind in last.kind.value_counts().index[:MOST_ENDINGS]
    )
    if has_leads:
        rounds = standings(games, moves)
        yield frame(
            row("leader_wins", "rate", design, who | {"percent": percent}, rate(won, led.deal))
            for percent in TENTHS
            if len(won := (led := leading(rounds, percent)).leader == led.winner)
        )


def habits(played: Mapping[str, Any]) -> Iterator[pd.DataFrame]:
    if len(choices := played["choices"].to_pandas()):
        yield preferences(choices, played["games"].to_pandas())
        yield chains(Decisions.of(choices))


def _lengths(games: pd.DataFrame) -> Iterator[tuple[str, Any, dict[str, Any], Any]]:
    for percent in PERCENTILES:
        found = quantile(games.turns, games.deal, percent / 100)
        yield "turns_percentile", "number", {"percent": percent}, found
    yield "long_rate", "rate", {}, rate(games.turns > 2 * games.turns.median(), games.deal)
    low, high = games.turns.quantile([0.002, 0.998]).astype(int)
    width = max(1, int(np.ceil((high - low + 1) / BARS)))
    for start in range(low, high + 1, width) if high > low else ():
        within = games.turns.between(start, start + width - 1)
        found = rate(within, games.deal)
        each = found._replace(**{k: getattr(found, k) / width for k in ("value", "low", "high")})
        yield "length_share", "share", {"length": start + (width - 1) / 2}, each
