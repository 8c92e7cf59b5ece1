"""Set each card's worth beside that of its peers, with regard to cost."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ..statistics.estimates import keys_of

FEWEST_PEERS = 6
STRAY = 0.05  # The chance that the best of cards that scatter normally passes the limit.
MOST_OUTLIERS = 0.1  # Of the peers. So many are set aside, lest they hide each other.
FLOOR = 0.01  # Added to a worth before its root is taken, so that noise about 0 stays small.
LEAST_RATIO = 1.5  # Of the limit to par.
COLUMNS = ["kind", "subject", "cost", "uses", "par", "limit"]


class Card(NamedTuple):
    cost: float | None
    type: str


def has_peers(subjects: list[str], cards: Mapping[str, Card]) -> bool:
    return len({each for each in subjects if _is_card(each, cards)}) >= FEWEST_PEERS


def pars(worths: pd.DataFrame, cards: Mapping[str, Card], unit: float) -> pd.DataFrame:
    """For each card with enough peers: the worth that is usual at its cost, and a limit to it.

    A line is fitted to the roots of the others' worths for one use, which vary about as much at
    every cost. The limit is that of Bonferroni's test for an outlier. `unit` scales the worths.
    """
    found = []
    for peers, judged in _peer_groups(_by_card(worths, cards)):
        each_use = (peers.worth / peers.uses / unit).clip(lower=0)
        par, limit = _fitted(peers.cost.fillna(peers.cost.mean()).fillna(0), each_use)
        limit = np.maximum(limit, LEAST_RATIO * par)
        scale = peers.uses * unit
        found.append(peers.assign(par=par * scale, limit=limit * scale)[judged][COLUMNS])
    return pd.concat(found) if found else pd.DataFrame(columns=COLUMNS)


def _is_card(subject: str, cards: Mapping[str, Card]) -> bool:
    """A name with nothing printed for it may still be one, but not a number or a square."""
    return subject in cards or (len(subject) > 2 and not any(map(str.isdigit, subject)))


def _by_card(worths: pd.DataFrame, cards: Mapping[str, Card]) -> pd.DataFrame:
    """A card goes by the kind of move that most often brings it in, such as `buy` before `play`."""
    names = pd.DataFrame([*map(keys_of, worths["keys"])], worths.index, ["kind", "subject"])
    rows = names.join(worths).pivot(index=["kind", "subject"], columns="metric", values="value")
    rows = rows.reindex(columns=["worth", "wanted", "uses", "first_use"]).reset_index()
    rows = rows[[_is_card(subject, cards) for subject in rows.subject]].fillna({"uses": 1.0})
    firsts = rows.dropna().sort_values("first_use").drop_duplicates("subject")
    votes = rows.kind.map(firsts.groupby("kind").wanted.sum()).fillna(0)
    rows = rows.loc[votes.sort_values(ascending=False, kind="stable").index]
    rows = rows.drop_duplicates("subject")
    printed = [cards.get(subject, Card(None, "")) for subject in rows.subject]
    sorts = [card.type.replace("-", " ").partition(" ")[0] for card in printed]
    return rows.assign(cost=np.array([card.cost for card in printed], float), type=sorts)


def _peer_groups(rows: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, np.ndarray]]:
    """Cards to fit, and which of them to judge. A type with too few is set beside all."""
    for _, of_kind in rows.groupby("kind"):
        is_apart = of_kind.groupby("type").type.transform("size") >= FEWEST_PEERS
        for _, peers in of_kind[is_apart].groupby("type"):
            yield peers, np.ones(len(peers), bool)
        if len(of_kind) >= FEWEST_PEERS and not is_apart.all():
            yield of_kind, ~is_apart.to_numpy()


def _fitted(costs: pd.Series, worths: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """The highest are set aside one by one, and stay so as far as the last that was an outlier."""
    x, y = costs.to_numpy(float), np.sqrt(worths.to_numpy(float) + FLOOR)
    is_kept, is_usual = np.ones(len(y), bool), np.ones(len(y), bool)
    for _ in range(max(1, int(MOST_OUTLIERS * len(y)))):
        line, reach = _without_each(x, y, is_kept)
        heights = np.where(is_kept, (y - line) / reach, -np.inf)
        is_kept[heights.argmax()] = False
        if heights.max() > 1:
            is_usual = is_kept.copy()
    line, reach = _without_each(x, y, is_usual)
    return (line**2 - FLOOR).clip(0), (line + reach) ** 2 - FLOOR


def _without_each(x: np.ndarray, y: np.ndarray, is_kept: np.ndarray) -> tuple[np.ndarray, ...]:
    """For each card, the line through the other kept ones, and how far above it one may stray."""
    terms = np.column_stack([np.ones(len(x)), x])
    line, reach = np.zeros(len(x)), np.zeros(len(x))
    for card in range(len(x)):
        others = is_kept & (np.arange(len(x)) != card)
        inverse = np.linalg.pinv(terms[others].T @ terms[others])
        fit = terms @ inverse @ terms[others].T @ y[others]
        freedom = others.sum() - (2 if np.ptp(x[others]) else 1)
        variance = ((y - fit)[others] ** 2).sum() / freedom
        error = np.sqrt(variance * (1 + terms[card] @ inverse @ terms[card]))
        line[card], reach[card] = fit[card], stdtrit(freedom, 1 - STRAY / len(x)) * error
    return line.clip(FLOOR**0.5), reach.clip(1e-9)
