"""How agents fare against each other, and their ratings."""

import warnings
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from math import log
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...statistics.estimates import frame, row
from ...statistics.intervals import Estimate, exact, rate
from ...statistics.totals import Z
from ..bunches import Bunch
from .outcomes import has_rivals, reward_shares

ELO = 400 / log(10)  # Points for odds of e to 1.
BASELINE = "random"


class Duel(NamedTuple):
    agent: str
    over: str
    rivals: int  # Copies of `over` at the table.
    share: Estimate  # Of the rewards. Between equals it is 1 / (1 + rivals).
    games: int


def duel_shares(bunch: Bunch) -> pd.DataFrame:
    return frame(
        row("duel_share", "rate", design, {"agent": agent, "against": over}, found, games)
        for design, seats in bunch.once(reward_shares).groupby("design", observed=True)
        for agent, over, _, found, games in _duels(seats, both_ways=True)
    )


def agent_ratings(bunch: Bunch) -> pd.DataFrame:
    return frame(
        row("rating", "number", design, {"agent": agent}, rating)
        for design, seats in bunch.once(reward_shares).groupby("design", observed=True)
        for agent, rating in ratings(_duels(seats, both_ways=False)).items()
    )


def _duels(seats: pd.DataFrame, both_ways: bool) -> list[Duel]:
    matches = [rows for _, rows in seats.groupby("match", observed=True)]
    alone = [rows for rows in matches if rows.agent.nunique() == 1]
    met = [duel for rows in matches for duel in _head_to_head(rows)]
    if met or all(map(has_rivals, alone)):
        return met
    pairs = permutations(alone, 2) if both_ways else combinations(alone, 2)
    return [_side_by_side(*pair) for pair in pairs]


def _head_to_head(seats: pd.DataFrame) -> Iterator[Duel]:
    """The first entrant of a match, if it is at a table of one other agent."""
    own, others = seats[seats.entrant == 0], seats[seats.entrant > 0]
    if others.agent.nunique() == 1 and (over := others.agent.iloc[0]) != own.agent.iloc[0]:
        share = rate(own.value, own.deal, own.open)
        yield Duel(own.agent.iloc[0], over, len(others) // len(own), share, len(own))


def _side_by_side(seats: pd.DataFrame, others: pd.DataFrame) -> Duel:
    """Where players are not rivals: how often one's game ends better than one of the other's."""
    ours, theirs = (x.groupby("game")[["reward", "score", "open"]].sum() for x in (seats, others))
    ours, theirs = ours.align(theirs, "inner")
    reward, score = (np.sign(ours[name] - theirs[name]) for name in ("reward", "score"))
    better = (1 + np.where(reward, reward, score)) / 2
    found = rate(better, ours.index, ours.open + theirs.open > 0)
    return Duel(seats.agent.iloc[0], others.agent.iloc[0], 1, found, len(ours))


def ratings(duels: Sequence[Duel]) -> dict[str, Estimate]:
    """Elo points above random play, or else above the first duel's `over`, from finished games.

    The model is Bradley and Terry's, as Luce extends it to tables of several. Each duel gets one
    imagined game that is drawn, which keeps a clean sweep finite.
    """
    if not duels:
        return {}
    from statsmodels.genmod.families import Binomial  # It takes a second to import.
    from statsmodels.genmod.generalized_linear_model import GLM

    baseline, *names = _linked(duels)
    duels = [duel for duel in duels if duel.agent in (baseline, *names)]
    sides = np.array([[(k == d.agent) - (k == d.over) for k in names] for d in duels], float)
    rivals = np.array([duel.rivals for duel in duels])
    games = np.array([duel.games - duel.share.unknown for duel in duels])
    wins = np.array([duel.share.value * duel.games for duel in duels]) + 1 / (1 + rivals)
    outcomes = np.column_stack([wins, games + 1 - wins])
    with warnings.catch_warnings(action="ignore"):  # It doubts a fit that is exact.
        fit = GLM(outcomes, sides, Binomial(), offset=-np.log(rivals)).fit()
    total, unknown = int(games.sum()), sum(duel.share.unknown for duel in duels)
    return {baseline: exact(0.0, total)} | {
        name: Estimate(ELO * x, ELO * (x - Z * error), ELO * (x + Z * error), total, unknown)
        for name, x, error in zip(names, fit.params, fit.bse, strict=True)
    }


def _linked(duels: Sequence[Duel]) -> list[str]:
    """The baseline, and then the agents that a chain of duels joins to it."""
    names = [*dict.fromkeys(name for duel in duels for name in (duel.over, duel.agent))]
    linked = [BASELINE if BASELINE in names else names[0]]
    for name in linked:
        met = {k for duel in duels if name in duel[:2] for k in duel[:2]}
        linked += [other for other in names if other in met and other not in linked]
    return linked
