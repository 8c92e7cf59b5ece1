"""The steps of the default `redeal`. One source serves Python and compiled code.

Where a pool is dealt again a `deck` at a time, a pile's `home` is the deck that all its cards are
from. If that is 0, `backs` has a list of cards and one of their decks. Otherwise `backs` is None.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..chance import Chance
from ..ordering import sort_cards


def piles_in(held: Any) -> Iterator[Any]:
    """A pile, or each of a list or a dict of piles."""
    if isinstance(held, dict) and not isinstance(held, Counter):
        for pile in held.values():
            if not isinstance(pile, list):
                raise TypeError("a hidden dict holds more than piles, so the game needs a redeal")
            yield pile
    elif isinstance(held, list) and len(held) > 0 and isinstance(held[0], list):
        for pile in held:
            if isinstance(pile, list):
                yield pile
    else:
        yield held


def mix(pile: Any, rng: Chance) -> None:
    """It sorts before it shuffles, so the result does not depend on where cards really lay."""
    sort_cards(pile)
    rng.shuffle(pile)


def sink(pool: list[Any], never_held: Any) -> bool:
    """Move the cards that no hand can hold to the bottom, and say if there were any."""
    if not never_held:
        return False
    sunk = [card for card in pool if card in never_held]
    pool[:] = sunk + [card for card in pool if card not in never_held]
    return len(sunk) > 0


def is_from(card: Any, backs: Any, deck: int, home: int) -> bool:
    """Cards that no deck has held count as one more deck, which is number 0."""
    if backs is None:
        return True
    cards, decks = backs
    return deck == (home or (decks[cards.index(card)] if card in cards else 0))


def collect(pool: list[Any], pile: Any, backs: Any, deck: int, home: int) -> None:
    if isinstance(pile, Counter):
        pool.extend(card for card in pile.elements() if is_from(card, backs, deck, home))
    else:
        pool.extend(card for card in pile if is_from(card, backs, deck, home))


def refill(pool: list[Any], pile: Any, backs: Any, deck: int, home: int) -> None:
    """Undo `collect`, with other cards."""
    if isinstance(pile, Counter):
        cards = [*pile.elements()]
        pile.clear()
        pile.update([pool.pop() if is_from(card, backs, deck, home) else card for card in cards])
    elif isinstance(pile, set):
        cards = [card for card in pile if is_from(card, backs, deck, home)]
        pile.difference_update(cards)
        pile.update([pool.pop() for _ in cards])
    else:
        for place in range(len(pile)):
            if is_from(pile[place], backs, deck, home):
                pile[place] = pool.pop()
