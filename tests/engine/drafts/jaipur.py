"""One round of Jaipur (Sébastien Pauchon): take goods, swap them, and sell them in sets."""
import enum
import itertools
from collections import Counter, deque

from playspace import game, per_player, private, secret


class Good(enum.Enum):
    DIAMOND = "diamond"
    GOLD = "gold"
    SILVER = "silver"
    CLOTH = "cloth"
    SPICE = "spice"
    LEATHER = "leather"
    CAMEL = "camel"

    @property
    def precious(self):
        return self in {Good.DIAMOND, Good.GOLD, Good.SILVER}


CARDS = Counter({Good.DIAMOND: 6, Good.GOLD: 6, Good.SILVER: 6, Good.CLOTH: 8,
                 Good.SPICE: 8, Good.LEATHER: 10, Good.CAMEL: 11})
TOKENS = {
    Good.DIAMOND: [7, 7, 5, 5, 5],
    Good.GOLD: [6, 6, 5, 5, 5],
    Good.SILVER: [5] * 5,
    Good.CLOTH: [5, 3, 3, 2, 2, 1, 1],
    Good.SPICE: [5, 3, 3, 2, 2, 1, 1],
    Good.LEATHER: [4, 3, 2] + [1] * 6,
}
BONUSES = {3: (1, 1, 2, 2, 2, 3, 3), 4: (4, 4, 5, 5, 6, 6), 5: (8, 8, 9, 10, 10)}


def bundles(counter, size):
    """Every different way to pick `size` cards."""
    cards = sorted(counter.elements(), key=lambda good: good.value)
    return list(dict.fromkeys(itertools.combinations(cards, size)))


@game
class Jaipur:
    hand_limit: int = 7
    camel_prize: int = 5
    largest_swap: int = 3

    class State:
        deck = secret([])
        market = Counter()
        hand = private(per_player(Counter()))
        herd = per_player(0)
        tokens = {}
        bonuses = secret({})
        rupees = per_player(0)
        bonus_count = per_player(0)

    def start(self, s, rng):
        s.market = Counter({Good.CAMEL: 3})
        s.deck = list((CARDS - s.market).elements())
        rng.shuffle(s.deck)
        s.tokens = {good: deque(values) for good, values in TOKENS.items()}
        s.bonuses = {size: rng.sample(values, len(values)) for size, values in BONUSES.items()}
        for p in range(2):
            s.hand[p].update(s.deck.pop() for _ in range(5))
            s.herd[p] = s.hand[p].pop(Good.CAMEL, 0)
        self.restock(s)

    def restock(self, s):
        while s.market.total() < 5:
            if not s.deck:
                return False
            s.market[s.deck.pop()] += 1
        return True

    def legal(self, s):
        hand = s.hand[s.player]
        goods = Counter({g: n for g, n in s.market.items() if g is not Good.CAMEL and n})
        room = self.hand_limit - hand.total()
        if s.market[Good.CAMEL]:
            yield ("camels",)
        if room > 0:
            for good in goods:
                yield "take", good
        for good in Good:
            for n in range(2 if good.precious else 1, hand[good] + 1):
                yield "sell", good, n
        offer = hand + Counter({Good.CAMEL: min(s.herd[s.player], room)})
        for size in range(2, self.largest_swap + 1):
            for taken, given in itertools.product(bundles(goods, size), bundles(offer, size)):
                if set(taken).isdisjoint(given):
                    yield "swap", taken, given

    def play(self, s, move, rng):
        kind, *details = move
        me, hand = s.player, s.hand[s.player]
        if kind == "camels":
            s.herd[me] += s.market.pop(Good.CAMEL)
        elif kind == "take":
            (good,) = details
            s.market[good] -= 1
            hand[good] += 1
        elif kind == "swap":
            taken, given = map(Counter, details)
            s.market = s.market - taken + given
            s.herd[me] -= given.pop(Good.CAMEL, 0)
            hand += taken
            hand -= given
        else:
            self.sell(s, *details)

        sold_out = sum(not stack for stack in s.tokens.values())
        if not self.restock(s) or sold_out >= 3:
            self.settle(s)
        s.next_player()

    def sell(self, s, good, n):
        s.hand[s.player] -= Counter({good: n})
        stack = s.tokens[good]
        s.rupees[s.player] += sum(stack.popleft() for _ in range(min(n, len(stack))))
        if bonus := s.bonuses.get(min(n, 5)):
            s.rupees[s.player] += bonus.pop()
            s.bonus_count[s.player] += 1
            s.note("bonus for " + good.name.lower())

    def settle(self, s):
        a, b = s.herd
        if a != b:
            s.rupees[0 if a > b else 1] += self.camel_prize
        s.highest_wins(list(zip(s.rupees, s.bonus_count)))

    def score(self, s, player):
        return s.rupees[player]

    def bot(self, s):
        hand = s.hand[s.player]
        for good, n in hand.most_common():
            if n >= 3 or (n == 2 and good.precious):
                return "sell", good, n
        takes = [m for m in self.legal(s) if m[0] == "take"]
        if takes:
            return max(takes, key=lambda m: next(iter(s.tokens[m[1]]), 0))
        return next(iter(self.legal(s)))
