"""What one seat sees of a position.

All of it is read from a copy that has been dealt again for that seat, so a fault in drawing cannot
give a secret away. A game's own `redeal` may keep what was peeked at: that is whatever stays the
same in many redeals.
"""

import random
from collections import Counter, deque
from collections.abc import Iterator
from copy import deepcopy
from enum import Enum
from functools import reduce
from typing import Any

from ..engine.design import Design
from ..engine.language.chance import Chance
from ..engine.language.ordering import are_alike, in_order, never_changes, order_key
from ..engine.language.secrets.hidden import Place
from ..engine.language.state import BaseState, copy_of

PILES = (list, tuple, deque, set, frozenset, Counter)


class Unseen(Enum):
    UNSEEN = "?"


UNSEEN = Unseen.UNSEEN


class QuickChance(Chance):
    """For draws that no game has to repeat. As Python, it is several times as fast."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed).random

    def below(self, n: int) -> int:
        if n <= 0:
            raise ValueError("there is nothing to draw from")
        return int(self._random() * n)


def redeals(design: Design, s: BaseState, seat: int) -> Iterator[BaseState]:
    """One copy of `s`, dealt again and again. The draws are fixed, so a view never flickers."""
    guess, rng = copy_of(s), QuickChance(0)
    guess._chosen.clear()
    while True:
        design.rules.redeal(guess, seat, rng)
        yield guess


def hidden_from(design: Design, seat: int) -> list[tuple[Place, int]]:
    """Each hidden place that is not the seat's own, with the seat that holds it, or else 0."""
    return [
        (place, holder)
        for place in design.game.places
        for holder in range(design.players if place.seated else 1)
        if place.field.hidden == "secret" or holder != seat
    ]


def put(s: BaseState, place: Place, holder: int, value: Any) -> None:
    """Undo `Place.values`, for one seat."""
    if place.path:
        record = getattr(s, place.name)[holder] if place.seated else getattr(s, place.name)
        object.__setattr__(reduce(getattr, place.path[:-1], record), place.path[-1], value)
    elif place.seated:
        values = [*getattr(s, place.name)]
        values[holder] = value
        setattr(s, place.name, values)
    else:
        setattr(s, place.name, value)


def face_down(place: Place, value: Any) -> Any:
    """All that a declaration lets anybody see: how many cards there are."""
    if place.is_one_card:
        is_empty = place.field.pool and value in (None, "")
        return value if is_empty else UNSEEN
    return _backs(value) if place.is_pile else UNSEEN


def _backs(pile: Any) -> Any:
    if isinstance(pile, Counter):
        return [UNSEEN] * pile.total()
    if isinstance(pile, dict):
        has_piles = all(type(each) is list for each in pile.values())
        return {key: _backs(each) for key, each in pile.items()} if has_piles else UNSEEN
    if not isinstance(pile, PILES):
        return UNSEEN
    return [_backs(each) if type(each) is list else UNSEEN for each in pile]


class Knowledge:
    """What a seat knows of the places that are hidden from it, from the redeals it is shown."""

    def __init__(self, design: Design, seat: int, first: BaseState) -> None:
        keep = (lambda place, value: _snapshot(value)) if design.game.has_own_redeal else face_down
        self.places = hidden_from(design, seat)
        self.known = [keep(place, place.values(first)[holder]) for place, holder in self.places]
        self.open = [index for index, known in enumerate(self.known) if _tells(known)]

    def narrow(self, guess: BaseState) -> None:
        for index in self.open:
            place, holder = self.places[index]
            self.known[index] = _common(self.known[index], place.values(guess)[holder])
        self.open = [index for index in self.open if _tells(self.known[index])]

    def unwipe(self, guess: BaseState) -> None:
        """Put other values where a redeal has only wiped the true ones."""
        for (place, holder), known in zip(self.places, self.known, strict=True):
            if _is_wiped(place, known):
                put(guess, place, holder, _filled(known))

    def conceal(self, guess: BaseState) -> None:
        """Put UNSEEN in place of all that is not known. No rule can run on the state after it."""
        for (place, holder), known in zip(self.places, self.known, strict=True):
            put(guess, place, holder, UNSEEN if _is_wiped(place, known) else known)


def _snapshot(value: Any) -> Any:
    """Lists and dicts that a later redeal leaves alone. A tuple is a card."""
    if isinstance(value, Counter):
        return sorted(value.elements(), key=order_key)
    if type(value) is not tuple and isinstance(value, PILES):
        return [*map(_snapshot, in_order(value))]
    if type(value) is dict:
        return {key: _snapshot(each) for key, each in value.items()}
    return value if never_changes(value) else deepcopy(value)


def _common(known: Any, value: Any) -> Any:
    if known is UNSEEN or known is value:
        return known
    if type(known) is list:
        items = value if type(value) is list else _snapshot(value)
        is_same_size = type(items) is list and len(items) == len(known)
        return [*map(_common, known, items)] if is_same_size else UNSEEN
    if type(known) is dict and type(value) is dict and known.keys() == value.keys():
        return {key: _common(each, value[key]) for key, each in known.items()}
    return known if are_alike(known, value) else UNSEEN


def _leaves(known: Any) -> Iterator[Any]:
    if type(known) in (list, dict):
        for each in known.values() if type(known) is dict else known:
            yield from _leaves(each)
    else:
        yield known


def _tells(known: Any) -> bool:
    return any(leaf is not UNSEEN for leaf in _leaves(known))


def _filled(blank: Any) -> Any:
    if type(blank) is dict:
        return {key: _filled(each) for key, each in blank.items()}
    return [*map(_filled, blank)] if type(blank) is list else "?" if blank == "" else 1


def _is_wiped(place: Place, known: Any) -> bool:
    """A redeal may wipe what others know or have bid. That says nothing of what it was."""
    leaves = [*_leaves(known)]
    return not place.field.pool and bool(leaves) and not any(leaves)
