"""Dicts, Counters, defaultdicts and sets."""

import math
from collections import Counter, OrderedDict, defaultdict
from functools import reduce
from itertools import chain, islice, product
from itertools import combinations as pairs_of

COSTS = {"wood": 1, "clay": 2, "ore": 4}
RECIPES = {"road": {"wood": 1, "clay": 1}, "city": {"ore": 3}}
STEPS = {(0, 1): "east", (1, 0): "south", 3: None}
GOODS = ["wood", "clay", "ore", "wool"]
RARE = {"ore", "gold"}
STOCK = Counter(wood=2)
NEIGHBOURS = defaultdict(list, {0: [1], 1: [0]})


def goods(size):
    return [GOODS[(place * place + size) % 4] for place in range(size)]


def dict_methods(n):
    table = {good: place for place, good in enumerate(goods(n))}
    found = table.get("ore"), table.get("wool", -1), table.pop("wood", None)
    table.setdefault("clay", 7)
    table.update({"gold": 1}, salt=2)
    table.update([("ore", 9)])
    last, kept = table.popitem(), table.copy()
    table.clear()
    return found, last, kept, table, [*kept.keys()], [*kept.values()], [*reversed(kept.items())]


def order_after_deleting(n):
    table = dict.fromkeys(range(0, 100 * n + 1, 20), 0)
    del table[0]
    table[0] = n
    return table, 40 in table, 41 in table


def merging(n):
    table = dict(zip(GOODS, range(n)))
    merged = {**COSTS, **table, "gold": n}
    table |= COSTS
    return merged, table, COSTS | {"ore": n}, dict(COSTS, wool=n), table == COSTS


def keys_that_are_equal(n):
    table = {place: place for place in range(2 * n)}
    table[1.0], table[False] = "one", "zero"
    return table


def tuples_as_keys(n):
    board = {(row, column): row * column for row in range(n) for column in range(3)}
    return board.get(tuple([2, 2])), (n - 1, 0) in board, max(board, key=board.get, default=None)


def constant_dicts(n):
    good, recipe = GOODS[n % 4], RECIPES["road" if n % 2 else "city"]
    looked_up = COSTS.get(good, 0), recipe.get(good), STEPS.get((n % 2, 1)), STEPS.get(n, 0)
    return looked_up, [*recipe.items()], min(COSTS, key=COSTS.get), STOCK[good], STOCK["ore"]


def views(n):
    table = {good: n for good in goods(n)}
    keys = table.keys()
    table["gold"] = 1
    tests = ("gold", 1) in table.items(), n in table.values(), keys >= RARE, RARE <= keys
    return len(keys), keys & COSTS.keys(), keys - RARE, RARE - keys, tests, keys.isdisjoint(RARE)


def equal_views(n):
    one, other = {"a": n, "b": 1}, {"b": 1, "a": 3}
    return one.items() == other.items(), one.keys() == other.keys(), one.items() <= other.items()


def counter_methods(n):
    hand = Counter(goods(n))
    hand["gold"] += 2
    hand.update(["ore"])
    hand.subtract({"wood": 2})
    del hand["salt"]
    return hand, hand.most_common(2), hand.most_common(), [*hand.elements()], hand.total()


def counter_operators(n):
    hand, cost = Counter(goods(n)), Counter(RECIPES["road"])
    results = hand + cost, hand - cost, hand | cost, hand & cost, +hand, -Counter(ore=n - 5)
    tests = hand >= cost, cost < hand, hand == Counter(hand, gold=0), hand == dict(hand)
    hand -= cost
    hand += STOCK
    return results, tests, hand


def counters_with_debts(n):
    hand, other = Counter(wood=n - 5, ore=1), Counter(clay=-2, wood=3, gold=1)
    return hand + other, hand - other, hand | other, hand & other, hand | {"ore": 5}


def default_dicts(n):
    places, totals = defaultdict(list), defaultdict(int)
    nested = defaultdict(lambda: defaultdict(int))
    for place, good in enumerate(goods(n)):
        places[good].append(place)
        totals[good] += place
        nested[good][place % 2] += 1
    return places, totals["gold"], totals.get("salt"), totals, [dict(x) for x in nested.values()]


def ordered_dicts(n):
    one, other = OrderedDict(a=n, b=1), OrderedDict(b=1, a=n)
    return [*one.items()], one == other, one == dict(other)


def set_methods(n):
    seen = set(goods(n))
    seen.add("gold")
    seen.discard("wood")
    seen.update(["salt"], RARE)
    seen.remove("ore")
    first, kept = seen.pop(), seen.copy()
    seen.clear()
    return first, kept, seen


def set_operators(n):
    seen = {x * x % 23 for x in range(2 * n)}
    low = frozenset(range(5))
    results = seen | low, low & seen, seen - low, seen ^ low, seen.intersection(low, [1, 2])
    tests = seen <= low, seen > {0}, seen == {0, 1}, seen.isdisjoint([3]), low.issuperset(seen)
    seen |= {30}
    seen -= {0}
    seen &= set(range(31))
    seen ^= low
    return results, tests, seen


def sets_changed_by_themselves(n):
    one, other = set(range(n)), set(range(n))
    one -= one
    other ^= other
    return one, other


def frozen_sets_as_keys(n):
    roads = {frozenset((town, (town * 3 + 1) % 11)): town for town in range(n + 3)}
    return roads.get(frozenset([4, 1])), frozenset({1, 0}) in roads, {*roads}


def sets_come_in_order(n):
    words = {*goods(n), "gold", "salt", "fish"}
    first, *_ = words
    row = [""]
    row[:] = words
    return first, row, [*islice(words, 2)], [*pairs_of(words, 2)], reduce(lambda x, _: x, words)


def sets_within_others_come_in_order(n):
    groups = [{*goods(n), "gold", "salt"}, {"fish", "ore"}]
    (left, right), *_ = groups[::-1]
    rows = [*map(list, groups)], [*chain.from_iterable(groups)], [*product(*groups)]
    return left, right, rows, [*zip(*groups)], math.prod({0.1, 0.7, n + 0.3, 1e-3})


def constant_sets(n):
    return GOODS[n % 4] in RARE, [*RARE], RARE & set(goods(n)), n in {1, 2}, len(RARE | {"x"})


def methods_through_their_class(n):
    return set.union(*[{n}, {1}, {2}]), dict.get(COSTS, "ore"), NEIGHBOURS[n % 2]


def update(towns):
    towns.add(9)


def sets_as_arguments_stay_sets(n):
    roads, towns = [frozenset((n, 1)), frozenset((2, 1))], {n}
    update(towns)
    return roads.count(frozenset((1, 2))), [one - other for one, other in roads[1:]], towns
