"""Metrics of single actions: how often each is available and taken, and to what end."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import hstack

from ...tables.labels import label
from ..statistics.estimates import (
    FALSE_DISCOVERY_RATE,
    Unit,
    discoveries,
    frame,
    games_in,
    joined,
    keys_of,
    pooled,
    row,
    scanned,
)
from ..statistics.intervals import Estimate, count, difference, exact, lift, proportion, rate
from .decisions import LEAST_DEALS, Decisions

SCANS = ("dead", "win_edge", "favour")
ANY = "(any)"  # As a subject: all those of a kind together.
MOST_ACTIONS = 200  # Those that are available most often.
DEAD = 0.1  # Of how often random play would take it.
Finding = tuple[str, Unit, dict[str, str], Estimate]


def atoms(decisions: Decisions, games: pd.DataFrame, agents: Sequence[str]) -> pd.DataFrame:
    """`games` has a row for each seat. The first of `agents` is the one that others are held to."""
    seats = pooled(games).reset_index(drop=True)
    seats["place"] = seats.groupby(["match", "seat"], observed=True).ngroup()
    index = pd.MultiIndex.from_frame(seats[["game", "seat"]])
    seat = index.get_indexer(pd.MultiIndex.from_frame(decisions.turns[["game", "seat"]]))
    seats["made"] = np.bincount(seat[decisions.turn], minlength=len(seats))
    seats["blind"] = seats.agent.isin(decisions.turns.agent[decisions.turns.blind].unique())
    agents = [agent for agent in agents if (seats.agent == agent).any()]
    own = {agent: (seats.agent == agent).to_numpy() for agent in agents}
    samples = {agent: games_in(seats[own[agent]]) for agent in agents}
    scans: dict[tuple[str, str], list[Any]] = defaultdict(list)
    for (kind, subject), turns in _uses(decisions):
        turns["owner"] = seat[turns.index]
        for metric, unit, who, found in _findings(turns, seats, own):
            keys = who | {"kind": kind, "subject": subject}
            each = row(metric, unit, decisions.design, keys, found, samples[who["agent"]])
            scans[metric, who["agent"]].append(each)
    return joined(_controlled(metric, frame(rows)) for (metric, _), rows in scans.items())


def _uses(decisions: Decisions) -> Iterator[tuple[tuple[str, str], pd.DataFrame]]:
    """For each action, the turns that had it: how often it was taken, and would be at random."""
    by_luck = decisions.options / decisions.options.sum(axis=1)[:, None]
    matrices = [decisions.by_turn(each) for each in (by_luck.tocsr(), decisions.taken)]
    expected, taken = (hstack([m, decisions.by_kind(m)], "csc").sorted_indices() for m in matrices)
    names = [*decisions.actions, *((kind, ANY) for kind in decisions.kinds)]
    varied = {kind for kind, subject in decisions.actions if subject}
    columns = [i for i, (kind, subject) in enumerate(names) if subject != ANY or kind in varied]
    blind, chosen = decisions.turns.blind.to_numpy(), set()
    for rows in (blind, ~blind):
        often = np.diff(expected[rows].indptr)
        chosen |= {i for i in sorted(columns, key=lambda i: -often[i])[:MOST_ACTIONS] if often[i]}
    for i in sorted(chosen, key=names.__getitem__):
        chances = expected[:, [i]]
        times = taken[:, [i]].toarray()[chances.indices, 0]
        yield names[i], pd.DataFrame({"expected": chances.data, "taken": times}, chances.indices)


def _findings(turns: pd.DataFrame, seats: pd.DataFrame, own: dict[str, Any]) -> Iterator[Finding]:
    owner, used, deals = turns.owner.to_numpy(), turns.taken.to_numpy() > 0, seats.deal.to_numpy()
    available, taken, expected = (
        np.bincount(owner, weights, len(seats)) for weights in (None, turns.taken, turns.expected)
    )
    finished = (seats.ending.notna() & (seats.ending != "unfinished")).to_numpy()
    blind, made = seats.blind.to_numpy(), seats.made.to_numpy()
    first = next((agent for agent, mine in own.items() if not blind[mine].any()), "")
    for agent, mine in own.items():
        who, my_turns, is_blind = {"agent": agent}, mine[owner], blind[mine].any()
        if not is_blind:
            yield "available", "number", who, count(available[mine], deals[mine])
        yield "taken", "number", who, count(taken[mine], deals[mine])
        if made[mine].any():
            yield "move_share", "share", who, proportion(taken[mine], made[mine], deals[mine])
        if my_turns.any() and not is_blind:
            yield "take_rate", "share", who, rate(used[my_turns], deals[owner][my_turns])
        could = mine & (blind | (available > 0))
        if not _enough(deals[could]):
            continue
        if not is_blind:
            deal = np.unique(deals[could], return_inverse=True)[1]
            seen, by_luck = (np.bincount(deal, each[could]) for each in (taken, expected))
            yield "dead", "share", who, lift(seen, by_luck, below=DEAD)
        could &= finished
        if _enough(deals[could & (taken > 0)]) and _enough(deals[could & (taken == 0)]):
            rows = seats[could]
            yield (
                "win_edge",
                "share",
                who,
                difference(rows.reward, taken[could] > 0, rows.place, rows.deal),
            )
        if not is_blind and agent != first and _enough(deals[own[first] & (available > 0)]):
            both = my_turns | own[first][owner]
            found = difference(used[both], my_turns[both], np.zeros(both.sum()), deals[owner][both])
            yield "favour", "share", who | {"over": first}, found


def _enough(deals: np.ndarray) -> bool:
    return len(np.unique(deals)) >= LEAST_DEALS


def _controlled(metric: str, estimates: pd.DataFrame) -> pd.DataFrame:
    """Hold the false discovery rate over one agent's actions."""
    estimates = estimates.dropna(subset="value")
    if metric not in SCANS:
        return estimates
    scan = scanned(estimates)
    if metric == "favour":
        return joined([scan, frame(_favourites(scan))])
    return discoveries(scan) if metric == "dead" else scan


def _favourites(scan: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    """For each kind of move, how many of its subjects an agent surely favours."""
    kinds: dict[str, list[Any]] = defaultdict(list)
    for each in scan.itertuples():
        if (keys := keys_of(each.keys))["subject"] != ANY:
            kinds[label({k: v for k, v in keys.items() if k != "subject"})].append(each)
    for name, rows in kinds.items():
        found = sum(each.value > 0 and each.q < FALSE_DISCOVERY_RATE for each in rows)
        total, first = exact(found, max(each.n for each in rows)), rows[0]
        yield row("favourites", "number", first.design, keys_of(name), total, first.samples)
