"""A* search for the line of its own moves that scores most.

A line's promise is its score, plus for each move up to the horizon the most that any one move has
gained so far. Rivals reply at random, and all lines meet the same luck. A node holds only a move,
so its state is reached by playing the line again.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...engine.agent import agent, spare_state
from ...engine.language.bits import Bits
from ...engine.language.chance import Chance
from ...engine.language.fields import array, move_array, scratch
from ...engine.language.moves import Move
from ...engine.play.turns import running, step
from ...limits import MOST_NODES, MOST_OPTIONS
from ..simple.greedy import outcome
from ..simple.sides import is_shared

ROOT = 0
DEEPEST = 100


@agent
class Astar:
    nodes: int = 200  # Positions to score for one move. All its legal moves are, in any case.
    horizon: int = 8  # Of its own moves.

    class Memory:
        made = 0
        hope = 0.0

    def validate(self) -> str | None:
        if not 1 <= self.nodes <= MOST_NODES:
            return f"nodes must be from 1 to {MOST_NODES:,}"
        return None if 1 <= self.horizon <= DEEPEST else f"horizon must be from 1 to {DEEPEST}"

    def prepare(self, game: Any) -> dict[str, Any]:
        room = 1 + self.nodes + MOST_OPTIONS
        tree: dict[str, Any] = {"move": move_array(room), "line": array(DEEPEST, kind=np.int32)}
        tree |= {name: array(room, kind=np.int32) for name in ("parent", "depth", "is_open")}
        tree |= {name: array(room, kind=float) for name in ("outcome", "points")}
        states = {"at": spare_state(), "after": spare_state()}
        return {name: scratch(space) for name, space in tree.items()} | states

    def choose(self: Any, game: Any, s: Any, moves: Sequence[Move], rng: Chance) -> Move:
        if len(moves) == 1:
            return moves[0]
        self.made, self.hope, luck, node = 1, 0.0, Bits(rng.below(2**32)), ROOT
        own_stream = rng.splitmix
        self.depth[ROOT], self.points[ROOT] = 0, game.score(s, s.player)
        while True:
            rng.splitmix = luck
            self.expand(game, s, node, rng)
            node = self.most_promising()
            if self.made > self.nodes or node == ROOT or self.depth[node] == self.horizon:
                break
        node, rng.splitmix = self.best(), own_stream
        while self.parent[node] != ROOT:
            node = self.parent[node]
        return self.move[node]

    def expand(self: Any, game: Any, s: Any, node: int, rng: Chance) -> None:
        """Play the line to a node, and score its children in a random order, which breaks ties."""
        self.is_open[node], at = False, node
        for depth in range(self.depth[node] - 1, -1, -1):
            self.line[depth], at = at, self.parent[at]
        self.at.copy_from(s)
        for depth in range(self.depth[node]):
            advance(game, self.at, self.move[self.line[depth]], rng)
        first, luck = self.made, rng.splitmix
        for move in game._offer(self.at):
            drawn = first + rng.below(self.made - first + 1)
            self.move[self.made] = self.move[drawn]
            self.move[drawn] = move
            self.made += 1
        if node != ROOT:
            self.made = min(self.made, self.nodes + 1)
        for child in range(first, self.made):
            self.after.copy_from(self.at)
            rng.splitmix = luck
            advance(game, self.after, self.move[child], rng)
            self.parent[child], self.depth[child] = node, self.depth[node] + 1
            self.is_open[child] = running(game, self.after)
            self.outcome[child] = outcome(game, self.after, s.player)
            self.points[child] = game.score(self.after, s.player)
            self.hope = max(self.hope, self.points[child] - self.points[node])
            if self.outcome[child] == 1 and not is_shared(game, self.after):
                self.points[child] = 0  # A win over rivals is no better for more points.

    def most_promising(self: Any) -> int:
        best, highest = ROOT, -np.inf
        for node in range(1, self.made):
            promise = self.points[node] + self.hope * (self.horizon - self.depth[node])
            if self.is_open[node] and promise > highest:
                best, highest = node, promise
        return best

    def best(self: Any) -> int:
        """By how the game ends, then by score, and then the soonest."""
        best, highest = 1, (-1.0, 0.0, 0)
        for node in range(1, self.made):
            value = (self.outcome[node], self.points[node], -self.depth[node])
            if value > highest:
                best, highest = node, value
        return best


def advance(game: Any, s: Any, move: Move, rng: Chance) -> None:
    """Make a move, and random ones for the others until it is the same player's go."""
    me = s.player
    while True:
        step(game, s, move, rng)
        if s.player == me or not running(game, s):
            return
        move = game.random_move(s, rng)
