"""Some designs' `choices` as sparse matrices: a row for each move, a column for each action."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from ...statistics.estimates import pooled

COLUMNS = ["design", "match", "game", "deal", "seat", "agent", "turn", "move"]
COLUMNS += ["kind", "subject", "options", "taken"]
ALL = slice(None)
LEAST_DEALS = 10  # Behind any test of an action or a chain.


@dataclass(frozen=True)
class Decisions:
    actions: list[tuple[str, str]]  # Kind and subject.
    options: csr_array  # How many of the legal moves were each action.
    taken: csr_array
    # A row for each player's turn: design, match, game, deal, seat, agent, turn, and `blind` if
    # only the move that was made is known, as in people's records.
    turns: pd.DataFrame
    turn: np.ndarray  # Of each move: its row in `turns`.

    @classmethod
    def of(cls, choices: pd.DataFrame) -> Self:
        """`choices` must be in the order of play. Reactions are put aside from the turn's own."""
        choices = pooled(choices)
        choices["number"] = pd.factorize(choices.design, sort=True)[0]
        choices = choices.iloc[np.lexsort([choices[k] for k in ("seat", "turn", "game", "number")])]
        by_action = choices.groupby(["kind", "subject"], observed=True)
        actions, action = list(by_action.size().index), by_action.ngroup().to_numpy(np.int32)
        starts = _changes(choices, ["number", "game", "move"])
        moves, move = choices[starts], starts.cumsum(dtype=np.int32) - 1
        begins = _changes(moves, ["number", "game", "turn", "seat"])
        turns = moves.loc[begins, ["design", "match", "game", "deal", "seat", "agent", "turn"]]
        turns["blind"] = moves.options.isna()
        shape, chosen = (len(moves), len(actions)), choices.taken.to_numpy(bool)
        return cls(
            actions,
            csr_array((choices.options.fillna(1).to_numpy(float), (move, action)), shape),
            csr_array((np.ones(chosen.sum()), (move[chosen], action[chosen])), shape),
            turns.reset_index(drop=True),
            begins.cumsum(dtype=np.int32) - 1,
        )

    def by_turn(self, matrix: csr_array) -> csr_array:
        return summed(matrix, self.turn, len(self.turns))

    @cached_property
    def designs(self) -> pd.Index:
        """In the order of their rows, which lie together."""
        return pd.Index(self.turns.design.unique().tolist())

    def by_design(self, by_turn: csr_array, turns: np.ndarray | slice = ALL) -> csr_array:
        designs = pd.factorize(self.turns.design)[0]
        return summed(by_turn[turns], designs[turns], len(self.designs))

    def part(self, turns: slice) -> "Decisions":
        moves = slice(*np.searchsorted(self.turn, [turns.start, turns.stop]))
        return Decisions(
            self.actions,
            self.options[moves],
            self.taken[moves],
            self.turns[turns].reset_index(drop=True),
            self.turn[moves] - turns.start,
        )

    @cached_property
    def kinds(self) -> list[str]:
        return sorted({kind for kind, _ in self.actions})

    def by_kind(self, matrix: csr_array) -> csr_array:
        which = np.unique([kind for kind, _ in self.actions], return_inverse=True)[1]
        return summed(matrix.T, which, len(self.kinds)).T


def summed(matrix: Any, groups: np.ndarray, count: int) -> Any:
    """Add up the rows of each group."""
    places = groups.astype(np.int32), np.arange(len(groups), dtype=np.int32)  # Half the memory.
    return csr_array((np.ones(len(groups)), places), (count, len(groups))) @ matrix


def _changes(rows: pd.DataFrame, columns: list[str]) -> np.ndarray:
    """Which rows differ from the one before."""
    changed = np.zeros(len(rows), bool)
    for column in columns:
        changed |= np.diff(rows[column].to_numpy(), prepend=-1) != 0
    return changed
