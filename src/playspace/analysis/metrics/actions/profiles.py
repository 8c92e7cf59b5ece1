"""Ways of playing, as how often a player takes each action in a game."""

import warnings

import numpy as np
import pandas as pd
from scipy.cluster.vq import kmeans2
from scipy.spatial.distance import cdist

ACTION = ["kind", "subject"]
MOST_PLAYERS, MOST_ACTIONS, MOST_CLUSTERS, STARTS = 600, 200, 4, 5
DISTINCT = 0.35  # The mean silhouette that clusters need.
SMALLEST = 0.08  # Of the players, in one cluster.
SELDOM, NOTABLE = 0.25, 0.1  # As a share of how often another way does it, and times in a game.
MORE, MORE_SHARE, MUCH_MORE = 0.5, 0.03, 2.0  # Times in a game, of its moves, and as a factor.
APART = 0.25  # The share of their moves in which two ways differ.


def profiles(offers: pd.DataFrame) -> pd.DataFrame:
    """A row for each player of a match's games, and a column for each of the commonest actions."""
    offers = offers.astype(dict.fromkeys(ACTION, str))
    taken = offers.groupby(["game", "seat", *ACTION]).taken.sum()
    common = taken.groupby(ACTION).sum().nlargest(MOST_ACTIONS).index
    taken = taken[taken.index.droplevel(["game", "seat"]).isin(common)]
    return taken.unstack(ACTION, fill_value=0).sort_index(axis="columns")


def clusters(players: pd.DataFrame) -> list[pd.Series]:
    """The mean profile of each cluster, the largest first. There are none unless distinct."""
    players = players.head(MOST_PLAYERS)
    totals = players.sum(axis=1).clip(lower=1)
    places = np.sqrt(players.div(totals, axis=0).to_numpy(float))
    counts = range(2, min(MOST_CLUSTERS, len(np.unique(places, axis=0))) + 1)
    tried = [_labels(places, count, seed) for count in counts for seed in range(STARTS)]
    tried = [labels for labels in tried if np.bincount(labels).min() >= SMALLEST * len(places)]
    distances = cdist(places, places)
    best = max(tried, key=lambda labels: _silhouette(distances, labels), default=None)
    if best is None or _silhouette(distances, best) < DISTINCT:
        return []
    return [players[best == label].mean() for label in np.argsort(-np.bincount(best))]


def _labels(places: np.ndarray, count: int, seed: int) -> np.ndarray:
    with warnings.catch_warnings(action="ignore"):  # Of a cluster that is empty.
        return kmeans2(places, count, minit="++", seed=seed)[1]


def _silhouette(distances: np.ndarray, labels: np.ndarray) -> float:
    """Rousseeuw's: how much nearer players are to their own cluster than to the next."""
    members = np.eye(labels.max() + 1, dtype=bool)[labels]
    means = distances @ members / members.sum(axis=0)
    own, nearest = means[members], np.where(members, np.inf, means).min(axis=1)
    return float(np.mean((nearest - own) / np.maximum(own, nearest)))


def avoided(way: pd.Series, ways: list[pd.Series]) -> list[tuple[str, str]]:
    """The actions that mark some other way, and that this one seldom takes."""
    most = pd.concat(ways, axis="columns").max(axis="columns")
    return [*way.index[(way < SELDOM * most) & (most > NOTABLE)]]


def is_distinct(way: pd.Series, other: pd.Series) -> bool:
    way, other = way.align(other, fill_value=0)
    apart = (way / way.sum() - other / other.sum()).abs().sum() / 2
    more = max(MORE, MORE_SHARE * way.sum())
    return bool(apart > APART or ((way > other + more) & (way > MUCH_MORE * other)).any())


def marks(way: pd.Series, others: list[pd.Series]) -> pd.DataFrame:
    """What it does more than they do, the most telling first: its `own` times and the `usual`."""
    both = pd.concat([way, *others], axis="columns").fillna(0)
    own, theirs = both.iloc[:, 0], both.iloc[:, 1:]
    found = pd.DataFrame({"own": own, "usual": theirs.mean(axis="columns")}).fillna(0)
    # What no other way does as much comes first.
    lead = np.sqrt(own) - np.sqrt(theirs.max(axis="columns").fillna(0))
    is_more = (own > 1.2 * found.usual) & (own > found.usual + NOTABLE)
    return found.loc[lead[is_more].sort_values(ascending=False).index]
