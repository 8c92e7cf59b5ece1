"""What a game is played for, as the rewards of its games show."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from .bunches import Bunch
from .outcomes import GAME, reward_shares

Sort = Literal["solitaire", "cooperative", "stakes", "wins"]
Side = tuple[int, ...]  # Seats.


@dataclass(frozen=True)
class Payoffs:
    sort: Sort
    players: int
    spread: float = 0.5  # The standard deviation of a seat's reward.
    # For stakes, if the score is a linear function of the reward: its slope and intercept.
    scoring: tuple[float, float] | None = None

    @property
    def has_rivals(self) -> bool:
        return self.sort in ("stakes", "wins")

    @property
    def even(self) -> float:
        """The share of a duel that an agent gets against its equals."""
        return 1 / self.players if self.has_rivals else 0.5


def payoffs_of(seats: pd.DataFrame) -> Payoffs:
    """From rows of `games` of one design."""
    players = int(seats.seat.max()) + 1
    if not has_rivals(seats):
        return Payoffs("cooperative" if players > 1 else "solitaire", players)
    finished = seats[seats.ending != "unfinished"]
    if not _are_stakes(_rewards(finished)):
        return Payoffs("wins", players)
    slope, intercept = np.polyfit(finished.reward, finished.score.fillna(0), 1)
    is_linear = np.allclose(slope * finished.reward + intercept, finished.score)
    scoring = (
        (slope, intercept) if is_linear and (finished.score != finished.reward).any() else None
    )
    return Payoffs("stakes", players, float(finished.reward.std()), scoring)


def has_rivals(seats: pd.DataFrame) -> bool:
    """Players are no rivals if no game sets one above another, and some are won or lost."""
    is_shared = (seats.groupby(["match", "game"], observed=True).reward.nunique() == 1).all()
    is_cooperative = is_shared and seats.ending.isin(["win", "loss"]).any()
    return bool(seats.seat.max() > 0 and not is_cooperative)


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
