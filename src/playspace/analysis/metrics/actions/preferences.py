"""How readily an agent takes each action, where it has a choice that may still matter."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from ...statistics.estimates import frame, row
from ...statistics.intervals import lift, proportion, rate
from .decisions import LEAST_DEALS
from .uses import ANY, MOST_ACTIONS

# Of a game's turns. Later the result is often settled, and then any move will do.
OPEN = 2 / 3
Row = tuple[Any, ...]


def preferences(choices: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """`chosen` is the share of its chances taken, and `preference` that over random play's.

    An action that is on offer only late in a game is measured there.
    """
    turns = games.drop_duplicates("game").set_index("game").turns
    last = (OPEN * choices.game.map(turns)).clip(lower=games.seat.max() + 1)
    design, agent, offers = games.design.iloc[0], games.agent.iloc[0], _offers(choices, last)
    found: dict[tuple[str, str], list[Row]] = {}
    for part in (offers[offers.is_early], offers):
        decisions = part.drop_duplicates(["game", "move"]).groupby("deal").size()
        groups = part.groupby(["kind", "subject"])
        for kind, subject in groups.size().nlargest(MOST_ACTIONS).index:
            if not found.get((kind, subject)):
                keys = {"agent": agent, "kind": kind, "subject": subject}
                own = groups.get_group((kind, subject))
                found[kind, subject] = [*_rows(own, decisions, design, keys)]
    return frame(each for action in sorted(found) for each in found[action])


def _offers(choices: pd.DataFrame, last: pd.Series) -> pd.DataFrame:
    """Each action, and each whole kind, that is on offer beside others."""
    total = choices.groupby(["game", "move"]).options.transform("sum")
    choices = choices.assign(total=total, is_early=choices.turn <= last)
    varied = choices[choices.kind.isin(choices.kind[choices.subject != ""].unique())]
    totals = {"options": "sum", "taken": "any", "total": "first", "is_early": "first"}
    kinds = varied.groupby(["deal", "game", "move", "kind"], as_index=False).agg(totals)
    offers = pd.concat([choices, kinds.assign(subject=ANY)])
    offers = offers[offers.options < offers.total]
    return offers.assign(luck=offers.options / offers.total)


def _rows(
    own: pd.DataFrame, decisions: pd.Series, design: str, keys: dict[str, str]
) -> Iterator[Row]:
    if len(deals := own.groupby("deal")[["taken", "luck"]].sum()) >= LEAST_DEALS:
        games = own.game.nunique()
        yield row("chosen", "share", design, keys, rate(own.taken, own.deal), games)
        yield row("preference", "number", design, keys, lift(deals.taken, deals.luck), games)
        times = own.groupby("deal").size().reindex(decisions.index, fill_value=0)
        yield row("offered", "share", design, keys, proportion(times, decisions, decisions.index))
