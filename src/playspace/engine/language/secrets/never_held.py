"""Find the cards of a deck that never stay in a hand, such as events that act when drawn."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ..ordering import order_key
from .hidden import Place

# Times that chance would have put a card in a hand. It misses so often once in a thousand.
SURELY_HELD = 7
LEAST_GAMES = 3  # After which it stops, once every card has been held.
STRIDE = 7  # Decks are counted in one position of so many.


def never_held(states: Iterable[Any], found: list[list[Place]]) -> list[Any]:
    """`states` are those of some games, and `found` the pools that deal hands."""
    cards: dict[Any, Any] = {}  # By their keys.
    held: set[Any] = set()
    chances: list[Any] = []  # By game: the most copies that hands would hold by chance.
    for s in states:
        if s.turn == 0:
            if len(chances) >= LEAST_GAMES and cards.keys() <= held:
                break
            chances.append(Counter())
        for pool in found:
            hands, decks = (_cards_in(pool, s, hidden) for hidden in ("private", "secret"))
            held.update(map(order_key, hands))
            if s.turn % STRIDE == 0 and hands and decks:
                keys, share = [*map(order_key, decks)], len(hands) / (len(hands) + len(decks))
                cards.update(zip(keys, decks, strict=True))
                chances[-1] |= {key: share * copies for key, copies in Counter(keys).items()}
    expected: Counter[Any] = sum(chances, Counter())
    return [cards[key] for key in sorted(cards.keys() - held) if expected[key] >= SURELY_HELD]


def _cards_in(pool: list[Place], s: Any, hidden: str) -> list[Any]:
    return [card for place in pool if place.field.hidden == hidden for card in place.cards(s)]
