"""What can be done in one position."""

from . import turns
from .blame import blaming
from .chance import Chance
from .design import Design
from .moves import Action, action
from .state import BaseState


def scored_moves(design: Design, s: BaseState, seed: int) -> list[tuple[Action, float]]:
    """Each legal move, and what it adds to the mover's score. All meet the same chance."""
    rules, after, found = design.rules, design.blank(), []
    with blaming():
        for move in [] if s.over else list(rules.legal(s)):
            after.copy_from(s)
            turns.step(rules, after, move, Chance(seed))
            gain = rules.score(after, s.player) - rules.score(s, s.player)
            found.append((action(rules, move), gain))
    return found
