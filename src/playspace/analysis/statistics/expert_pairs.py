"""Where two experts that differ only in their seeds play a study's matches, estimate for both."""

from math import isnan
from typing import Any

import pandas as pd

from ...tables.labels import label, renamed, settings_of
from .estimates import frame, joined
from .trainings import of_both, of_both_amounts

EXPERT = "expert"
PAIR = ("expert-1", "expert-2")  # No class can have these names, so no game's own agent does.
AGENT_KEYS = ("match", "agent", "against", "over")
LIFTS = ("dead", "combo_lift", "counter_lift")
SIGNED = ("agent_score", "rating", "role_edge")  # As is whatever has a test of 0.


def as_one_expert(line_up: str) -> str:
    return renamed(line_up, dict.fromkeys(PAIR, EXPERT))


def with_both_experts(estimates: pd.DataFrame) -> pd.DataFrame:
    """Each estimate that both have gains a row for `expert`, which allows for luck in training."""
    of_either = estimates[estimates["keys"].str.contains("|".join(PAIR))]
    pairs: dict[tuple[str, str, str], list[Any]] = {}
    for row in of_either.itertuples(index=False):
        keys = settings_of(row.keys)
        shared = label({k: as_one_expert(v) if k in AGENT_KEYS else v for k, v in keys.items()})
        pairs.setdefault((row.metric, row.design, shared), []).append(row._replace(keys=shared))
    both = [_of_pair(*rows) for rows in pairs.values() if len(rows) == len(PAIR)]
    return joined([estimates, frame(both)]) if both else estimates


def _of_pair(first: Any, second: Any) -> Any:
    """A scan's discovery must be one for each expert, and for the two together."""
    is_lift = first.metric in LIFTS  # Their tests are not of 0.
    is_signed = first.metric in SIGNED or not (is_lift or isnan(first.p))
    both = of_both(first, second) if is_signed else of_both_amounts(first, second)
    if is_lift:
        both = both._replace(p=max(first.p, second.p))
    return both if isnan(both.q) else both._replace(q=max(first.q, second.q, both.p))
