"""Measure the best design for a goal again, on fresh seeds, since luck helped it to win."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from ...analysis.metrics.registry import PUZZLES, names_of
from ...analysis.models.responses import Count, counted, observed
from ...analysis.statistics.estimates import joined, keys_of
from ...analysis.statistics.expert_pairs import as_one_expert, with_both_experts
from ...analysis.statistics.optima import Goal, best
from ...limits import FRESH_SEEDS
from ...tables.labels import renamed, values_of
from ..pieces import Attempts, Challenges, Games, Piece
from .rounds import Recipe, Round


@dataclass(frozen=True)
class Confirmation:
    goal: Goal
    samples: int
    matches: list[Games]  # The study's work, which the winner does again.
    attempts: list[Attempts]
    names: dict[str, str]  # The study's, for its agents.
    count: str | None  # If the goal is a model's mean: what the model counts.
    counts: dict[str, Count]

    def pieces(self, design: str | None = None, matches: Collection[Any] = ()) -> list[Piece]:
        """The work behind an estimate of the goal, or with no design, behind any."""
        work: list[Any] = self.attempts if self.goal.metric in names_of(PUZZLES) else self.matches
        work = [piece for piece in work if piece.label == design] or work
        work = [piece for piece in work if self._is_among(piece, matches)] or work
        if design is not None:  # One that was only predicted gets every match.
            work = [*{x.doer: x for x in (_for(piece, design) for piece in work)}.values()]
        puzzles = {x.label: Challenges(x.design, 0, 0) for x in work if isinstance(x, Attempts)}
        return [piece.between(0, self.samples) for piece in [*puzzles.values(), *work]]

    def _is_among(self, piece: Piece, matches: Collection[Any]) -> bool:
        name = renamed(piece.doer, self.names)
        return name in matches or as_one_expert(name) in matches


def confirm(asked: Confirmation, estimates: pd.DataFrame, seed: int) -> Recipe[pd.DataFrame | None]:
    """The winner's fresh estimate, or None if no design has an estimate."""
    winner = best(estimates, asked.goal)
    pieces = asked.pieces(winner.design, [keys_of(winner.keys).get("match")]) if winner else []
    results = yield Round(pieces, seed + FRESH_SEEDS, [] if asked.count else [asked.goal.metric])
    if not winner:
        return None
    if asked.count:
        return observed("", counted(results.tables, asked.count, asked.counts))
    fresh = with_both_experts(results.estimates)
    return joined([fresh[fresh["keys"] == winner.keys]])


def _for(piece: Piece, design: str) -> Piece:
    """One agent alone fills the seats, however many this design has."""
    if isinstance(piece, Games) and len({*piece.agents}) == 1:
        piece = replace(piece, agents=piece.agents[:1])
    return replace(piece, design={**values_of(design)})
