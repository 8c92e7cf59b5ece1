"""A few games of random play as Python, to see what a game's source does not show."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from ..language.chance import Chance
from ..language.state import BaseState
from . import turns
from .watchdog import watching

DEALS, GAMES, MOST_MOVES = 100, 20, 3000
PATIENCE = 5.0


def sample_states(rules: Any, blank: Callable[[], BaseState]) -> Iterator[BaseState]:
    """Many openings, and each position of the first games. A state lasts until the next.

    A fault in the rules ends them, and is left for those who play in earnest to report.
    """
    rng, moves = Chance(0), 0
    with suppress(Exception), watching(lambda: rules._pulse, PATIENCE, compiled=False):
        for number in range(DEALS):
            turns.begin(rules, s := blank(), rng)
            yield s
            while number < GAMES and moves < MOST_MOVES and turns.running(rules, s):
                turns.step(rules, s, rng.choice(rules._offer(s)), rng)
                moves += 1
                yield s
