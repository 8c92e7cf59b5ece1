"""Write a small game at random, from a grammar of what designers write.

In a form, `<sort>` stands for any form of that sort. `<sort x:other>` also gives that part a
variable `x` of the other sort. The forms that hold no `<` end the descent.
"""

import random
import re
from textwrap import indent

HEAD = """\
import itertools
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum
from typing import NamedTuple

from playspace import Bits, array, game, grid, per_player, pile


class Suit(Enum):
    RED = 1
    BLUE = 2


class Rank(IntEnum):
    LOW = 0
    HIGH = 1


@dataclass(frozen=True, order=True)
class Card:
    name: str
    cost: int = 1


class Spot(NamedTuple):
    row: int
    column: int


@dataclass
class Player:
    coins: int = 0
    hand: list = field(default_factory=list)
    title: str | None = None

    def gain(self, coins):
        self.coins = (self.coins + coins) % 17
        return self.coins


WORDS = ["ore", "wood", "wool"]
CARDS = [Card("ore"), Card("wood", 2), Card("gold", 0)]
COSTS = {"ore": 3, "wood": 1}


def pick(xs, place, otherwise):
    return xs[place % len(xs)] if xs else otherwise
"""
GAME = """

@game
class Written:
    move_limit: int = 12

    class State:
{fields}

    def legal(self, s):
{legal}

    def play(self, s, move, rng):
        match move:
{cases}
{after}
        s.next_player()

    def helper(self, s, depth, rng):
{helper}
        return self.helper(s, depth - 1, rng) if depth > 0 else {result}
"""
# Each field's first value, and the forms that it adds, by their sort.
FIELDS = {
    "count = 0": {"int": ["s.count"], "step": ["s.count = <int> % 50", "s.count = <bool>"]},
    "share = 0.5": {"float": ["s.share"], "step": ["s.share = <float> % 9", "s.share = <int>"]},
    "half = 0": {"float": ["s.half"], "step": ["s.half += 0.5", "s.half = <int> % 5"]},
    "flag = False": {"bool": ["s.flag"], "step": ["s.flag = <bool>"]},
    "mask = Bits(5)": {
        "int": ["s.mask.bit_count()", "int((s.mask - 9) >> 61)"],
        "step": ["s.mask ^= 1 << <int> % 60", "s.mask = <int> % 7"],
    },
    "phase = 'ore'": {"word": ["s.phase"], "step": ["s.phase = <word>"]},
    "suit = Suit.RED": {"suit": ["s.suit"], "step": ["s.suit = <suit>"]},
    "level = 0": {
        "bool": ["(s.level is Rank.HIGH)"],
        "step": ["s.level = Rank(<int> % 2)", "s.level = <int> % 2"],
    },
    "last = None": {
        "bool": ["(s.last is None)", "(s.last == <any>)", "isinstance(s.last, tuple)"],
        "step": ["s.last = <any>", "s.last = move"],
    },
    "left = [1, 2]; right = []": {
        "held": ["s.left", "s.right"],
        "step": [
            "s.left, s.right = s.right, s.left",
            "s.left = <ints>[:6]",
            "s.left += <ints>[:2]",
        ],
    },
    "stack = pile(400); slots = array(3)": {
        "held": ["s.stack"],
        "int": ["s.slots[<int> % 3]"],
        "ints": ["s.slots[:]"],
        "step": ["s.stack = <ints>[:5]", "s.slots[<int> % 3 - 3] = <int> % 99", "s.slots.sort()"],
    },
    "board = grid(2, 3)": {
        "int": ["s.board[<int> % 2][<int> % 3]"],
        "ints": ["[sum(column) for column in zip(*s.board)]"],
        "step": ["s.board[<int> % 2][<int> % 3] = <int> % 9", "s.board.reverse()"],
    },
    "rows = per_player([])": {
        "held": ["s.rows[s.player]", "s.rows[0]"],
        "step": ["s.rows = s.rows[1:] + s.rows[:1]", "s.rows[1] = <ints>[:4]"],
    },
    "deck = CARDS * 2": {
        "cards": ["s.deck[:]"],
        "step": ["s.deck.append(<card>)", "s.deck = <cards>[:6]", "rng.shuffle(s.deck)"],
    },
    "line = deque([3])": {
        "ints": ["list(s.line)"],
        "step": ["s.line.appendleft(<int> % 9)", "s.line.rotate(<int>)", "s.line and s.line.pop()"],
    },
    "prices = {'ore': 1}": {
        "int": ["s.prices.get(<word>, -1)", "len(s.prices)"],
        "ints": ["[*s.prices.values()]"],
        "words": ["list(s.prices)", "sorted(s.prices, key=s.prices.get)"],
        "step": ["s.prices[<word>] = <int> % 9", "s.prices.pop(<word>, None)", "s.prices |= COSTS"],
    },
    "owners = {}": {
        "int": ["s.owners.get(<spot>, 7)"],
        "bool": ["(<spot> in s.owners)"],
        "step": [
            "s.owners.update({<spot x:int>: x for x in range(5)})",
            "s.owners.pop(<spot>, 0)",
            "s.owners = {k: v for k, v in s.owners.items() if <bool v:int>}",
        ],
    },
    "goods = Counter()": {
        "int": ["s.goods[<word>]", "s.goods.total()"],
        "words": ["[word for word, _ in s.goods.most_common(2)]", "[*s.goods.elements()][:5]"],
        "step": ["s.goods[<word>] -= 1", "s.goods.update(<words>)", "s.goods -= Counter(<words>)"],
    },
    "piles = defaultdict(list)": {
        "held": ["s.piles[<word>]"],
        "words": ["[word for word, held in s.piles.items() if held]"],
        "step": ["s.piles['ore'] = s.piles.pop(<word>, [])"],
    },
    "seen = set()": {
        "bool": ["(<int> in s.seen)", "(s.seen <= set(<ints>))"],
        "ints": ["list(s.seen)"],
        "step": ["s.seen ^= {x % 30 for x in <ints>}", "s.seen and s.seen.pop()"],
    },
    "kinds = {'ore', None}": {
        "bool": ["(<any> in s.kinds)"],
        "any": ["next(iter(s.kinds), 0)", "pick([*s.kinds], <int>, 0)"],
        "step": ["s.kinds.add(<any>)", "s.kinds.discard(<any>)"],
    },
    "people = per_player(Player())": {
        "int": ["s.people[s.player].coins"],
        "word": ["(s.people[0].title or 'wool')"],
        "cards": ["list(s.people[<int> % 2].hand)"],
        "step": [
            "s.people[<int> % 2].gain(<int>)",
            "s.people[s.player].hand += <cards>[:1]",
            "s.people[0].title = <word> if <bool> else None",
            "s.people[0].hand, s.people[1].hand = s.people[1].hand, s.people[0].hand",
            "s.people.sort(key=lambda each: each.coins)",
        ],
    },
}
FORMS = {
    "int": [
        *("2", "-3", "s.turn", "s.player", "(<int> + <int>)", "(<int> * <int> % 23)"),
        *("(<int> // -2)", "len(<ints>)", "len(<word>)", "<card>.cost", "<suit>.value"),
        *("sum(<int x:int> for x in <ints>)", "max(<ints>, default=0)", "min(<int>, <int>)"),
        *("(<int> if <bool> else <int>)", "pick(<ints>, <int>, 0)", "COSTS.get(<word>, 0)"),
        *("round(<float>)", "<ints>.count(<int>)", "(<int> or <int>)", "<spot>[1]"),
        "next((x for x in <ints> if <bool x:int>), -1)",
    ],
    "float": ["1.5", "(<int> / 4)", "(<float> - <int>)", "max(<float>, <int>)"],
    "bool": [
        *("(s.turn % 2 == 0)", "(<int> < <int> <= 9)", "(<word> == <word>)", "(not <ints>)"),
        *("(<bool> and <bool>)", "(<bool> or <bool>)", "(<card> in <cards>)", "('o' in <word>)"),
        *("any(<bool x:int> for x in <ints>)", "(<suit> is Suit.RED)", "(<any> == <any>)"),
        *("(<ints> < <ints>)", "(<float> > <int>)", "(<card> < <card>)"),
    ],
    "word": ["'wood'", "WORDS[<int> % 3]", "<card>.name", "pick(<words>, <int>, 'gold')"],
    "suit": ["Suit.BLUE", "Suit(<int> % 2 + 1)"],
    "card": [
        *("CARDS[s.turn % 3]", "Card(<word>, <int> % 3)", "replace(<card>, cost=1)"),
        "max(<cards>, key=lambda c: <int c:card>, default=CARDS[0])",
    ],
    "spot": ["(0, 1)", "(<int> % 4, <int> % 4)", "Spot(<int> % 4, 1)"],
    "any": ["None", "<int> % 3", "<word>", "<card>", "<suit>", "<spot>", "tuple(<ints>[:2])"],
    "ints": [
        *("[s.turn, 1]", "list(range(<int> % 5))", "[<int>, <int>]", "(<ints> + <ints>)[:7]"),
        *("[<int x:int> % 50 for x in <ints> if <bool x:int>]", "<ints>[<int> :: -1]"),
        *("sorted(<ints>, key=lambda x: <int x:int>, reverse=<bool>)", "[*{*<ints>}]"),
        *("[x - y for x, y in itertools.combinations(<ints>[:4], 2)]", "<held>[:8]"),
        *("[x + y for x, y in zip(reversed(<ints>), <ints>)]", "[c.cost for c in <cards>]"),
    ],
    "held": ["[0, 4]"],
    "items": ["<ints>", "reversed(<ints>)", "(<int x:int> for x in <ints>)", "range(s.turn % 3)"],
    "words": ["WORDS[1:]", "[<word>, <word>]", "[c.name for c in <cards>]", "sorted({*<words>})"],
    "cards": ["CARDS[:2]", "sorted(<cards>)", "[*<cards>, <card>]", "[*dict.fromkeys(<cards>)]"],
    "step": [
        *("s.note('step')", "s.note(<word>, amount=<int> % 3)", "<held>.append(<int> % 50)"),
        *("<held>.insert(<int>, rng.below(9))", "del <held>[<int> :]", "<held>.sort(reverse=True)"),
        "if <bool>:\n<block>\nelse:\n<block>",
        "if (@ := <int>) > 1:\n<block @:int>",
        "for @ in <ints>[:3]:\n<block @:int>\n    if <bool @:int>:\n        break",
        "for @ in rng.sample(WORDS, 2):\n<block @:word>",
        "@ = <held>\nif True:\n<block @:held>",
        "@ = <int>\nfor _ in range(2):\n<block @:int>\n    @ = <int @:int> % 9",
        "for @ in <items> if <bool> else <items>:\n    s.note('item', amount=@ % 7)",
        "def @(x):\n    return <int x:int>\ns.note('call', amount=sum(map(@, <ints>)) % 7)",
        "s.note('lookup', amount={0: lambda: <int>, 1: lambda: <int>}[s.turn % 2]() % 7)",
        "@ = <any>\nwhile @ is not None:\n    <held>.append(1)\n    @ = None if @ == 0 else 0",
        "for _ in (@ := <held>):\n    @.pop(0)",
    ],
}
# What `legal` yields, and the pattern that takes it apart with the variables that it sets.
MOVES = [
    ("yield 'rest'", "'rest'", ""),
    ("yield None", "None", ""),
    ("yield from range(<int> % 3)", "int(number)", "number:int"),
    ("yield from (('take', word) for word in set(<words>))", "('take', word)", "word:word"),
    ("yield from {('buy', card) for card in <cards>}", "('buy', card)", "card:card"),
    ("yield 'bid', <int> % 9, <suit>", "('bid', bid, suit)", "bid:int suit:suit"),
    ("yield 'go', <spot>", "('go', spot)", "spot:spot"),
    ("yield 'drop', *(x % 9 for x in <ints>[:3])", "('drop', *rest)", "rest:held"),
    ("yield 'swap', tuple(<words>[:2]), <bool>", "('swap', given, is_free)", "is_free:bool"),
    ("yield <card>", "Card(name, cost)", "name:word cost:int"),
]
HOLE = re.compile(r"<([a-z]+)((?: \S+?:[a-z]+)*)>")


