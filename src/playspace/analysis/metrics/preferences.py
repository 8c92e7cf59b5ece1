"""How readily an agent takes each action, where it has a choice that may still matter."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from ..statistics.estimates import frame, row
from ..statistics.intervals import lift, rate, ratio
from .atoms import ANY, MOST_ACTIONS
from .decisions import LEAST_DEALS

# Of a game's turns. Later the result is often settled, and then any move will do.
OPEN = 2 / 3


def preferences(choices: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """`chosen` is the share of its chances taken, and `preference` that over random play's."""
    turns = games.drop_duplicates("game").set_index("game").turns
    early = choices[
        choices.turn <= (OPEN * choices.game.map(turns)).clip(lower=games.seat.max() + 1)
    ]
    early = early.assign(total=early.groupby(["game", "move"]).options.transform("sum"))
    varied = early[early.kind.isin(early.kind[early.subject != ""].unique())]
    totals = {"options": "sum", "taken": "any", "total": "first"}
    kinds = varied.groupby(["deal", "game", "move", "kind"], as_index=False).agg(totals)
    offers = pd.concat([early, kinds.assign(subject=ANY)])
    offers = offers[offers.options < offers.total]
    return frame(_rows(offers, games.design.iloc[0], games.agent.iloc[0]))


def _rows(offers: pd.DataFrame, design: str, agent: str) -> Iterator[tuple[Any, ...]]:
    groups = offers.assign(luck=offers.options / offers.total).groupby(["kind", "subject"])
    decisions = offers.drop_duplicates(["game", "move"]).groupby("deal").size()
    for kind, subject in sorted(groups.size().nlargest(MOST_ACTIONS).index):
        own = groups.get_group((kind, subject))
        if len(deals := own.groupby("deal")[["taken", "luck"]].sum()) >= LEAST_DEALS:
            keys, games = {"agent": agent, "kind": kind, "subject": subject}, own.game.nunique()
            yield row("chosen", "share", design, keys, rate(own.taken, own.deal), games)
            yield row("preference", "number", design, keys, lift(deals.taken, deals.luck), games)
            times = own.groupby("deal").size().reindex(decisions.index, fill_value=0)
            yield row("offered", "share", design, keys, ratio(times, decisions, decisions.index))
