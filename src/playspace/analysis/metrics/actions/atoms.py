"""Metrics of single actions: how often each is available and taken, and to what end."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ....tables.labels import label
from ...statistics.contrasts import differences, lifts
from ...statistics.estimates import (
    FALSE_DISCOVERY_RATE,
    Unit,
    adjusted,
    frame,
    joined,
    keys_of,
    row,
)
from ...statistics.groups import Groups
from ...statistics.intervals import exact
from ...statistics.tallies import grouped, table
from ...statistics.totals import Estimates, Ratios, Shares
from .decisions import LEAST_DEALS, Decisions
from .uses import ANY, uses

SCANS = ("dead", "win_edge", "favour")
DEAD = 0.1  # Of how often random play would take it.
ACTION = ["kind", "subject"]


def atoms(decisions: Decisions, games: pd.DataFrame, agents: Sequence[str]) -> pd.DataFrame:
    """`games` has a row for each seat. The first of `agents` is the one that others are held to."""
    order = pd.CategoricalDtype([*dict.fromkeys(agents)], ordered=True)
    found = []
    for rows in uses(decisions, games):
        rows = rows[rows.agent.isin(agents)].astype({"agent": order})
        found += [*_of_agents(rows), *_favour(rows[~rows.blind])]
    estimates = joined(found)
    if estimates.empty:
        return estimates
    ranks = order.categories.get_indexer(estimates.pop("agent"))
    estimates = estimates.assign(rank=ranks).sort_values("rank", kind="stable", ignore_index=True)
    return _controlled(estimates).drop(columns="rank")


def _of_agents(rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
    keys, groups = grouped(rows, ["agent", *ACTION])
    games = groups.clustered_by(rows.game).cluster_counts
    for metric, unit, found in (*_counts(rows, groups), *_tests(rows, groups)):
        yield table(metric, unit, keys, found, games).join(keys.agent)


def _counts(rows: pd.DataFrame, groups: Groups) -> Iterator[tuple[str, Unit, Estimates]]:
    own, within = _among(rows, groups, ~rows.blind)
    yield "available", "number", Ratios.of(own.available, 1, within, is_signed=False).estimates()
    yield "taken", "number", Ratios.of(rows.taken, 1, groups, is_signed=False).estimates()
    yield "move_share", "share", Ratios.of(rows.taken, rows.made, groups).estimates().within(0, 1)
    own, within = _among(rows, groups, ~rows.blind & (rows.available > 0))
    yield "take_rate", "share", Shares.of(own.used, within, own.available).estimates()


def _tests(rows: pd.DataFrame, groups: Groups) -> Iterator[tuple[str, Unit, Estimates]]:
    could = ~rows.blind & (rows.available > 0)
    own, within = _among(rows, groups, could & _has_enough(groups, could))
    yield "dead", "share", lifts(own.taken, own.expected, within, below=DEAD)

    could, took = (could | rows.blind) & rows.finished, rows.taken > 0
    is_tested = _has_enough(groups, could & took) & _has_enough(groups, could & ~took)
    own, within = _among(rows, groups, could & is_tested)
    yield "win_edge", "share", differences(own.reward, own.taken > 0, own.place, within)


def _favour(rows: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Each agent's rows are set beside those of the first agent that played the design."""
    first = rows.groupby("design", observed=True).agent.transform("min")
    for agent in rows.agent[rows.agent != first].unique():
        is_paired = ((rows.agent == agent) | (rows.agent == first)) & (first != agent)
        pairs = rows.assign(is_own=rows.agent == agent, agent=agent, over=first)[is_paired]
        keys, groups = grouped(pairs, ["agent", "over", *ACTION])
        own, within = _among(pairs, groups, pairs.is_own)
        games = within.clustered_by(own.game).cluster_counts

        could = pairs.available > 0
        is_tested = _has_enough(groups, could & pairs.is_own)
        is_tested &= _has_enough(groups, could & ~pairs.is_own)
        pairs, groups = _among(pairs, groups, could & is_tested)
        rates, one_stratum = pairs.used / pairs.available, np.zeros(len(pairs))
        found = differences(rates, pairs.is_own, one_stratum, groups, pairs.available)
        yield table("favour", "share", keys, found, games).join(keys.agent)


def _among(rows: pd.DataFrame, groups: Groups, is_kept: pd.Series) -> tuple[pd.DataFrame, Groups]:
    return rows[is_kept], groups.where(is_kept.to_numpy())


def _has_enough(groups: Groups, is_counted: Any) -> np.ndarray:
    """For each row: do the counted rows of its group come from enough deals for a test?"""
    deals = np.bincount(groups.clusters.groups, groups.cluster_sums(is_counted) > 0, groups.size)
    return (deals >= LEAST_DEALS)[groups.of_rows]


def _controlled(estimates: pd.DataFrame) -> pd.DataFrame:
    """Hold the false discovery rate over one agent's actions in one design."""
    scans = estimates[estimates.metric.isin(SCANS)].groupby(["metric", "design", "rank"])
    estimates = estimates.assign(q=scans.p.transform(adjusted))
    is_kept = (estimates.metric != "dead") | (estimates.q < FALSE_DISCOVERY_RATE)
    favourites = frame(_favourites(estimates[estimates.metric == "favour"]))
    return joined([estimates[is_kept], favourites])


def _favourites(scan: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    """For each kind of move, how many of its subjects an agent surely favours."""
    kinds: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for each in scan.itertuples():
        if (keys := keys_of(each.keys))["subject"] != ANY:
            name = label({k: v for k, v in keys.items() if k != "subject"})
            kinds[each.design, name].append(each)
    for (design, name), rows in kinds.items():
        found = sum(each.value > 0 and each.q < FALSE_DISCOVERY_RATE for each in rows)
        total = exact(found, max(each.n for each in rows))
        yield row("favourites", "number", design, keys_of(name), total, rows[0].samples)
