"""Comprehensions, generators, and the functions that take or give iterators."""

import itertools
from functools import partial, reduce
from operator import add

TREE = {0: [1, 2], 1: [3, 4], 2: [5], 3: [], 4: [], 5: []}


def some(size):
    return [(7 * place + size) % 5 for place in range(size)]


def comprehensions(n):
    x = "kept"
    pairs = [(x, y) for x in range(n) if x % 2 for y in range(x) if y != 1]
    return x, pairs, [[x * y for y in range(x)] for x in range(n % 4)]


def walruses(n):
    total = 0
    sums = [total := total + x for x in some(n)]
    found = last if any((last := x) > 2 for x in some(n)) else None
    return sums, total, found, [y for x in some(n) if (y := x * 2) > 3]


def tests_stop_early(n):
    asked = []

    def is_high(x):
        asked.append(x)
        return x > 2

    return any(is_high(x) for x in some(n)), all(map(is_high, some(n))), asked


def generators_are_lazy(n):
    xs, least = some(n), 0
    later = (x for x in xs if x >= least)
    xs.append(9)
    least = 3
    return list(later)


def rising(limit, log):
    for x in range(limit):
        log.append(x)
        if x == 6:
            return
        yield x
    yield from (-1, -2)


def generator_functions(n):
    log = []
    for x in rising(n, log):
        log.append(10 * x)
        if x == 7 - n:
            break
    else:
        log.append(None)
    return log


def below(node):
    yield node
    for child in TREE[node]:
        yield from below(child)


def recursive_generators(n):
    return list(below(n % 6)), [x * 2 for x in below(0) if x != n], sum(below(n % 3))


def least_and_greatest(n):
    xs = some(n)
    firsts = min(enumerate(xs), key=lambda x: x[1], default=None), max(xs, default=-1)
    return firsts, max(n, 2.0), min(1, True), max(n, 3, 5, key=lambda x: x % 3), min("b", "a")


def zipping(n):
    xs = some(n)
    both = [*zip((x for x in xs), [y * 2 for y in range(4)])]
    return [*zip(xs, xs[1:], "abcd")], [*enumerate(zip(reversed(xs), xs), 1)], both


def zipping_with_no_end(n):
    return [*zip(some(n), itertools.count(1))], [*zip(some(n), itertools.cycle("ab"))]


def zipping_to_the_longest(n):
    return [*itertools.zip_longest(some(n), "abc", fillvalue=-1)]


def mapping(n):
    xs = some(n)
    return [*map(add, xs, range(3))], [*filter(None, xs)], [*map(partial(max, 2), xs)]


def firsts(n):
    return next((x for x in some(n) if x > 3), None), next(iter(some(n + 1)))


def folding(n):
    xs = some(n)
    running = [*itertools.accumulate(xs)], [*itertools.accumulate(xs, max, initial=2)]
    return reduce(lambda x, y: 3 * x + y, xs, 1), sum(x / 3 for x in xs), running


def products(n):
    rolls = [*itertools.product(range(n % 3), repeat=3)]
    return rolls, [*itertools.product("ab", some(n % 4))], [*itertools.product([n], "ab", [None])]


def combinations(n):
    picks = [*itertools.combinations(some(4), n % 6)]
    return picks, [*itertools.combinations_with_replacement(range(n % 4), 2)]


def permutations(n):
    return [*itertools.permutations(range(n % 4))], [*itertools.permutations("abc", n % 5)]


def pieces(n):
    xs = some(n)
    ends = [*itertools.takewhile(bool, xs)], [*itertools.dropwhile(bool, xs)]
    joined = [*itertools.chain(xs, "a", range(2))], [*itertools.repeat(n, 2)]
    return [*itertools.islice(xs, 1, 7, 2)], [*itertools.pairwise(xs)], ends, joined


def runs(n):
    xs = sorted(some(n))
    return [(key, len(list(run))) for key, run in itertools.groupby(xs, key=lambda x: x // 2)]


def starred(n):
    pairs = [*enumerate(some(n))]
    return [*itertools.starmap(add, pairs)], [*itertools.compress(range(9), some(n))]


def in_either_direction(n):
    xs = some(n)
    order = reversed(xs) if n % 2 else xs
    picks = [x for x in (range(n) if n > 5 else (2 * y for y in xs))]
    return [*order], picks, tuple(reversed(xs) if n % 3 else (n,))


def offers(count, phase):
    if phase == 0:
        return ["pass"]
    if phase == 1:
        least = count // 2
        return (bid for bid in range(count) if bid >= least)
    return rising(count, [])


def generators_or_lists(n):
    if n % 2:
        moves = offers(n, n % 3)
    else:
        moves = below(n % 6)
    return [*offers(n, n % 3)], len([*moves])


def paths(node, path):
    path.append(node)
    yield tuple(path)
    for child in TREE[node]:
        yield from paths(child, path)
    path.pop()


def backtracking(n):
    found = []
    for path in paths(n % 3, []):
        found.append(path)
    return found, any(node == n for node in below(0))
