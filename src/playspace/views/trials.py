"""Try a move on a copy of a position."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from copy import copy

from ..engine.design import Design
from ..engine.language.chance import Chance
from ..engine.language.moves import Move
from ..engine.language.state import BaseState, copy_of
from ..engine.play import turns


def trying() -> AbstractContextManager[None]:
    """A fault in what nobody has played, or in an invented position, must not stop the game."""
    return suppress(Exception)


def facing(design: Design, s: BaseState, seat: int) -> BaseState:
    """The state in which a seat chooses. In a round, those before it have made some move."""
    if not s.together or not seat:
        return s
    later = copy_of(s)
    for _ in range(seat):
        turns.step(design.rules, later, options_in(design, later)[0], Chance(0))
    return later


def options_in(design: Design, s: BaseState) -> list[Move]:
    options = design.rules._offer(s)
    turns.check_options(len(options))
    return options


def after(design: Design, s: BaseState, moves: Sequence[Move], rng: Chance) -> BaseState | None:
    """`rng` is left as it was. A fault gives None."""
    later, dice = copy_of(s), copy(rng)
    with trying():
        for move in moves:
            turns.step(design.rules, later, move, dice)
        return later
    return None
