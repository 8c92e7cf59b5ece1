"""Test the default redeal's guess that each player's hand is drawn from their own deck alone."""

from collections.abc import Sequence
from typing import Any

from ...errors import InputError
from ..design import Design
from ..language.chance import Chance
from ..language.dealing import mix, piles_in
from ..language.hidden import UNNAMED, Place, pools
from ..language.ordering import are_alike, order_key
from ..language.state import BaseState, copy_of
from ..loading.source import field_place
from ..play.samples import sample_states
from ..play.turns import running, step


def placed(design: Design, place: Place, sentence: str) -> str:
    """With the line that declares the place."""
    line = field_place(design.game.rules, (place.name, *place.path)[-1])
    return f"{line}: {sentence}" if line else sentence


def require_own_decks(design: Design, openings: Sequence[BaseState]) -> None:
    """A wrong guess would show agents which cards each rival holds."""
    places = design.game.places
    own = [place for place in pools(places).get(UNNAMED, []) if place.field.own]
    if not own:
        return
    names = " and ".join(place.label for place in own)
    if len({_cards_in(own, s) for s in openings}) > 1:
        advice = 'if they come from one deck, give them pool="cards", and if all know each '
        advice += "player's cards, own=True as well"
        raise InputError(placed(design, own[0], f"{names} are dealt at random; {advice}"))
    for shared in (place for place in places if place.is_pile and not place.field.pool):
        if _is_drawn_unseen(design, shared, own):
            advice = 'give them all pool="cards", or write a redeal'
            sentence = f"cards pass unseen from {shared.label} to {names}; {advice}"
            raise InputError(placed(design, shared, sentence))


def _cards_in(own: list[Place], s: BaseState) -> tuple[tuple[Any, ...], ...]:
    """By seat, in no telling order."""
    seats = zip(*(place.values(s) for place in own), strict=True)
    return tuple(
        tuple(sorted(order_key(card) for held in seat for pile in piles_in(held) for card in pile))
        for seat in seats
    )


def _is_drawn_unseen(design: Design, shared: Place, own: list[Place]) -> bool:
    """Can its order change which cards a move gives a player, and nothing that is in the open?"""
    rules, rng = design.plain(), Chance(0)
    hidden = {place.name for place in design.game.places}
    for s in sample_states(design.plain(), design.blank):
        if not running(rules, s):
            continue
        one, other, move = copy_of(s), copy_of(s), rng.choice(rules._offer(s))
        for pile in (pile for held in shared.values(other) for pile in piles_in(held)):
            mix(pile, rng)
        step(rules, one, move, Chance(s.turn))
        step(rules, other, move, Chance(s.turn))
        seen = (are_alike(x, vars(other)[k]) for k, x in vars(one).items() if k not in hidden)
        if _cards_in(own, one) != _cards_in(own, other) and all(seen):
            return True
    return False
