"""What State and moves hold is the same after it has been stored and read back."""

from collections import OrderedDict, deque
from dataclasses import dataclass
from enum import Flag, IntEnum, auto

import pytest
from idioms import exactly
from matches import OneMove, finals, match

from playspace import Bits, per_player, pile
from playspace.errors import NotCompiled


@dataclass(frozen=True)
class Card:
    rank: int


class Rank(IntEnum):
    LOW = 0
    HIGH = 1


class Trait(Flag):
    FAST = auto()
    FLYING = auto()


DECK = [Card(1), Card(2)]


class Reordered(OneMove):
    move_limit = 9

    class State:
        prices = {"ore": 1, "wood": 2, "wool": 3}
        queue = OrderedDict(a=1)
        traits = Trait.FAST
        log = []

    def play(self, s, move, rng):
        word = rng.choice(["ore", "wood", "gold"])
        s.prices[word] = s.prices.pop(word, 0) + 1
        s.queue[word] = move
        s.traits ^= Trait.FLYING
        s.log.append((next(iter(s.prices)), Trait.FLYING in s.traits))


class OtherKindsOfNumber(OneMove):
    move_limit = 4

    class State:
        mask = Bits(1)
        plain = 0
        weight = 0.0
        hand = pile(9)
        log = []

    def play(self, s, move, rng):
        s.mask, s.plain, s.weight = move, Bits(move), move
        s.hand.append(Rank(move))
        s.log += [s.mask - 2, s.plain - 2, "ab"[s.weight], s.hand[0].name, s.hand[-1] is Rank.LOW]


class EqualCards:
    """The bot makes its own copies of the constants that `legal` gives, and the other way round."""

    move_limit = 6

    class State:
        log = []

    def legal(self, s):
        yield from (("play", card) for card in DECK)
        yield "keep", Card(s.turn % 3)
        yield "bid", s.turn

    def play(self, s, move, rng):
        s.log.append(move)
        s.next_player()

    def bot(self, s):
        return ("keep", DECK[0]) if s.turn % 3 == 1 else ("play", Card(s.turn % 2 + 1))


class EqualTuples(EqualCards):
    def legal(self, s):
        yield "drop", *range(s.turn % 3)
        yield "bid", Rank.HIGH, None
        yield "pass", "now"

    def bot(self, s):
        return ("drop", 0) if s.turn % 3 == 1 else tuple(["pass", "now"][: s.turn + 2])


class Phases:
    move_limit = 6

    class State:
        phase = "bid"
        log = []

    def legal(self, s):
        return getattr(self, f"moves_to_{s.phase}")(s)

    def moves_to_bid(self, s):
        yield from range(s.turn + 1)

    def moves_to_play(self, s):
        return (card for card in DECK) if s.turn > 2 else ["pass"]

    def play(self, s, move, rng):
        s.log.append(move)
        s.phase = "play" if s.phase == "bid" else "bid"
        s.next_player()


@pytest.mark.parametrize("rules", [Reordered, OtherKindsOfNumber, EqualCards, EqualTuples, Phases])
def test_both_modes_end_with_the_very_same_values(rules):
    first = "bot" if hasattr(rules, "bot") else "random"
    compiled, plain = (finals(match(rules, first, interpret=each), 8) for each in (False, True))
    assert [exactly(vars(s)) for s in compiled] == [exactly(vars(s)) for s in plain]


def test_one_list_in_two_places_is_refused():
    class Shared(OneMove):
        class State:
            hands = per_player([])

        def play(self, s, move, rng):
            s.hands[1] = s.hands[0]
            s.hands[0].append(move)

    with pytest.raises(NotCompiled, match=r"line \d+: .* two places of State, one in hands; keep"):
        finals(match(Shared), 1)


def test_a_deque_with_a_greatest_length_is_refused():
    class Bounded(OneMove):
        class State:
            recent = deque(maxlen=2)

        def play(self, s, move, rng):
            s.recent.append(move)

    with pytest.raises(NotCompiled, match=r"line \d+: .*maxlen.*popleft"):
        finals(match(Bounded), 1)


def test_an_empty_list_from_prepare_adds_no_kind_to_what_it_joins():
    class Drafted(OneMove):
        spare = ()

        class State:
            deck = []

        def prepare(self):
            return {"chosen": []}

        def play(self, s, move, rng):
            s.deck = DECK + self.chosen + [*self.spare]
            s.tie()

    drafted = match(Drafted)
    assert finals(drafted, 1)[0].deck == DECK
    assert "float" not in repr(drafted.design.compilation.schema)
