"""Numbers that each game of a match has. Their means are what designs are compared and tuned by."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ..statistics.estimates import Unit, adjusted, frame, row
from ..statistics.intervals import Estimate, count, difference, mean, rate, wilson
from .leads import drama, standings

OF_GAMES = (
    *("turns", "moves", "first_seat_win_rate", "last_seat_win_rate", "agent_win_rate"),
    *("agent_score", "draw_rate", "no_winner_rate", "unfinished_rate", "early_exit_rate"),
)
OF_MOVES = ("branching", "forced_rate")
OF_LEADS = ("lead_changes", "comeback_rate", "decided_at")
EVENT = "events."


def metric_names(events: Iterable[str], has_leads: bool) -> list[str]:
    return [*OF_GAMES, *OF_MOVES, *OF_LEADS * has_leads, *(EVENT + event for event in events)]


def per_game(played: Mapping[str, Any], has_leads: bool) -> pd.DataFrame:
    """A row for each game: its `deal`, and each metric that its tables give."""
    games, moves, events = (played[name].to_pandas() for name in ("games", "moves", "events"))
    games["won"] = games.reward.where(games.ending == "win", 0.0)
    first, last, entrant = (
        games[chosen].set_index("game")
        for chosen in (games.seat == 0, games.seat == games.seat.max(), games.entrant == 0)
    )
    columns = [first.turns, first.moves, first.won, last.won, entrant.won, entrant.score]
    columns += [first.ending == ending for ending in ("draw", "loss", "unfinished")]
    columns += [(games.out <= games.turns / 2).groupby(games.game).any()]
    found = dict(zip(OF_GAMES, columns, strict=True))
    for event, rows in events.groupby("event"):
        found[f"{EVENT}{event}"] = rows.groupby("game").times.sum()
    if len(moves):
        found["branching"] = moves.groupby("game").options.mean()
        found["forced_rate"] = (moves.options == 1).groupby(moves.game).mean()
        found |= dict(drama(standings(games, moves)).items()) if has_leads else {}
    return pd.DataFrame(found).astype(float).assign(deal=first.deal)


def means(games: pd.DataFrame, design: str, keys: Mapping[str, Any]) -> pd.DataFrame:
    rows = []
    for metric in games.columns.drop("deal"):
        if len(known := games[[metric, "deal"]].dropna()):
            method = mean if metric == "agent_score" else count
            is_binary = metric.endswith("_rate") and metric not in OF_MOVES
            found = (rate if is_binary else method)(known[metric], known.deal)
            rows.append(row(metric, unit_of(metric), design, keys, found, len(known)))
    return frame(rows)


def differences(a: pd.DataFrame, b: pd.DataFrame) -> pd.DataFrame:
    """Each metric of `b` less that of `a`. Games of one deal are paired, which cancels its luck."""
    both, rows = pd.concat([a.assign(side=0), b.assign(side=1)]), []
    for metric in both.columns.drop(["deal", "side"]):
        if (known := both[[metric, "deal", "side"]].dropna()).side.nunique() == 2:
            found = difference(known[metric], known.side, np.zeros(len(known)), known.deal)
            if unit_of(metric) != "number":
                found = _cautious(found)
            unit: Unit = "number" if unit_of(metric) == "number" else "share"
            rows.append(row(metric, unit, "", {}, found, len(known) // 2))
    found_all = frame(rows)
    return found_all.assign(q=adjusted(found_all.p.fillna(1)))


def unit_of(metric: str) -> Unit:
    is_share = not metric.startswith(EVENT) and metric.endswith(("_rate", "_at"))
    return "share" if is_share else "number"


def _cautious(found: Estimate) -> Estimate:
    """That no deal differed from the others does not show that none would."""
    if found.high - found.low > 1e-12:
        return found
    reach = wilson(0, found.n)[1]
    low, high = max(found.value - reach, -1.0), min(found.value + reach, 1.0)
    return found._replace(low=low, high=high, p=0.5 ** (found.n - 1) if found.value else 1.0)
