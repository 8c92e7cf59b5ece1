"""Action spaces: how much there is to choose from, and how much is used, turn by turn."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ...statistics.estimates import joined, pooled
from ...statistics.groups import Groups
from ...statistics.rarefaction import varieties
from ...statistics.tallies import Tally, grouped, table
from ...statistics.totals import Quantiles, Ratios
from .decisions import Decisions

MOVE_COLUMNS = ["design", "match", "game", "deal", "agent", "turn", "options"]
RARE = 0.05  # A turn is left out if a smaller share of an agent's games reach it.
MOST_KINDS = 20
MOST_COMPARED = 50  # Games in which distinct actions are counted.
AGENT, BY_TURN = ["design", "agent"], ["agent", "turn"]


def options(moves: pd.DataFrame) -> pd.DataFrame:
    moves = pooled(moves.dropna(subset="options"))
    moves = moves[_is_usual(moves)]
    means = Tally.of(moves, BY_TURN, _mean_options).estimates("options", "number")
    medians = Tally.of(moves, BY_TURN, _median_options).estimates("median_options", "number")
    return joined([means, medians])


def spaces(decisions: Decisions) -> pd.DataFrame:
    turns = decisions.turns[_is_usual(decisions.turns)]
    return joined([*_kind_options(decisions, turns[~turns.blind]), _used(decisions, turns)])


def _mean_options(moves: pd.DataFrame, groups: Groups) -> Ratios:
    return Ratios.of(moves.options, 1, groups, is_signed=False)


def _median_options(moves: pd.DataFrame, groups: Groups) -> Quantiles:
    return Quantiles.of(moves.options, groups)


def _is_usual(rows: pd.DataFrame) -> np.ndarray:
    games = rows.groupby([*AGENT, "turn"], observed=True).game.transform("nunique")
    most = games.groupby([rows[column] for column in AGENT], observed=True).transform("max")
    return (games >= RARE * most).to_numpy()


def _kind_options(decisions: Decisions, turns: pd.DataFrame) -> Iterator[pd.DataFrame]:
    counts = decisions.by_kind(decisions.by_turn(decisions.options))
    has_kind = (decisions.by_design(counts) > 0).tocsc()
    kinds = has_kind.sum(axis=1)
    is_shown = (kinds > 1) & (kinds <= MOST_KINDS)  # By design.

    keys, groups = grouped(turns, BY_TURN)
    games = groups.clustered_by(turns.game).cluster_counts
    moves, counts = np.bincount(decisions.turn)[turns.index], counts[turns.index.to_numpy()].tocsc()
    designs = decisions.designs.get_indexer(keys.design)
    for column in np.flatnonzero(has_kind[is_shown].sum(axis=0)):
        means = Ratios.of(counts[:, [column]].toarray()[:, 0], moves, groups, is_signed=False)
        about = keys.assign(kind=decisions.kinds[column])[[*AGENT, "kind", "turn"]]
        found = table("kind_options", "number", about, means.estimates(), games)
        yield found[is_shown[designs] & has_kind[:, [column]].toarray()[designs, 0]]


def _used(decisions: Decisions, turns: pd.DataFrame) -> pd.DataFrame:
    """More games show more actions, so all agents and turns are counted in equally many."""
    reached = turns.groupby([*AGENT, "turn"], observed=True).game.transform("size")
    most = reached.groupby([turns[column] for column in AGENT], observed=True).transform("max")
    fewest = most.groupby(turns.design, observed=True).transform("min")
    size = (fewest // 2).clip(upper=MOST_COMPARED)
    turns = turns.assign(games=size)[(reached > size) & (size > 0)]

    keys, groups = grouped(turns, [*BY_TURN, "games"])
    sample, action = decisions.by_turn(decisions.taken)[turns.index.to_numpy()].nonzero()
    uses = Groups(groups.of_rows[sample], groups.size, groups.labels[sample])
    found = varieties(action, sample, uses, keys.games.to_numpy())
    games = groups.clustered_by(turns.game).cluster_counts
    return table("actions_used", "number", keys, found, games)