class Writer:
    def __init__(self, seed, fields=5, depth=3):
        self.random, self.depth, self.names = random.Random(seed), depth, 0
        self.fields = self.random.sample(sorted(FIELDS), fields)

    def game(self):
        moves = self.random.sample(MOVES, 3)
        cases = (
            f"case {pattern}:\n{self.fill(f'<block {x}>'.replace(' >', '>'))}"
            for _, pattern, x in moves
        )
        offers = [self.fill(offer, depth=2) for offer, _, _ in moves]
        return HEAD + GAME.format(
            fields=indent("\n".join(self.fields), " " * 8),
            legal=indent("\n".join(["yield 'pass'", *offers]), " " * 8),
            cases=indent("\n".join(cases), " " * 12),
            after=indent(
                self.fill("<step>\n<step>\ns.note('end', 0, self.helper(s, 1, rng))"), " " * 8
            ),
            helper=indent(self.fill("<step depth:int>").replace("= move", "= depth"), " " * 8),
            result=self.fill("<int> % 5"),
        )

    def fill(self, form, variables=(), depth=None):
        depth = self.depth if depth is None else depth
        self.names += 1

        def part(hole):
            new = [tuple(each.split(":")) for each in hole[2].split()]
            known = [*(each for each in variables if each[0] not in dict(new)), *new]
            if hole[1] == "block":
                return indent(self.fill("<step>\n<step>", known, depth), "    ")
            return self.fill(self.choose(hole[1], known, depth), known, depth - 1)

        return HOLE.sub(part, form.replace("@", f"v{self.names}"))

    def choose(self, sort, variables, depth):
        """Variables and fields are as likely as all the other forms together."""
        own = [name for name, its_sort in variables if its_sort == sort]
        own += [form for each in self.fields for form in FIELDS[each].get(sort, ())]
        forms = own if own and self.random.random() < 0.55 else FORMS[sort]
        if sort == "step" and depth < 2:
            forms = [form for form in forms if "<block" not in form]
        elif depth <= 0:
            forms = [form for form in [*own, *FORMS[sort]] if not HOLE.search(form)]
        return self.random.choice(forms)
