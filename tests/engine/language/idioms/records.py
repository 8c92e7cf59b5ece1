"""Enums, named tuples, dataclasses and plain classes."""

import copy
from dataclasses import dataclass, field, replace
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto
from functools import total_ordering
from operator import attrgetter
from types import SimpleNamespace
from typing import NamedTuple


class Suit(Enum):
    HEARTS = "h"
    SPADES = "s"
    CLUBS = "c"

    @property
    def is_red(self):
        return self is Suit.HEARTS


class Rank(IntEnum):
    LOW = 1
    MIDDLE = 2
    HIGH = 3

    def doubled(self):
        return 2 * self


class Phase(StrEnum):
    BUY = auto()
    ACT = auto()


class Trait(Flag):
    FAST = auto()
    FLYING = auto()


class Spot(NamedTuple):
    row: int
    column: int = 0

    def moved(self, step):
        return Spot(self.row + step, self.column)


@dataclass(frozen=True, order=True)
class Card:
    rank: int
    name: str = "plain"

    @property
    def points(self):
        return 2 * self.rank

    @staticmethod
    def top():
        return Card(9)

    @classmethod
    def low(cls, name):
        return cls(0, name)


@dataclass
class Player:
    coins: int = 3
    hand: list = field(default_factory=list)
    worth: int = field(init=False)

    def __post_init__(self):
        self.worth = 2 * self.coins

    def buy(self, card):
        self.coins -= card.rank
        self.hand.append(card)


class Unit:
    armour = 1

    def __init__(self, health):
        self.health = health

    def hit(self, damage):
        self.health -= damage - self.armour

    @property
    def wounds(self):
        return 10 - self.health

    @wounds.setter
    def wounds(self, count):
        self.health = 10 - count


class Knight(Unit):
    armour = 2

    def hit(self, damage):
        super().hit(damage // 2)


@total_ordering
class Purse:
    def __init__(self, coins):
        self.coins = coins

    def __add__(self, other):
        return Purse(self.coins + other.coins)

    def __eq__(self, other):
        return self.coins == other.coins

    def __lt__(self, other):
        return self.coins < other.coins

    def __len__(self):
        return self.coins

    def __iter__(self):
        return iter(range(self.coins))

    def __getitem__(self, place):
        return place + self.coins


DECK = [Card(rank, name) for rank in (1, 2) for name in ("ace", "plain")]
POINTS = {Card(1): 5, Spot(1): 6, Rank.LOW: 7, Suit.CLUBS: 8, Phase.ACT: 9}
RULES = SimpleNamespace(hand=5)


def enums(n):
    suit = list(Suit)[n % 3]
    found = Suit("hsc"[n % 3]), Suit[suit.name], len(Suit), suit in (Suit.HEARTS, Suit.CLUBS)
    return suit, suit is Suit.SPADES, suit.value, suit.is_red, found, f"{suit}", suit == "h"


def enums_of_numbers(n):
    rank = Rank(n % 3 + 1)
    tests = rank is Rank.HIGH, rank == 2, rank > Rank.LOW, isinstance(rank, int)
    return rank, rank + 1, rank.name, rank.doubled(), tests, "abcd"[rank], max(Rank), f"{rank}"


def enums_of_words(n):
    phase = Phase.BUY if n % 2 else Phase.ACT
    tests = phase == "buy", phase in {"act": 1}, "buy" in [phase], phase in ("act", "x")
    return tests, phase.upper(), sorted({phase, Phase.BUY}), len({phase, "act"})


def flags(n):
    traits = Trait.FAST if n % 2 else Trait.FLYING
    if n > 4:
        traits |= Trait.FAST
    return Trait.FAST in traits, bool(traits & Trait.FLYING), traits.value


def named_tuples(n):
    spot = Spot(n).moved(1)
    row, column = spot
    changed = spot._replace(column=n)
    return spot, row, column, changed, spot == (3, 0), spot < changed, spot._asdict(), spot + (1,)


def made_cards_equal_constant_ones(n):
    card = Card(n % 3, "ace" if n > 4 else "plain")
    tests = card in DECK, card == DECK[1], DECK[n % 4] in {card}, card < DECK[2]
    return tests, DECK.count(card), len({card, *DECK}), sorted([card, *DECK])


def records_as_keys(n):
    keys = [Card(n % 2), Spot(n % 2), (n % 2, 0), n % 2, Suit.CLUBS, "act", Card(1, "ace")]
    return [POINTS.get(key) for key in keys], [key in POINTS for key in keys]


def methods_of_cards(n):
    card = DECK[n % 4]
    made = Card.top(), card.low("x"), replace(card, rank=n)
    return card.points, made, max(DECK, key=attrgetter("name", "rank")), type(card) is Card


def changing_records(n):
    players = [Player(), Player(coins=n)]
    buyer, before = players[n % 2], copy.deepcopy(players)
    buyer.buy(DECK[n % 4])
    return players, before == players, players.index(buyer), buyer is players[0]


def patterns_of_records(n):
    match [Card(n), Spot(n, 1), Suit.CLUBS, DECK[0], Rank.HIGH][n % 5]:
        case Card(rank, name="plain") | Spot(rank, 1):
            return rank
        case Suit.CLUBS | Rank.HIGH:
            return "member"
        case Card():
            return "card"


def inheritance(n):
    units = [Unit(n), Knight(9)]
    units[0].armour += 1
    for unit in units:
        unit.hit(n)
        unit.wounds += 1
    return [(unit.health, isinstance(unit, Knight), type(unit).__name__) for unit in units]


def special_methods(n):
    purse = Purse(n) + Purse(0)
    tests = purse == Purse(2), purse != Purse(3), purse >= Purse(4), bool(purse), 3 in purse
    return tests, len(purse), purse[1], [*purse], max(purse, Purse(5)).coins


def attributes_by_name(n):
    player, name = Player(n), "coins" if n % 2 else "worth"
    setattr(player, name, getattr(player, name) + 1)
    return player, hasattr(player, "debt"), getattr(DECK[0], name, None)


@dataclass(frozen=True)
class Tile:
    colour: str = field(default="red", kw_only=True)
    size: int
    area: int = field(init=False)

    def __post_init__(self):
        object.__setattr__(self, "area", self.__squared())

    def __squared(self):
        return self.size**2


def fields_of_all_sorts(n):
    return Tile(n), Tile(2, colour="blue")


class Edge(IntFlag):
    NORTH = 1
    EAST = 2
    SOUTH = 4


def flags_of_numbers(n):
    edges = Edge(n % 8) | Edge.EAST
    return edges, ~edges, Edge.NORTH in edges, edges & 5, edges + 1


class Link:
    def __init__(self, value, rest):
        self.value, self.rest = value, rest


def linked_objects(n):
    link, values = None, []
    for value in range(n):
        link = Link(value, link)
    while link:
        values.append(link.value)
        link = link.rest
    return values


class Timer:
    def __init__(self, ticks):
        if ticks:
            self.ticks = ticks


def attributes_that_may_be_unset(n):
    timer = Timer(n % 3)
    return (
        hasattr(timer, "ticks"),
        getattr(timer, "ticks", -1),
        timer.__class__ is Timer,
        RULES.hand,
    )
