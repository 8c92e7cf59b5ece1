"""Test what the default redeal assumes of a game's pools."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...errors import InputError
from ..design import Design
from ..language.chance import Chance
from ..language.ordering import order_key
from ..language.secrets.dealing import mix, piles_in, refill
from ..language.secrets.hidden import OWN, SHARED, Place, cards_of, pools
from ..language.state import BaseState, copy_of
from ..loading.source import field_place
from ..play.samples import sample_states
from ..play.turns import begin, running, step

DEALS = 60
VARIED_DEALS, MOST_VARIED_DRAWS = 2, 200
NUDGE = 2**31 - 1  # A prime, so it changes a draw from any range, and moves `random()` by half.


def placed(design: Design, place: Place, sentence: str) -> str:
    """With the line that declares the place."""
    line = field_place(design.game.rules, (place.name, *place.path)[-1])
    return f"{line}: {sentence}" if line else sentence


def opening(design: Design, rng: Chance) -> BaseState:
    s = design.blank()
    begin(design.rules, s, rng)
    return s


def doubts_about_pools(design: Design) -> list[str]:
    if design.game.has_own_redeal or not design.game.places:
        return []
    s = opening(design, Chance(0))
    for place in design.game.places:
        _require_flat(design, place, s)
    _require_own_decks(design)
    _require_all_cards_kept(design)
    advice = 'so agents take those for one; give each its own pool="...", or write a redeal'
    return [f"{decks.doubt}, {advice}" for decks in design.decks if decks.doubt]


def _require_flat(design: Design, place: Place, first: BaseState) -> None:
    """The default redeal takes a list of lists for several piles."""
    piles = [each for each in place.values(first) if isinstance(each, list)]
    if place.field.fill != [] or not any(isinstance(x, list) for each in piles for x in each):
        return
    states = sample_states(design.plain(), design.blank)
    if place.field.pool or len({len(each) for s in states for each in place.values(s)}) > 1:
        advice = "if they are cards, make them tuples, and if they are piles, declare it with "
        advice += f"them, as in {place.field.hidden}([[], []])"
        raise InputError(placed(design, place, f"{place.label} holds lists; {advice}"))


class _Script(Chance):
    """Makes the draws that it is given, then new ones, and keeps a list of all."""

    def __init__(self, seed: int, draws: Sequence[int] = ()) -> None:
        super().__init__(seed)
        self.given = draws
        self.draws: list[int] = []

    def below(self, n: int) -> int:
        at = len(self.draws)
        self.draws.append(self.given[at] % n if at < len(self.given) else super().below(n))
        return self.draws[-1]


def _require_all_cards_kept(design: Design) -> None:
    """One other draw in `start` must not change which cards are hidden, and nothing in the open."""
    places = [place for place in design.game.places if not place.field.own]
    for seed in range(VARIED_DEALS):
        s = opening(design, script := _Script(seed))
        hidden = [Counter(map(order_key, place.cards(s))) for place in places]
        for at in range(min(len(script.draws), MOST_VARIED_DRAWS)):
            draws = [*script.draws]
            draws[at] += NUDGE
            other = opening(design, _Script(seed, draws))
            theirs = [Counter(map(order_key, place.cards(other))) for place in places]
            if sum(hidden, Counter()) == sum(theirs, Counter()):
                continue
            if _in_the_open(design, s) == _in_the_open(design, other):
                place = next(x for x, a, b in zip(places, hidden, theirs, strict=True) if a != b)
                sentence = f"agents could tell which cards start has picked for {place.label}"
                advice = "keep those that are left out in a secret([]) pile too, or write a redeal"
                raise InputError(placed(design, place, f"{sentence}; {advice}"))


def _in_the_open(design: Design, s: BaseState) -> tuple[Any, ...]:
    """A key for all that every player sees."""
    s = copy_of(s)
    for place in design.game.places:
        if not place.path:
            setattr(s, place.name, None)
            continue
        for record in replace(place, path=place.path[:-1]).values(s):
            object.__setattr__(record, place.path[-1], None)  # It may be frozen.
    return order_key(vars(s))


def _require_own_decks(design: Design) -> None:
    """A wrong guess would show agents which cards each rival holds."""
    places = design.game.places
    own = pools(places).get(OWN, [])
    if not own:
        return
    names = " and ".join(place.label for place in own)
    if len({_cards_in(own, opening(design, Chance(seed))) for seed in range(DEALS)}) > 1:
        advice = 'if they come from one deck, give them pool="cards", and if all know each '
        advice += "player's cards, own=True as well"
        raise InputError(placed(design, own[0], f"{names} are dealt at random; {advice}"))
    for shared in (x for x in places if x.is_pile and x.field.pool in ("", SHARED)):
        if _is_drawn_unseen(design, shared, own):
            advice = 'give them all pool="cards", or write a redeal'
            sentence = f"cards pass unseen from {shared.label} to {names}; {advice}"
            raise InputError(placed(design, shared, sentence))


def _cards_in(own: list[Place], s: BaseState) -> tuple[tuple[Any, ...], ...]:
    """By seat, in no telling order."""
    found = []
    for seat in zip(*(place.values(s) for place in own), strict=True):
        cards = (card for held in seat for pile in piles_in(held) for card in cards_of(pile))
        found.append(tuple(sorted(map(order_key, cards))))
    return tuple(found)


def _is_drawn_unseen(design: Design, shared: Place, own: list[Place]) -> bool:
    """Can its order change which cards a move gives a player, and nothing that is in the open?"""
    rules, rng = design.plain(), Chance(0)
    for s in sample_states(design.plain(), design.blank):
        if not running(rules, s):
            continue
        one, other, move = copy_of(s), copy_of(s), rng.choice(rules._offer(s))
        for pile in (pile for held in shared.values(other) for pile in piles_in(held)):
            mix(cards := [*cards_of(pile)], rng)
            refill(cards, pile, None, 0, 0)
        step(rules, one, move, Chance(s.turn))
        step(rules, other, move, Chance(s.turn))
        differs = _cards_in(own, one) != _cards_in(own, other)
        if differs and _in_the_open(design, one) == _in_the_open(design, other):
            return True
    return False
