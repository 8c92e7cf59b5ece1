"""Play games only to see which moves they offer."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..language.moves import Action, Move, action, unpack
from ..play.batches import Log
from ..play.match import Match
from ..play.watchdog import Stall

GAMES_AT_ONCE = 8  # Of one line-up, compiled.
MOST_NAMED = 100_000  # Distinct moves. A word game has a new one at every look.


class Budget(NamedTuple):
    """The first of these that is reached ends the games."""

    games: int
    moves: float


class Offers:
    """The moves that have been legal in one design, with their names."""

    def __init__(self, named: Mapping[Move, Action], games: int) -> None:
        self.named, self.games = dict(named), games
        self.words = {word for name in named.values() for word in name}  # Kinds, subjects, targets.

    def gather(
        self, matches: Sequence[Match], wanted: set[str], budget: Budget, first: int
    ) -> None:
        """Play games from number `first` until all that is `wanted` has been on offer."""
        games = moves = 0
        for match, numbers in _in_turn(matches, first):
            is_spent = games >= budget.games or moves >= budget.moves
            if wanted <= self.words or is_spent or len(self.named) > MOST_NAMED:
                return
            try:
                log = _recorded(match, numbers)
                for code in np.unique(log.offered).tolist():
                    if (move := unpack(code, log.parts)) not in self.named:
                        self.named[move] = action(match.design.rules, move)
                        self.words.update(self.named[move])
            except Stall:  # Each would cost a wait.
                return
            except Exception:  # Faults are the hunt's to report.
                games += len(numbers)
                continue
            games += len(log.games)
            moves += len(log.moves)
            self.games += len(log.games)


def _in_turn(matches: Sequence[Match], first: int) -> Iterator[tuple[Match, range]]:
    while True:
        for match in matches:
            count = 1 if match.interpret else GAMES_AT_ONCE
            yield match, range(first, first + count)
            first += count


def _recorded(match: Match, numbers: range) -> Log:
    batch = match.batch(numbers)
    if match.interpret:
        return match.interpreter.play(batch, match.openings(batch), True, match.patience)
    return match.play_compiled(batch, True, match.patience)
