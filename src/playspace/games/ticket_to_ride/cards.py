"""The train cards: drawing them, the face-up row, and the ways to pay a price."""

from collections.abc import Iterator
from typing import NamedTuple

from playspace import Chance

from .board import GREY, LOCOMOTIVE, NONE
from .state import KINDS, Do, Move, Table

SUPPLY = (12, 12, 12, 12, 12, 12, 12, 12, 14)
OPENING_HAND, FACE_UP, TOO_MANY_LOCOMOTIVES, TUNNEL_CARDS = 4, 5, 3, 3


class Price(NamedTuple):
    cards: int
    colour: int
    symbols: int  # Those of the cards that must be locomotives.
    wild: int  # Whether locomotives may pay.
    swaps: int  # How many cards may each be replaced
    rate: int  # by this many of any kind.


def take(cards: list[int], rng: Chance) -> int:
    """Remove one of some cards at random."""
    pick, card = rng.below(sum(cards)), 0
    for count in cards:
        pick -= count
        card += pick >= 0
    cards[card] -= 1
    return card


def pour(source: list[int], target: list[int]) -> None:
    for card in range(KINDS):
        target[card] += source[card]
        source[card] = 0


def can_deal(s: Table) -> bool:
    return sum(s.deck) + sum(s.discards) > 0


def deal(s: Table, rng: Chance) -> int:
    if sum(s.deck) == 0:
        pour(s.discards, s.deck)
    return take(s.deck, rng)


def turn_up(s: Table, to_the_letter: bool, rng: Chance) -> None:
    """Fill the face-up row. While it shows three locomotives, replace it, if that can help."""
    while True:
        if sum(s.face_up) < FACE_UP and can_deal(s):
            s.face_up[deal(s, rng)] += 1
        elif s.face_up[LOCOMOTIVE] >= TOO_MANY_LOCOMOTIVES and (to_the_letter or could_mend(s)):
            pour(s.face_up, s.discards)
        else:
            return


def could_mend(s: Table) -> bool:
    coloured = 0
    for colour in range(LOCOMOTIVE):
        coloured += s.deck[colour] + s.discards[colour] + s.face_up[colour]
    return coloured > FACE_UP - TOO_MANY_LOCOMOTIVES


def dig(s: Table, colour: int, rng: Chance) -> int:
    """Reveal cards for a tunnel, and count those that add to its price."""
    first = second = third = NONE  # None is discarded before the last is dealt.
    for _ in range(TUNNEL_CARDS):
        if can_deal(s):
            first, second, third = second, third, deal(s, rng)
    surcharge = 0
    for card in (first, second, third):
        if card != NONE:
            s.discards[card] += 1
            surcharge += card in (colour, LOCOMOTIVE)
    return surcharge


def most_of_a_colour(hand: list[int]) -> int:
    most = 0
    for colour in range(LOCOMOTIVE):
        most = max(most, hand[colour])
    return most


def can_pay(price: Price, coloured: int, locomotives: int, held: int) -> bool:
    """Is there a way, for a hand of `held` cards with so many of the price's colour?"""
    coloured = min(coloured, price.cards - price.symbols)
    paid = min(coloured + locomotives * price.wild, price.cards)
    swaps = price.cards - paid
    return swaps <= price.swaps and swaps * price.rate <= held - paid


def payments(price: Price, hand: list[int]) -> Iterator[Move]:
    """Those with the fewest swaps come first, and then those with the fewest locomotives."""
    for swaps in range(price.swaps + 1):
        laid = price.cards - swaps
        if laid + swaps * price.rate > sum(hand):
            return
        most = min(hand[LOCOMOTIVE] * price.wild, laid)
        for locomotives in range(max(0, price.symbols - swaps), most + 1):
            if locomotives == laid:
                yield Do.PAY, LOCOMOTIVE, locomotives, swaps
                continue
            for colour in range(LOCOMOTIVE):
                if price.colour in (colour, GREY) and hand[colour] >= laid - locomotives:
                    yield Do.PAY, colour, locomotives, swaps
