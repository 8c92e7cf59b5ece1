"""The table of estimates that a playtest leaves."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from ...tables.labels import label
from ..metrics.registry import PREFERENCES, ROLES, names_of
from ..statistics.estimates import frame, joined, keys_of
from ..statistics.trainings import over_agents
from . import roles, strategies, strength
from .evidence import Evidence

EXPERTS = "experts"  # As an agent: both together, as the findings have them.
PLACES = ["seat_share", "side_share"]
POOLED = [*PLACES, "turns", "draw_rate", "no_winner_rate", "unfinished_rate", "early_exit_rate"]
POOLED += ["lead_changes", "comeback_rate", "decided_at", "leader_wins", "preference"]


def published(evidence: Evidence, other_tables: Sequence[Evidence]) -> pd.DataFrame:
    """The shares of seats and sides have the number of players among their keys."""
    own = evidence.estimates
    worths = evidence.worths.sort_values("value", ascending=False, kind="stable")
    is_random = _agents(own) == "random"  # It prefers nothing.
    found = [
        own[
            ~(is_random & own.metric.isin(names_of(PREFERENCES)))
            & ~own.metric.isin(names_of(ROLES))
        ]
    ]
    found.append(_pooled(evidence, POOLED))
    for table in other_tables:
        found += [table.estimates[table.estimates.metric.isin(PLACES)], _pooled(table, PLACES)]
    found += [frame(_of_roles_and_ways(evidence)), worths[worths.metric.isin(["worth", "uses"])]]
    found += [strength.excesses(worths, evidence.cards, evidence.payoffs), evidence.economy]
    return joined(found).assign(design=own.design.iloc[0])


def _agents(estimates: pd.DataFrame) -> pd.Series:
    return estimates["keys"].map(lambda keys: keys_of(keys).get("agent"))


def _pooled(evidence: Evidence, metrics: Sequence[str]) -> pd.DataFrame:
    rows = evidence.estimates[evidence.estimates.metric.isin(metrics)]
    both = over_agents(rows[_agents(rows).isin(evidence.panel.judges)])
    keys = [label({"agent": EXPERTS, **keys_of(each)}) for each in both["keys"]]
    return both.assign(keys=keys, low=both.low.clip(lower=0))


def _of_roles_and_ways(evidence: Evidence) -> Iterator[Any]:
    for role, row in roles.rates(evidence).items():
        yield _keyed(row, {"role": role})
    for (role, rival), row in roles.matchups(evidence).items():
        yield _keyed(row, {"role": role, "rival": rival})
    for (way, other), row in strategies.way_results(evidence).items():
        yield _keyed(row._replace(metric="way_share"), {"way": way, "against": other})


def _keyed(row: Any, keys: Mapping[str, str]) -> Any:
    return row._replace(keys=label(keys))
