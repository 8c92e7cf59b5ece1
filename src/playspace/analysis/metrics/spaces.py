"""Action spaces: how much there is to choose from, and how much is used, turn by turn."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ..statistics.estimates import estimate, frame, games_in, joined, pooled, row
from ..statistics.intervals import count, median, variety
from .decisions import Decisions

MOVE_COLUMNS = ["design", "match", "game", "deal", "agent", "turn", "options"]
RARE = 0.05  # A turn is left out if a smaller share of an agent's games reach it.
MOST_KINDS = 20
MOST_COMPARED = 50  # Games in which distinct actions are counted.


def options(moves: pd.DataFrame) -> pd.DataFrame:
    moves = pooled(moves.dropna(subset="options"))
    moves, by = moves[_usual(moves, ["design", "agent"])], ["agent", "turn"]
    medians = estimate("median_options", "number", moves, by, lambda g: median(g.options, g.deal))
    return joined([_by_turn("options", moves, []), medians])


def spaces(decisions: Decisions) -> pd.DataFrame:
    turns = decisions.turns.assign(design=decisions.design)
    usual = _usual(turns, ["agent"])
    kinds, counts = decisions.kinds, decisions.by_kind(decisions.options)
    moves, kept = turns.iloc[decisions.turn], (usual & ~turns.blind.to_numpy())[decisions.turn]
    by_kind = (
        moves.assign(kind=kind, options=counts[:, [i]].toarray()[:, 0])[kept]
        for i, kind in enumerate(kinds if 1 < len(kinds) <= MOST_KINDS else [])
    )
    found = [_by_turn("kind_options", each, ["kind"]) for each in by_kind]
    return joined([*found, frame(_used(decisions, turns[usual]))])


def _by_turn(metric: str, moves: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    return estimate(
        metric, "number", moves, ["agent", *by, "turn"], lambda g: count(g.options, g.deal)
    )


def _usual(rows: pd.DataFrame, by: list[str]) -> np.ndarray:
    games = rows.groupby([*by, "turn"], observed=True).game.transform("nunique")
    most = games.groupby([rows[column] for column in by], observed=True).transform("max")
    return (games >= RARE * most).to_numpy()


def _used(decisions: Decisions, turns: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    """More games show more actions, so all agents and turns are counted in equally many."""
    groups, used = (
        turns.groupby(["agent", "turn"], observed=True),
        decisions.by_turn(decisions.taken),
    )
    size = min(int(groups.size().groupby("agent", observed=True).max().min()) // 2, MOST_COMPARED)
    for (agent, turn), rows in groups:
        if len(rows) > size > 0:
            sample, action = used[rows.index.to_numpy()].nonzero()
            found = variety(action, sample, rows.deal.to_numpy()[sample], size)
            keys = {"agent": agent, "turn": int(turn), "games": size}
            yield row("actions_used", "number", decisions.design, keys, found, games_in(rows))
