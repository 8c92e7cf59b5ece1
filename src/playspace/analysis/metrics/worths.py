"""What each action is worth: the loss of players who are denied it at random."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from ...tables.schemas import SCHEMAS
from ..statistics.estimates import frame, row
from ..statistics.intervals import Estimate, around, proportion, ratio, wilson
from .bunches import Bunch

FEWEST = 25  # Players on each side of the draw, for their means to be compared.


def worths(bunch: Bunch) -> pd.DataFrame:
    rows = bunch.rows("denials", SCHEMAS["denials"].names)
    return frame(
        each
        for (design, agent), trial in rows.groupby(["design", "agent"], observed=True)
        for each in _of_trial(design, agent, trial)
    )


def _of_trial(design: str, agent: str, trial: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    games = int(trial.drop_duplicates("number").games.sum())
    for (kind, subject), own in trial.groupby(["kind", "subject"], observed=True):
        keys, wanted = {"agent": agent, "kind": kind, "subject": subject}, own.allowed + own.denied
        yield row("worth", "share", design, keys, _worth(own), games)
        share = proportion(wanted, own.offered, own.number)
        yield row("wanted", "share", design, keys, share, games)
        if own.allowed.any():
            uses = ratio(own.taken, own.allowed, own.number)
            yield row("uses", "number", design, keys, uses, games)
            first = ratio(own.moves_before, wanted, own.number)
            yield row("first_use", "number", design, keys, first, games)


def _worth(own: pd.DataFrame) -> Estimate:
    """The loss of those who want it, times their share of those who are offered it."""
    offered, allowed, denied = (own[name].sum() for name in ("offered", "allowed", "denied"))
    share = (allowed + denied) / offered
    if min(allowed, denied) < FEWEST:
        most = wilson(share, offered)[1]
        return Estimate(0.0, -most, most, len(own))
    having, lacking = own.allowed_gain.sum() / allowed, own.denied_gain.sum() / denied
    influence = share * (own.allowed_gain - having * own.allowed) / allowed
    influence -= share * (own.denied_gain - lacking * own.denied) / denied
    influence += (having - lacking) * (own.allowed + own.denied - share * own.offered) / offered
    found = around(share * (having - lacking), influence.to_numpy(), own.number)
    # An unfinished game was counted as even, and might have ended either way.
    doubt = share * (own.allowed_open.sum() / allowed + own.denied_open.sum() / denied)
    unknown = int(own.allowed_open.sum() + own.denied_open.sum())
    ends = np.clip([found.value, found.low - doubt / 2, found.high + doubt / 2], -1, 1).tolist()
    return Estimate(ends[0], ends[1], ends[2], found.n, unknown)
