"""How much of a move the other seats are told.

Rules do not say which moves are made face down, so it is found by trial. If another move would
have looked the same to a seat, but left something hidden different, that seat is not told the
words in which the two differ.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import islice
from typing import Any

from ..engine.design import Design
from ..engine.language.chance import Chance
from ..engine.language.dealing import piles_in
from ..engine.language.hidden import Place, cards_of
from ..engine.language.moves import Action, Move, action, move_key
from ..engine.language.ordering import order_key
from ..engine.language.state import BaseState, copy_of
from .sight import QuickChance, face_down, hidden_from, put, redeals
from .trials import after, facing

WHOLE = len(Action._fields)
MOST_TRIED = (8, 16, 8)  # Other moves that share with it no word, its kind, and its subject too.
OTHER_HANDS = 4


class Outcome:
    """Keys for what a move led to. It takes the hidden things out of the state `later`."""

    def __init__(self, design: Design, before: BaseState, later: BaseState) -> None:
        self.before, self.hidden = before, hidden_from(design, seat=-1)
        self.values = [place.values(later)[holder] for place, holder in self.hidden]
        for place, holder in self.hidden:
            put(later, place, holder, None)
        self.in_the_open = order_key(vars(later))

    @cached_property
    def faces(self) -> list[Any]:
        return [*map(order_key, self.values)]

    @cached_property
    def pool_changes(self) -> dict[Any, int]:
        """Players know which cards a pool holds, and so any card that leaves or joins it."""
        counts = Counter[Any]()
        for (place, holder), value in zip(self.hidden, self.values, strict=True):
            if pool := place.field.pool:
                owner = holder if place.field.own else None
                counts.update((pool, owner, card) for card in _cards(place, value))
                was = place.values(self.before)[holder]
                counts.subtract((pool, owner, card) for card in _cards(place, was))
        return {card: change for card, change in counts.items() if change}

    def seen_by(self, seat: int) -> list[Any]:
        places = zip(self.hidden, self.values, self.faces, strict=True)
        return [
            face if place.field.hidden == "private" and holder == seat else face_down(place, value)
            for (place, holder), value, face in places
        ]


def _cards(place: Place, value: Any) -> list[Any]:
    piles = piles_in(value) if place.is_pile else [[value]]
    return [order_key(card) for pile in piles for card in cards_of(pile)]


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
        if not real or not other or other.in_the_open != real.in_the_open:
            return []
        if other.faces == real.faces or other.pool_changes != real.pool_changes:
            return []
        return [seat for seat in seats if other.seen_by(seat) == real.seen_by(seat)]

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
        later = after(self.design, world, moves, self.rng)
        return Outcome(self.design, world, later) if later else None


def _shared(one: Action, other: Action) -> int:
    """The number of words that two moves start with alike."""
    return next((place for place in range(WHOLE) if one[place] != other[place]), WHOLE)
