"""Who wins one design's games and how long they take, from games that need not fit in memory."""

from collections.abc import Iterable

import pandas as pd
import pyarrow as pa

from ..statistics.estimates import joined
from ..statistics.tallies import Tally
from .bunches import HeldBunch, Reading
from .matches.outcomes import graded_designs, seats, wins
from .registry import SUMMARIES


def summaries(parts: Iterable[pa.Table]) -> pd.DataFrame:
    """Each part of the table `games` holds whole deals.

    Only all the wins together tell whether a draw is one, so draws are tallied in both ways.
    """
    as_draws, as_wins, sorts = [], [], []
    for games in parts:
        bunch = HeldBunch({"games": games}, Reading(is_graded=False))
        rows, tallies = bunch.once(seats), _tallies(bunch)
        as_draws.append(tallies)
        if (rows.ending == "draw").any():
            tallies = _tallies(HeldBunch({"games": games}, Reading(is_graded=True)))
        as_wins.append(tallies)
        sorts.append(wins(rows))
    tallied = as_wins if len(graded_designs(pd.concat(sorts))) else as_draws
    return joined(
        Tally.merged(tallies).estimates(metric.name, metric.unit)
        for metric, *tallies in zip(SUMMARIES, *tallied, strict=True)
    )


def _tallies(bunch: HeldBunch) -> list[Tally]:
    return [Tally.of(metric.values(bunch), metric.keys, metric.estimator) for metric in SUMMARIES]
