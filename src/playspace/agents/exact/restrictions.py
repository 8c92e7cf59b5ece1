"""What it costs in a small game to be kept from some moves, when everyone knows of it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..training.trainer import Trainer
from .graph import Graph
from .lookup import Lookup
from .payoffs import Value
from .solving import explored, solver_of

CLOSE_ENOUGH = 5e-5  # Exploitability, in reward.
SCORE_WORTH = 0.28  # How much more often a game is the better of two, for each spread of score.


class Restricted(NamedTuple):
    lookup: Lookup
    losses: list[float]  # In reward: by seat, or one for players who are not rivals.
    exploitability: float


def restricted(
    trainer: Trainer, is_timed: bool, free: Value, is_allowed: Callable[[int], bool]
) -> Restricted:
    """The game is solved again for each rival in turn. `free` is its value with no restriction.

    The graph's first move is the deal.
    """
    whole = explored(trainer, is_timed)
    count = whole.nodes.size
    codes, which = np.unique(whole.moves[1 : whole.first_move[count]], return_inverse=True)
    is_barred = np.append(False, ~np.array([*map(is_allowed, codes.tolist())], bool)[which])
    movers = whole.movers[:count].repeat(np.diff(whole.first_move[: count + 1]))
    traits = trainer.survey.traits
    labels, probabilities, losses, exploitability = [], [], [], 0.0
    for seat in [0] if traits.is_shared else range(traits.players):
        game = solver_of(
            trainer, _without(whole, is_barred & ((movers == seat) | traits.is_shared))
        )
        policy, expected, error = game.solve(CLOSE_ENOUGH)
        is_own = (game.owners == seat) | traits.is_shared
        labels.append(game.labels[is_own])
        probabilities.append(policy[is_own])
        value = game.payoffs.value(expected)
        score_loss = SCORE_WORTH * (free.score - value.score) / traits.margin_unit
        losses.append(max(free.rewards[seat] - value.rewards[seat], score_loss, 0.0))
        exploitability = max(exploitability, error)
    lookup = Lookup.of(whole, np.concatenate(labels), np.concatenate(probabilities))
    return Restricted(lookup, losses, exploitability)


def _without(graph: Graph, is_barred: np.ndarray) -> Graph:
    """A barred move stays where there is no other."""
    count = graph.nodes.size
    nodes = np.arange(count).repeat(np.diff(graph.first_move[: count + 1]))
    has_other = np.bincount(nodes[~is_barred], minlength=count) > 0
    is_kept = ~is_barred | ~has_other[nodes]
    outcomes = np.diff(graph.first_outcome[: len(nodes) + 1])
    kept_outcomes = np.flatnonzero(is_kept.repeat(outcomes))
    return replace(
        graph,
        first_move=_starts(np.bincount(nodes[is_kept], minlength=count)),
        moves=graph.moves[np.flatnonzero(is_kept)],
        first_outcome=_starts(outcomes[is_kept]),
        targets=graph.targets[kept_outcomes],
        chances=graph.chances[kept_outcomes],
        move_count=int(is_kept.sum()),
        outcome_count=len(kept_outcomes),
    )


def _starts(sizes: np.ndarray) -> np.ndarray:
    return np.append(0, np.cumsum(sizes)).astype(np.int32)
