"""How much of a move the other seats are told.

Rules do not say which moves are made face down, so it is found by trial. If another move would
have looked the same to a seat, but left something hidden different, that seat is not told the
words in which the two differ.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import islice
from typing import Any, NamedTuple

from ..engine.design import Design
from ..engine.language.chance import Chance
from ..engine.language.moves import Action, Move, action, move_key
from ..engine.language.ordering import order_key
from ..engine.language.state import BaseState, copy_of
from .sight import QuickChance, face_down, hidden_from, put, redeals
from .trials import after, facing

WHOLE = len(Action._fields)
MOST_TRIED = (8, 16, 8)  # Other moves that share with it no word, its kind, and its subject too.
OTHER_HANDS = 4


class Outcome(NamedTuple):
    """Keys for a state."""

    in_the_open: Any
    faces: list[Any]  # Of each place that is hidden from anybody.
    backs: list[Any]


def words_told(
    design: Design, s: BaseState, moves: Sequence[Move], rng: Chance, mover: int, seats: list[int]
) -> list[int]:
    """For each seat, how many of the move's kind, subject and target it is told.

    `moves` are those that are about to be made with `rng`: one, or one for each seat. Only
    `seats` are looked at, and all others are told nothing but their own moves.
    """
    if not design.game.hides:
        return [WHOLE] * design.players
    told = {seat: WHOLE for seat in seats if seat != mover}
    if told:
        trial = Trial(design, s, moves, rng, mover)
        for shared, world, move in trial.alternatives():
            if shared < max(told.values()):
                told |= {k: min(told[k], shared) for k in trial.deceived(world, move, [*told])}
    return [WHOLE if seat == mover else told.get(seat, 0) for seat in range(design.players)]


class Trial:
    def __init__(
        self, design: Design, s: BaseState, moves: Sequence[Move], rng: Chance, mover: int
    ) -> None:
        self.design, self.s, self.moves, self.rng, self.mover = design, s, moves, copy(rng), mover
        self.place = mover if s.together else 0  # Of its move among `moves`.
        self.name = action(design.rules, moves[self.place])
        self.hidden = hidden_from(design, seat=-1)
        self.real = self._outcome(s, moves[self.place])

    def alternatives(self) -> Iterator[tuple[int, BaseState, Move]]:
        """Other moves: the words that each shares with the real one, and where it is made."""
        for world in (self.s, *self._other_hands()):
            options = self._options(world)
            if world is self.s or self.name not in options:
                yield from ((shared, world, move) for shared, move in self._some(options))

    def deceived(self, world: BaseState, move: Move, seats: list[int]) -> list[int]:
        """The seats that could not tell this move from the real one.

        Two moves that leave just the same state differ only in what is said aloud, as guesses do.
        """
        real, other = self.real, self._outcome(world, move)
        if not real or not other or other == real or other.in_the_open != real.in_the_open:
            return []
        return [seat for seat in seats if self._seen(other, seat) == self._seen(real, seat)]

    def _seen(self, outcome: Outcome, seat: int) -> list[Any]:
        places = zip(self.hidden, outcome.faces, outcome.backs, strict=True)
        return [
            face if place.field.hidden == "private" and holder == seat else back
            for (place, holder), face, back in places
        ]

    def _other_hands(self) -> Iterator[BaseState]:
        """The position with other things in the mover's private places, and the same luck."""
        design, mover = self.design, self.mover
        own = [place for place in design.game.places if place.field.hidden == "private"]
        guesses = redeals(design, self.s, (mover + 1) % design.players)
        for guess in islice(guesses, OTHER_HANDS if own else 0):
            world, dealt = copy_of(self.s), copy_of(guess)
            for place in own:
                put(world, place, mover, place.values(dealt)[mover])
            yield world

    def _options(self, world: BaseState) -> dict[Action, Move]:
        rules = self.design.rules
        options = rules._offer(facing(self.design, world, self.mover))
        return {action(rules, move): move for move in {move_key(x): x for x in options}.values()}

    def _some(self, options: dict[Action, Move]) -> Iterator[tuple[int, Move]]:
        rng = QuickChance(0)
        for shared, most in enumerate(MOST_TRIED):
            alike = [move for name, move in options.items() if _shared(name, self.name) == shared]
            yield from ((shared, move) for move in rng.sample(alike, min(most, len(alike))))

    def _outcome(self, world: BaseState, move: Move) -> Outcome | None:
        moves = [*self.moves[: self.place], move, *self.moves[self.place + 1 :]]
        if not (s := after(self.design, world, moves, self.rng)):
            return None
        values = [place.values(s)[holder] for place, holder in self.hidden]
        backs = [face_down(place, x) for (place, _), x in zip(self.hidden, values, strict=True)]
        for place, holder in self.hidden:
            put(s, place, holder, None)
        return Outcome(order_key(vars(s)), [*map(order_key, values)], backs)


def _shared(one: Action, other: Action) -> int:
    """The number of words that two moves start with alike."""
    return next((place for place in range(WHOLE) if one[place] != other[place]), WHOLE)
