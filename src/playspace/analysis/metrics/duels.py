"""How agents fare against each other, and their ratings."""

from collections.abc import Sequence
from math import log
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..statistics.intervals import Estimate, Z, exact, rate

ELO = 400 / log(10)  # Points for odds of e to 1.
ROUNDS = 50


class Duel(NamedTuple):
    agent: str
    over: str
    rivals: int  # Copies of `over` at the table.
    share: Estimate  # Of the rewards. Between equals it is 1 / (1 + rivals).
    games: int


def with_shares(games: pd.DataFrame) -> pd.DataFrame:
    """Each seat's share of its game's rewards. A game that rewards nobody is shared equally."""
    by_game = games.groupby("game").reward
    share = games.reward / by_game.transform("sum")
    return games.assign(share=share.fillna(1 / by_game.transform("size")))


def head_to_head(games: pd.DataFrame) -> Duel:
    """The first entrant of a match, against a table of another agent."""
    seats = with_shares(games)
    own, others = seats[seats.entrant == 0], seats[seats.entrant > 0]
    found = rate(own.share, own.deal)
    return Duel(own.agent.iloc[0], others.agent.iloc[0], len(others) // len(own), found, len(own))


def side_by_side(games: pd.DataFrame, others: pd.DataFrame) -> Duel:
    """Where players are not rivals: how often one's game ends better than one of the other's."""
    ours, theirs = (each.groupby("game")[["reward", "score"]].sum() for each in (games, others))
    reward, score = np.sign((ours - theirs).dropna().to_numpy()).T
    found = rate((1 + np.where(reward, reward, score)) / 2, np.arange(len(reward)))
    return Duel(games.agent.iloc[0], others.agent.iloc[0], 1, found, len(reward))


def ratings(duels: Sequence[Duel]) -> dict[str, Estimate]:
    """Elo points above the first duel's `over`, by Bradley and Terry's model, as Luce extends it.

    Each duel gets one imagined game that is drawn, which keeps a clean sweep finite.
    """
    names = [*dict.fromkeys(name for duel in duels for name in (duel.over, duel.agent))]
    sides = np.array([[(k == d.agent) - (k == d.over) for k in names[1:]] for d in duels], float)
    rivals, games = (np.array([getattr(d, k) for d in duels], float) for k in ("rivals", "games"))
    wins = np.array([duel.share.value for duel in duels]) * games + 1 / (1 + rivals)
    strengths = np.zeros(len(names) - 1)
    for _ in range(ROUNDS):
        chance = 1 / (1 + rivals * np.exp(-sides @ strengths))
        spread = np.linalg.inv((sides.T * (games + 1) * chance * (1 - chance)) @ sides)
        step = spread @ sides.T @ (wins - (games + 1) * chance)
        strengths += step / max(1.0, np.abs(step).max())
    reaches, total = Z * ELO * np.sqrt(np.diag(spread)), int(games.sum())
    return {names[0]: exact(0.0, total)} | {
        name: Estimate(x, x - reach, x + reach, total)
        for name, x, reach in zip(names[1:], ELO * strengths, reaches, strict=True)
    }
