"""Who leads as a game goes on, from the `leader` of its moves."""

import numpy as np
import pandas as pd

TENTHS = range(10, 100, 10)


def standings(games: pd.DataFrame, moves: pd.DataFrame) -> pd.DataFrame:
    """The leader after each round of a match's games that one player won, or that are `open`.

    After each turn, the lead would often pass just because one player has had a turn more.
    """
    is_best = games.reward == games.groupby("game").reward.transform("max")
    won = games[(games.ending == "win") & is_best].drop_duplicates("game", keep=False)
    unfinished = games[(games.ending == "unfinished") & (games.seat == 0)]
    won = pd.concat([won.assign(winner=won.seat, open=False), unfinished.assign(open=True)])
    ends = moves.drop_duplicates(["game", "turn"], keep="last")
    rows = ends[["game", "turn", "leader"]].merge(won[["game", "deal", "winner", "turns", "open"]])
    is_last = rows.turn == rows.turns
    rows = rows[
        is_last | (rows.turn % (1 if _is_simultaneous(moves) else games.seat.max() + 1) == 0)
    ]
    return rows.assign(
        progress=rows.turn / rows.turns, leader=rows.leader.mask(is_last, rows.winner)
    )


def _is_simultaneous(moves: pd.DataFrame) -> bool:
    """Turns with reactions have several movers too, but only a round always opens with seat 0."""
    turns = moves.groupby(["game", "turn"]).seat.agg(["first", "nunique"])
    return turns["nunique"].mean() > 1.5 and not turns["first"][turns["nunique"] > 1].any()


def drama(rounds: pd.DataFrame) -> pd.DataFrame:
    """By game: changes of lead, whether the winner was behind halfway, and when they took over."""
    rounds = rounds[~rounds.open]
    led = rounds.dropna(subset="leader")
    before = led.groupby("game").leader.shift()
    changes = (before.notna() & (before != led.leader)).groupby(led.game).sum()
    half = leading(rounds, 50).set_index("game")
    behind = (half.leader != half.winner).reindex(changes.index, fill_value=False)
    doubt = rounds.progress.where(rounds.leader != rounds.winner, 0.0).groupby(rounds.game)
    settled = rounds.progress.where(rounds.progress > doubt.transform("max"), np.inf)
    found = {"lead_changes": changes, "comeback_rate": behind}
    return pd.DataFrame(found | {"decided_at": settled.groupby(rounds.game).min()}).astype(float)


def leading(rounds: pd.DataFrame, percent: int) -> pd.DataFrame:
    """The games that have a leader so far through them."""
    early = rounds[rounds.progress <= percent / 100]
    return early.drop_duplicates("game", keep="last").dropna(subset="leader")
