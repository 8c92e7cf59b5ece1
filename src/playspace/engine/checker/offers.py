"""Play games only to see which moves they offer."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..language.chance import Chance
from ..language.moves import Action, Move, action, move_key
from ..play import turns
from ..play.match import Match
from ..play.watchdog import Stall, watching

GAMES_AT_ONCE = 8  # Of one line-up, compiled.
MOST_NAMED = 100_000  # Distinct moves. A word game has a new one at every look.


class Budget(NamedTuple):
    """The first of these that is reached ends the games."""

    games: int
    moves: float


class Played(NamedTuple):
    games: int
    moves: int
    options: list[Move]  # Each that was legal, once.


class Offers:
    """The moves that have been legal in one design, with their names."""

    def __init__(self, named: Mapping[Move, Action], games: int) -> None:
        self.named, self.games = dict(named), games
        self.words = {word for name in named.values() for word in name}  # Kinds, subjects, targets.

    def gather(
        self, matches: Sequence[Match], wanted: set[str], budget: Budget, first: int
    ) -> None:
        """Play games from number `first` until all that is `wanted` has been on offer.

        Each match has one random or stubborn agent in all its seats.
        """
        games = moves = 0
        for match, numbers in _in_turn(matches, first):
            is_spent = games >= budget.games or moves >= budget.moves
            if wanted <= self.words or is_spent or len(self.named) > MOST_NAMED:
                return
            try:
                played = (_as_python if match.interpret else _compiled)(match, numbers)
                for move in played.options:
                    if (key := move_key(move)) not in self.named:
                        self.named[key] = action(match.design.rules, move)
                        self.words.update(self.named[key])
            except Stall:  # Each would cost a wait.
                return
            except Exception:  # Faults are the hunt's to report.
                games += len(numbers)
                continue
            games += played.games
            moves += played.moves
            self.games += played.games


def _in_turn(matches: Sequence[Match], first: int) -> Iterator[tuple[Match, range]]:
    while True:
        for match in matches:
            count = 1 if match.interpret else GAMES_AT_ONCE
            yield match, range(first, first + count)
            first += count


def _compiled(match: Match, numbers: range) -> Played:
    log = match.play_compiled(match.batch(numbers), True, match.patience)
    options = [*map(log.move_of, np.unique(log.offered).tolist())]
    return Played(len(log.games), len(log.moves), options)


def _as_python(match: Match, numbers: range) -> Played:
    """One game. Its agents look only at their moves, so it saves the time of a redeal for each."""
    batch, rules, mind = match.batch(numbers), match.interpreter.rules, match.interpreter.minds[0]
    (s,), rng = match.openings(batch), Chance(int(batch.chance_seeds[0]))
    offered: dict[Hashable, Move] = {}
    with watching(lambda: rules._pulse, match.patience, compiled=False):
        turns.begin(rules, s, rng)
        while turns.running(rules, s):
            options = tuple(rules._offer(s))
            offered |= {move_key(move): move for move in options}
            turns.step(rules, s, mind.choose(rules, s, options, rng), rng)
    return Played(1, s.turn, [*offered.values()])
