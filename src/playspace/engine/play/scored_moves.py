"""What can be done in one position."""

from typing import NamedTuple

from ..design import Design
from ..language.chance import Chance
from ..language.moves import Action, action
from ..language.state import BaseState
from ..loading.blame import blaming
from . import turns


class Listed(NamedTuple):
    text: str
    score: float  # What it adds to the mover's.
    action: Action


def scored_moves(design: Design, s: BaseState, seed: int) -> list[Listed]:
    """What the game's `list_moves` gives, or else each legal move. All meet the same chance."""
    rules, after, found = design.rules, design.blank(), []
    with blaming():
        if hasattr(rules, "list_moves"):
            return [Listed(text, x, action(rules, move)) for text, x, move in rules.list_moves(s)]
        for move in [] if s.over else rules._offer(s):
            after.copy_from(s)
            turns.step(rules, after, move, Chance(seed))
            gain = rules.score(after, s.player) - rules.score(s, s.player)
            found.append(Listed(str(named := action(rules, move)), gain, named))
    return found
