"""Makes a move of one kind whenever it can, and otherwise plays at random."""

from collections.abc import Sequence
from typing import Any

from ...engine.agent import agent
from ...engine.design import Design
from ...engine.language.chance import Chance
from ...engine.language.move_sets import MoveSet
from ...engine.language.moves import Move
from .move_names import is_named, require_named_moves


@agent
class Favour:
    kind: str = ""
    subject: str = ""  # If it is given, only the moves of that kind that have it.

    def validate(self) -> str | None:
        return None if self.kind else "name a kind of move after the colon"

    def _suit(self, design: Design) -> None:
        require_named_moves(design, {"kind": self.kind, "subject": self.subject})

    def prepare(self, game: Any) -> dict[str, Any]:
        return {"liked": MoveSet(lambda move: self.likes(game, move))}

    def likes(self, game: Any, move: Move) -> bool:
        return is_named(game, move, self.kind, self.subject)

    def choose(self: Any, game: Any, s: Any, moves: Sequence[Move], rng: Chance) -> Move:
        chosen, liked = rng.choice(moves), 0
        for move in moves:
            if self.liked.has(move):
                liked += 1
                if rng.below(liked) == 0:
                    chosen = move
        return chosen
