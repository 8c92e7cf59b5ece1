"""How much of a move the other seats are told.

Unless the game's `is_announced` says, it is found by trial. If another move would have looked the
same to a seat, that seat is not told the words in which the two differ.

Two moves that leave just the same state differ only in what is said aloud, as wrong guesses do, so
they are told. That does not hold for a choice that is known to be *sealed*: the last of several
sealed bids may leave no trace either.
"""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import islice
from typing import Any, NamedTuple

from ..engine.design import Design
from ..engine.language.chance import Chance
from ..engine.language.moves import Action, Move, action
from ..engine.language.ordering import order_key
from ..engine.language.state import BaseState, copy_of
from .outcomes import Outcome
from .sight import QuickChance, put, redeals
from .trials import after, facing, trying

WHOLE = len(Action._fields)
MOST_TRIED = (8, 16, 8)  # Other moves that share with it no word, its kind, and its subject too.
OTHER_HANDS = 4
OTHER_DEALS, TRIED_IN_A_DEAL = 48, 3  # For a sealed choice, which may merge with others.
MOST_DRAWS = 16  # For each other seat, in looking for hands that differ.


class Alternative(NamedTuple):
    world: BaseState
    moves: Sequence[Move]
    shared: int  # The words that the mover's move there starts with, as the real one does.
    seats: Iterable[int]  # Those to whom it might have been what happened.


def announced(design: Design, s: BaseState, move: Move, mover: int) -> bool | None:
    """Is a move told to all, with the events that it notes? None leaves it to be found by trial."""
    hook = getattr(design.rules, "is_announced", None)
    said = hook(copy_of(facing(design, s, mover)), move) if callable(hook) else None
    return bool(said) if said is not None else None if design.game.hides else True


class Trial:
    """`moves` are about to be made with `rng`: the mover's alone, or one for each seat."""

    def __init__(
        self, design: Design, s: BaseState, moves: Sequence[Move], rng: Chance, mover: int
    ) -> None:
        self.design, self.s, self.moves, self.rng, self.mover = design, s, moves, copy(rng), mover
        self.index = mover if s.together else 0  # Of its move among `moves`.
        self.name = action(design.rules, moves[self.index])
        self.others = [seat for seat in range(design.players) if seat != mover]
        self.private = [place for place in design.game.places if place.field.hidden == "private"]

    def words_told(self, is_sealed: bool) -> list[int]:
        """For each seat, how many of the move's kind, subject and target it is told."""
        told, real = [WHOLE] * self.design.players, self._outcome(self.s, self.moves)
        if not real:
            return told
        for world, moves, shared, seats in self._alternatives(is_sealed):
            doubtful = [seat for seat in seats if shared < told[seat]]
            other = self._outcome(world, moves) if doubtful else None
            if other and (is_sealed or not other.is_same_as(real)):
                for seat in doubtful:
                    told[seat] = shared if other.looks_like(real, seat) else told[seat]
        return told

    def _alternatives(self, is_sealed: bool) -> Iterator[Alternative]:
        """With another hand, only moves that the real one lacks say anything new."""
        real = self._options(self.s)
        yield from self._among(real, self.s, self.others)
        for world in islice(self._other_hands(), OTHER_HANDS):
            new = {name: move for name, move in self._options(world).items() if name not in real}
            yield from self._among(new, world, self.others)
        yield from self._swaps() if self.s.together else ()
        for seat in self.others if is_sealed and not self.s.together else ():
            for guess in islice(redeals(self.design, self.s, seat), OTHER_DEALS):
                yield from islice(self._among(self._options(guess), guess, [seat]), TRIED_IN_A_DEAL)

    def _among(
        self, options: dict[Action, Move], world: BaseState, seats: list[int]
    ) -> Iterator[Alternative]:
        rng = QuickChance(0)
        for shared, most in enumerate(MOST_TRIED):
            alike = [move for name, move in options.items() if _shared(name, self.name) == shared]
            for move in rng.sample(alike, min(most, len(alike))):
                moves = [*self.moves[: self.index], move, *self.moves[self.index + 1 :]]
                yield Alternative(world, moves, shared, seats)

    def _other_hands(self) -> Iterator[BaseState]:
        """The position with other things in the mover's private places, and the same luck."""
        dealers = [redeals(self.design, self.s, seat) for seat in self.others]
        tried = {order_key(self._held(self.s))}
        for dealer in dealers * MOST_DRAWS if self.private else ():
            guess = next(dealer)
            if (key := order_key(self._held(guess))) in tried:
                continue
            tried.add(key)
            world = copy_of(self.s)
            for place, value in zip(self.private, self._held(copy_of(guess)), strict=True):
                put(world, place, self.mover, value)
            yield world

    def _held(self, s: BaseState) -> list[Any]:
        return [place.values(s)[self.mover] for place in self.private]

    def _swaps(self) -> Iterator[Alternative]:
        """The mover changes places with another, as a secret ballot would not show."""
        for other in self.others:
            world, moves = copy_of(self.s), [*self.moves]
            moves[self.mover], moves[other] = moves[other], moves[self.mover]
            for place in self.private:
                values = place.values(world)
                put(world, place, self.mover, values[other])
                put(world, place, other, values[self.mover])
            shared = _shared(action(self.design.rules, self.moves[other]), self.name)
            yield Alternative(world, moves, shared, [x for x in self.others if x != other])

    def _options(self, world: BaseState) -> dict[Action, Move]:
        rules = self.design.rules
        with trying():
            options = rules._offer(facing(self.design, world, self.mover))
            return {action(rules, move): move for move in options}
        return {}

    def _outcome(self, world: BaseState, moves: Sequence[Move]) -> Outcome | None:
        later = after(self.design, world, moves, self.rng)
        return Outcome(self.design, world, later) if later else None


def _shared(one: Action, other: Action) -> int:
    return next((word for word in range(WHOLE) if one[word] != other[word]), WHOLE)
