"""What the other seats are told of each move, given what has been kept from them so far."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.language.moves import Action, Move, action
from ..inputs.saved_games import SavedMove
from ..views.secret_moves import WHOLE, Trial, announced
from .course import Course


class Telling(NamedTuple):
    told: list[int]  # By seat: how many of the move's words.
    is_announced: bool  # All are told the events that it notes too.


def telling_of(
    course: Course,
    moves: Sequence[Move],
    mover: int,
    offered: Sequence[Action],
    earlier: Sequence[SavedMove],
) -> Telling:
    """`moves` are about to be made: the mover's alone, or one for each seat.

    `offered` names the mover's legal moves.
    """
    design, s = course.design, course.s
    move = moves[mover if s.together else 0]
    if (is_announced := announced(design, s, move, mover)) is not None:
        told = [WHOLE if is_announced or seat == mover else 0 for seat in range(design.players)]
        return Telling(told, is_announced)
    name, kinds = action(design.rules, move), {x.kind for x in offered}
    is_sealed = s.together or any(_is_like_a_secret(name, kinds, each) for each in earlier)
    return Telling(Trial(design, s, moves, course.rng, mover).words_told(is_sealed), False)


def _is_like_a_secret(name: Action, kinds: set[str], earlier: SavedMove) -> bool:
    """Is this, one of `kinds`, the same choice as an earlier one that somebody was not told?"""
    told = min(earlier.told)
    if not told:
        return any(kind in kinds for kind, _, _ in earlier.offered)
    return told < WHOLE and earlier.words[:told] == name[:told]
