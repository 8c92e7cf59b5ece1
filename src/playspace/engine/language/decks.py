"""What sample games show of a game's decks, for the default `redeal`."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from .dealing import piles_in
from .hidden import UNNAMED, Place, has_backs, held_pools, pools
from .ordering import order_key

# Times that chance would have put a card in a hand. It misses so often once in a thousand.
SURELY_HELD = 7
LEAST_GAMES = 3  # After which it stops, once every card has been held.
STRIDE = 7  # Decks are counted in one position of so many.


def redeal_members(places: list[Place], sample: Callable[[], Iterable[Any]]) -> dict[str, Any]:
    """What the default `redeal` reads from `self`. `sample` gives the states of some games."""
    members = _backs_in(sample(), places) if has_backs(places) else {}
    if found := held_pools(places):
        members["_never_held"] = _never_held(sample(), found)
    return members


def _never_held(states: Iterable[Any], found: list[list[Place]]) -> list[Any]:
    """The cards of a deck that never stay in a hand, such as events that act when drawn."""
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


def _backs_in(states: Iterable[Any], places: Iterable[Place]) -> dict[str, Any]:
    """Secret piles that ever hold the same card are parts of one deck."""
    decks = [place for place in pools(places)[UNNAMED] if place.field.hidden == "secret"]
    cards: dict[Any, Any] = {}
    held: dict[tuple[str, int], set[Any]] = {}
    for s in states:
        for place in decks:
            for value in place.values(s):
                for number, pile in enumerate(piles_in(value)):
                    found = {order_key(card): card for card in pile}
                    held.setdefault((place.label, number), set()).update(found)
                    cards |= found
    groups: list[set[Any]] = []
    for keys in held.values():
        apart = [group for group in groups if not group & keys]
        groups = [*apart, keys.union(*(group for group in groups if group & keys))]
    number_of = {key: number for number, group in enumerate(groups, 1) for key in group}
    backs = [cards[key] for key in sorted(cards)], [number_of[key] for key in sorted(cards)]
    return {"_backs": backs, "_decks": len(groups) + 1}
