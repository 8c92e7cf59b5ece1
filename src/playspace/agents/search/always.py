"""Makes a move of one kind whenever it can, and otherwise searches as `guided` does."""

from collections.abc import Sequence
from typing import Any

from ...engine.agent import agent
from ...engine.language.chance import Chance
from ...engine.language.fields import move_array, scratch
from ...engine.language.moves import Move
from ...limits import MOST_OPTIONS
from ..simple.favour import Favour
from .guided import Guided


@agent
class Always(Favour, Guided):
    rollouts: int = 1000

    def validate(self) -> str | None:
        return Guided.validate(self) or Favour.validate(self)

    def prepare(self, game: Any) -> dict[str, Any]:
        kept = scratch(move_array(MOST_OPTIONS))
        return Guided.prepare(self, game) | Favour.prepare(self, game) | {"kept": kept}

    def choose(self: Any, game: Any, s: Any, moves: Sequence[Move], rng: Chance) -> Move:
        count = 0
        for move in moves:
            if self.liked.has(move):
                self.kept[count] = move
                count += 1
        if len(moves) == 1 or count == 1:
            return self.kept[0] if count else moves[0]
        self.search(game, s, rng)
        for node in self.candidates:
            if count and not self.liked.has(self.move[node]):
                self.visits[node] = 0
        best = self.most_visited()
        return self.move[best] if self.visits[best] else self.kept[rng.below(count)]
