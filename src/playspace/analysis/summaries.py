"""Metrics for any game: who wins, how long it takes, and how much there is to choose from."""

from typing import Any

import pandas as pd

from .estimates import estimate, joined
from .intervals import Estimate, mean, rate

METRICS = (
    *("turns", "draw_rate", "unfinished_rate"),
    *("seat_win_rate", "agent_win_rate", "agent_score", "options"),
)
KEYS = ("match", "seat", "entrant", "agent", "turn")
GAME_COLUMNS = ["design", "match", "deal", "seat", "entrant", "agent"]
GAME_COLUMNS += ["reward", "score", "turns", "ending"]
MOVE_COLUMNS = ["design", "match", "deal", "turn", "options"]


def summaries(games: pd.DataFrame) -> pd.DataFrame:
    """A shared win counts as its reward. An unfinished game has an unknown outcome."""
    seats = games.assign(
        won=games.reward.where(games.ending == "win", 0.0), open=games.ending == "unfinished"
    )
    whole, match, agent = seats[seats.seat == 0], ["match"], ["match", "entrant", "agent"]
    return joined(
        [
            estimate("turns", "number", whole, match, lambda g: _cut_short(g.turns, g)),
            estimate("draw_rate", "rate", whole, match, _draws),
            estimate("unfinished_rate", "rate", whole, match, lambda g: rate(g.open, g.deal)),
            estimate("seat_win_rate", "rate", seats, [*match, "seat"], _wins),
            estimate("agent_win_rate", "rate", seats, agent, _wins),
            estimate("agent_score", "number", seats, agent, lambda g: _cut_short(g.score, g)),
        ]
    )


def options_by_turn(moves: pd.DataFrame) -> pd.DataFrame:
    """The mean number of legal moves, in the games that last that long."""
    return estimate(
        "options", "number", moves, ["match", "turn"], lambda g: mean(g.options, g.deal)
    )


def _wins(games: Any) -> Estimate:
    return rate(games.won, games.deal, games.open)


def _draws(games: Any) -> Estimate:
    return rate(games.ending == "draw", games.deal, games.open)


def _cut_short(values: Any, games: Any) -> Estimate:
    """Unfinished games count as far as they got."""
    return mean(values, games.deal)._replace(unknown=int(games.open.sum()))
