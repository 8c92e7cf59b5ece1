"""Metrics for any game: who wins, and how long it takes."""

from typing import Any

import pandas as pd

from .estimates import estimate, joined
from .intervals import Estimate, mean, median, rate, ratio

METRICS = (
    *("turns", "median_turns", "moves_per_turn", "draw_rate", "unfinished_rate"),
    *("seat_win_rate", "agent_win_rate", "agent_seat_win_rate", "agent_score"),
)
KEYS = ("match", "seat", "entrant", "agent")
COLUMNS = ["design", "match", "game", "deal", "seat", "entrant", "agent"]
COLUMNS += ["reward", "score", "turns", "moves", "ending"]


def summaries(games: pd.DataFrame) -> pd.DataFrame:
    """A shared win counts as its reward. An unfinished game has an unknown outcome."""
    seats = games.assign(
        won=games.reward.where(games.ending == "win", 0.0), open=games.ending == "unfinished"
    )
    whole, match, agent = seats[seats.seat == 0], ["match"], ["match", "entrant", "agent"]
    return joined(
        [
            estimate(
                "turns", "number", whole, match, lambda g: _cut_short(mean(g.turns, g.deal), g)
            ),
            estimate(
                "median_turns",
                "number",
                whole,
                match,
                lambda g: _cut_short(median(g.turns, g.deal), g),
            ),
            estimate(
                "moves_per_turn",
                "number",
                whole[whole.turns > 0],
                match,
                lambda g: ratio(g.moves, g.turns, g.deal),
            ),
            estimate("draw_rate", "rate", whole, match, _draws),
            estimate("unfinished_rate", "rate", whole, match, lambda g: rate(g.open, g.deal)),
            estimate("seat_win_rate", "rate", seats, [*match, "seat"], _wins),
            estimate("agent_win_rate", "rate", seats, agent, _wins),
            estimate("agent_seat_win_rate", "rate", seats, [*match, "agent", "seat"], _wins),
            estimate(
                "agent_score",
                "number",
                seats,
                agent,
                lambda g: _cut_short(mean(g.score, g.deal), g),
            ),
        ]
    )


def _wins(games: Any) -> Estimate:
    return rate(games.won, games.deal, games.open)


def _draws(games: Any) -> Estimate:
    return rate(games.ending == "draw", games.deal, games.open)


def _cut_short(found: Estimate, games: Any) -> Estimate:
    """Unfinished games count as far as they got."""
    return found._replace(unknown=int(games.open.sum()))
