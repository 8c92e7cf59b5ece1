"""What a move led to, in a form that shows whether a seat could tell it from another's result."""

from collections import Counter
from functools import cached_property
from typing import Any

from ..engine.design import Design
from ..engine.language.ordering import order_key
from ..engine.language.secrets.dealing import piles_in
from ..engine.language.secrets.hidden import Place, cards_of
from ..engine.language.state import BaseState
from .sight import face_down, hidden_from, put


class Outcome:
    """It takes the hidden things out of the state `later`."""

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

    def looks_like(self, other: "Outcome", seat: int) -> bool:
        is_alike = self.in_the_open == other.in_the_open and self.pool_changes == other.pool_changes
        return is_alike and self._seen_by(seat) == other._seen_by(seat)

    def is_same_as(self, other: "Outcome") -> bool:
        return self.in_the_open == other.in_the_open and self.faces == other.faces

    def _seen_by(self, seat: int) -> list[Any]:
        places = zip(self.hidden, self.values, self.faces, strict=True)
        return [
            face if place.field.hidden == "private" and holder == seat else face_down(place, value)
            for (place, holder), value, face in places
        ]


def _cards(place: Place, value: Any) -> list[Any]:
    piles = piles_in(value) if place.is_pile else [[value]]
    return [order_key(card) for pile in piles for card in cards_of(pile)]
