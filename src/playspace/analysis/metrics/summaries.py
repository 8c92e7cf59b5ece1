"""Metrics for any game: who wins, and how long it takes."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd

from ..statistics.estimates import estimate, joined
from ..statistics.intervals import Estimate, count, mean, median, rate, ratio

METRICS = (
    *("turns", "median_turns", "moves_per_turn", "draw_rate", "unfinished_rate"),
    *("seat_win_rate", "agent_win_rate", "agent_seat_win_rate", "agent_score"),
)
KEYS = ("match", "seat", "entrant", "agent")
COLUMNS = ["design", "match", "game", "deal", "seat", "entrant", "agent"]
COLUMNS += ["reward", "score", "turns", "moves", "ending"]


def summaries(games: pd.DataFrame) -> pd.DataFrame:
    """A shared win counts as its reward. An unfinished game has an unknown outcome.

    People's logs may have no endings or scores at all.
    """
    seats = games.assign(
        won=games.reward.where(games.ending == "win", 0.0), open=games.ending == "unfinished"
    )
    whole, match, agent = seats[seats.seat == 0], ["match"], ["match", "entrant", "agent"]
    decided, scored = seats.dropna(subset="ending"), seats.dropna(subset="score")
    played, ended = whole[whole.turns > 0], decided[decided.seat == 0]
    return joined(
        [
            estimate("turns", "number", whole, match, partial(_cut_short, count, "turns")),
            estimate("median_turns", "number", whole, match, partial(_cut_short, median, "turns")),
            estimate("moves_per_turn", "number", played, match, _pace),
            estimate("draw_rate", "rate", ended, match, _draws),
            estimate("unfinished_rate", "rate", ended, match, lambda g: rate(g.open, g.deal)),
            estimate("seat_win_rate", "rate", decided, [*match, "seat"], _wins),
            estimate("agent_win_rate", "rate", decided, agent, _wins),
            estimate("agent_seat_win_rate", "rate", decided, [*match, "agent", "seat"], _wins),
            estimate("agent_score", "number", scored, agent, partial(_cut_short, mean, "score")),
        ]
    )


def _pace(games: Any) -> Estimate:
    return ratio(games.moves, games.turns, games.deal)


def _wins(games: Any) -> Estimate:
    return rate(games.won, games.deal, games.open)


def _draws(games: Any) -> Estimate:
    return rate(games.ending == "draw", games.deal, games.open)


def _cut_short(method: Callable[..., Estimate], column: str, games: Any) -> Estimate:
    """Unfinished games count as far as they got."""
    return method(games[column], games.deal)._replace(unknown=int(games.open.sum()))
