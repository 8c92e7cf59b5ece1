"""What a game is played for, as the rewards of its games show."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ..bunches import Bunch
from .outcomes import GAME, has_rivals, reward_shares

Sort = Literal["solitaire", "cooperative", "stakes", "wins"]
Side = tuple[int, ...]  # Seats.


@dataclass(frozen=True)
class Payoffs:
    sort: Sort
    players: int
    spread: float = 0.5  # The standard deviation of a seat's reward.
    # For stakes, if the score is a linear function of the reward: its slope and intercept.
    scoring: tuple[float, float] | None = None
    winners: float = 1.0  # The mean number who share a win.
    differing: float = 1.0  # With no rivals: the chance that two games have different results.

    @property
    def has_rivals(self) -> bool:
        return self.sort in ("stakes", "wins")

    @property
    def even(self) -> float:
        """The share of a duel that an agent gets against its equals."""
        return 1 / self.players if self.has_rivals else 0.5

    @property
    def edge_unit(self) -> float:
        """What one agent's edge in a duel shrinks by, against a plain game of winning and losing.

        Small stakes add up. In a team of k, a seat makes 1/k of the decisions and gets 1/k of the
        win. With no rivals, only the games that differ can show skill.
        """
        if self.sort == "stakes":
            return self.spread
        return 1 / self.winners**2 if self.has_rivals else self.differing or 1.0

    @property
    def greatest_edge(self) -> float:
        return (1 - self.winners * self.even) * self.edge_unit


def payoffs_of(seats: pd.DataFrame) -> Payoffs:
    """From rows of `games` of one design."""
    players = int(seats.seat.max()) + 1
    if not has_rivals(seats):
        sort: Sort = "cooperative" if players > 1 else "solitaire"
        return Payoffs(sort, players, differing=_chance_to_differ(seats))
    finished = seats[seats.ending != "unfinished"]
    if not _are_stakes(rewards := _rewards(finished)):
        return Payoffs("wins", players, winners=_winners(rewards))
    slope, intercept = np.polyfit(finished.reward, finished.score.fillna(0), 1)
    is_linear = np.allclose(slope * finished.reward + intercept, finished.score)
    scoring = (
        (slope, intercept) if is_linear and (finished.score != finished.reward).any() else None
    )
    return Payoffs("stakes", players, float(finished.reward.std()), scoring)


def _chance_to_differ(seats: pd.DataFrame) -> float:
    """That two games differ in reward or score. Each match counts the same."""
    games = seats.fillna({"score": 0}).groupby(["match", "game"], observed=True)
    results = games[["reward", "score"]].sum().groupby("match", observed=True)
    shares = results.value_counts(normalize=True).groupby(["reward", "score"]).sum()
    return float(1 - ((shares / results.ngroups) ** 2).sum())


def _winners(rewards: np.ndarray) -> float:
    """In a game that someone wins and someone loses."""
    winners = (rewards > 0).sum(axis=1)
    decided = winners[(winners > 0) & (winners < rewards.shape[1])]
    return float(decided.mean()) if len(decided) else 1.0


def side_shares(bunch: Bunch) -> pd.DataFrame:
    """For designs with teams, a row for each game and side, with its share of the rewards."""
    seats = bunch.once(reward_shares)
    found = [seats.head(0).assign(side="")]
    for _, rows in seats[seats.player_count > 2].groupby("design", observed=True):
        if sides := _sides(_rewards(rows[~rows.open])):
            names = {seat: "+".join(map(str, side)) for side in sides for seat in side}
            rows = rows.assign(side=rows.seat.map(names))
            by_side = rows.groupby([*GAME, "side"], observed=True).value
            # In a draw the sides are even, whatever their sizes.
            value = by_side.transform("sum").where(rows.ending == "win", 1 / len(sides))
            found.append(rows.assign(value=value).drop_duplicates([*GAME, "side"]))
    return pd.concat(found)


def _rewards(seats: pd.DataFrame) -> np.ndarray:
    """By game and seat."""
    return seats.pivot(index=["match", "game"], columns="seat", values="reward").to_numpy()


def _are_stakes(rewards: np.ndarray) -> bool:
    """In some game, a player gets something but less than another."""
    return bool(((rewards > 0) & (rewards < rewards.max(axis=1, keepdims=True, initial=0))).any())


def _sides(rewards: np.ndarray) -> list[Side]:
    """Seats are a team if they always get the same, and have beaten someone. [] if none is."""
    if not len(rewards) or _are_stakes(rewards):
        return []
    sides: dict[object, Side] = {}
    for seat, own in enumerate(rewards.T):
        key = own.tobytes() if (own > rewards.min(axis=1)).any() else seat
        sides[key] = (*sides.get(key, ()), seat)
    return [*sides.values()] if len(sides) < rewards.shape[1] else []
