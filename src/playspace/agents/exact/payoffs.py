"""What exact play maximises, and what it expects."""

from typing import NamedTuple

import numpy as np

from .graph import OVER, UNFINISHED, Graph

SCORE_WORTH = 1e-4  # In reward, of the whole range of a shared score. So it only breaks ties.
RELUCTANCE = 1e-6  # A game that never ends is so much worse than a draw, or a shared loss.
# After a column for each seat's payoff come these.
SCORE, FINISHED = -2, -1


class Value(NamedTuple):
    rewards: list[float]  # By seat. An unfinished game gives none.
    score: float  # Where it is shared.
    finished: float


class Payoffs:
    def __init__(self, graph: Graph, seems_shared: bool) -> None:
        """What random play suggests stands only if no ending shows whether players are rivals."""
        self.players, count = graph.players, graph.nodes.size
        kinds = graph.kinds[:count]
        ends = np.flatnonzero(kinds >= OVER)
        rewards, scores = np.hsplit(graph.endings[graph.packed_at[ends]], [self.players])
        results = rewards[kinds[ends] == OVER]
        are_drawn = (results == 1 / self.players).all()
        self.is_shared = seems_shared if are_drawn else not np.ptp(results, axis=1).any()
        lowest, highest = scores.min(initial=0), scores.max(initial=0)
        self.score_worth = SCORE_WORTH / (highest - lowest or 1) if self.is_shared else 0.0
        even = self.score_worth * lowest if self.is_shared else 1 / self.players
        self.unfinished = even - RELUCTANCE
        self.by_node = np.zeros((count, self.players + 2))
        self.by_node[:, :SCORE] = self.unfinished
        is_unfinished = (kinds[ends] == UNFINISHED)[:, None]
        payoffs = np.where(is_unfinished, self.unfinished, rewards) + self.score_worth * scores
        self.by_node[ends] = np.hstack([payoffs, scores, ~is_unfinished])
        self.is_zero_sum = not self.is_shared and np.ptp([*rewards.sum(axis=1), 1.0]) < 1e-9

    def value(self, expected: np.ndarray) -> Value:
        """From the expectation of a row of `by_node`."""
        score, finished = float(expected[SCORE]), float(expected[FINISHED])
        rewards = expected[:SCORE] - self.score_worth * score - (1 - finished) * self.unfinished
        return Value((rewards.round(6) + 0.0).tolist(), round(score, 6), round(finished, 6))
