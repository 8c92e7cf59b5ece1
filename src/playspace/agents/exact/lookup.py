"""A strategy that looks its moves up.

A move's *label* hashes it with the position or, where something is hidden, with all that the player
has seen and done in this game.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.kernels import Workspace, hot, kernel
from ...engine.compiler.matches.seats import Seat
from ...engine.compiler.matches.simulator import Simulator
from ...engine.compiler.matches.strategies import strategy_seat
from ..training.state_keys import mix
from .graph import Graph
from .sights import IN_THE_OPEN, Eye, sight

MOVE_WORK = 300


@dataclass
class Reader(Workspace):
    eye: Eye
    labels: np.ndarray
    probabilities: np.ndarray
    history: int = 0


@dataclass(frozen=True)
class Lookup:
    labels: np.ndarray  # In order. Those of moves that are never made are left out.
    probabilities: np.ndarray
    is_timed: bool
    sight_method: int
    move_work: float = MOVE_WORK

    @classmethod
    def of(cls, graph: Graph, labels: np.ndarray, policy: np.ndarray) -> "Lookup":
        is_made = policy > 0
        labels, places = np.unique(labels[is_made], return_index=True)
        probabilities = policy[is_made][places].astype(np.float32)
        return cls(labels, probabilities, graph.is_timed, graph.eye.method)

    @classmethod
    def load(cls, arrays: Mapping[str, np.ndarray]) -> "Lookup":
        settings = bool(arrays["is_timed"]), int(arrays["sight_method"])
        return cls(arrays["labels"], arrays["probabilities"], *settings)

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: np.asarray(value) for name, value in vars(self).items()}

    def policy_of(self, labels: np.ndarray) -> np.ndarray:
        known = np.append(self.labels, 0), np.append(self.probabilities, 0.0)
        places = np.searchsorted(self.labels, labels)
        return np.where(known[0][places] == labels, known[1][places], 0.0)

    @property
    def remembers(self) -> bool:
        return self.sight_method != IN_THE_OPEN

    def reader(self, game: Simulator) -> Reader:
        eye = Eye.of(game, self.is_timed, self.sight_method)
        return Reader(eye, self.labels, self.probabilities)

    def seat(self, game: Simulator) -> Seat:
        memory = (_observe, _follow) if self.remembers else ()
        return strategy_seat(self.reader(game), game, _choose, *memory)


def move_labels(graph: Graph) -> np.ndarray:
    """By what the mover sees at the time, with no memory. A forced move has 0."""
    labels = np.zeros(graph.count("move_count"), np.int64)
    _label(graph, labels)
    return labels


@kernel
def _label(graph: Any, labels: Any) -> None:
    for node in range(graph.nodes.count):
        first, last, sights = graph.first_move[node], graph.first_move[node + 1], graph.sights[node]
        for move in range(first, last if last - first > 1 else first):
            labels[move] = mix(sights[graph.movers[node] % len(sights)], graph.moves[move])


@kernel
def _observe(reader: Any, seat: int, s: Any, rng: Any) -> int:
    reader.history = mix(reader.history if s.turn else 0, sight(reader.eye, s, seat))
    return 0


@kernel
def _follow(reader: Any, move: int, s: Any, rng: Any) -> int:
    reader.history = mix(reader.history, move)
    return 0


@kernel
def _choose(reader: Any, rules: int, s: Any, rng: Any) -> int:
    return look_up(reader, s, reader.eye.script.game.options(), rng)


@hot
def look_up(reader: Any, s: Any, moves: Any, rng: Any) -> int:
    remembers = reader.eye.method != IN_THE_OPEN
    if len(moves) == 1:
        return moves[0]
    known = reader.history if remembers else sight(reader.eye, s, s.player)
    chosen, total = rng.choice(moves), 0.0
    for move in moves:
        probability = _probability(reader, mix(known, move))
        total += probability
        if rng.random() * total < probability:
            chosen = move
    reader.history = mix(known, chosen)
    return chosen


@hot
def _probability(reader: Any, label: int) -> float:
    low, high = 0, len(reader.labels)
    while low < high:
        middle = (low + high) // 2
        if reader.labels[middle] < label:
            low = middle + 1
        else:
            high = middle
    is_found = low < len(reader.labels) and reader.labels[low] == label
    return reader.probabilities[low] if is_found else 0.0
