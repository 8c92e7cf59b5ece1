"""Lists, tuples, deques and ranges."""

import bisect
import copy
import heapq
from collections import deque
from operator import itemgetter

PRICES = [5, 3, 8, 3]
ROWS = [[1, 2], [3, 4, 5], []]


def some(size):
    return [(7 * place + size) % 5 for place in range(size)]


def changing_methods(n):
    xs = some(n)
    xs.append(9)
    xs.extend(range(n % 3))
    xs.insert(n - 5, 8)
    xs.remove(9)
    taken = xs.pop(), xs.pop(0) if xs else None
    xs.reverse()
    kept = xs.copy()
    xs.clear()
    return xs, kept, taken


def searching(n):
    xs = [*some(n), 2, 2]
    return xs.count(2), xs.index(2), xs.index(2, -1), xs.index(2, 0, 20), n in xs, n not in PRICES


def slices(n):
    xs = some(7)
    return xs[n:], xs[:-n], xs[n - 8 : n], xs[::-1], xs[n::-2], xs[1 :: n + 1], PRICES[: n - 2]


def changing_slices(n):
    xs, ys, zs = some(8), some(8), some(8)
    xs[2:n] = [7, 7, 7]
    xs[:0] = xs
    del ys[n:], zs[:: n + 1]
    zs[:] = [z for z in zs if z]
    return xs, ys, zs


def adding(n):
    xs = alias = some(n)
    xs += (1, 2)
    xs = xs + PRICES
    alias *= 2
    alias += alias
    return xs, alias, [0] * (n - 3), n * [None]


def swapping_and_sharing(n):
    hands = [some(n), some(3)]
    mine = hands[0]
    hands[0], hands[1] = hands[1], hands[0]
    mine.append(n)
    rows = [[0]] * 2
    rows[0].append(n)
    return hands, rows[1], mine is hands[1], mine is hands[0]


def targets_are_set_in_turn(n):
    xs, place = some(5), 0
    place, xs[place] = n % 5, 9
    xs[xs[0] % 5], xs[0] = xs[0], 1
    return xs


def changed_while_looped_over(n):
    xs, queue = some(n), [n]
    for x in xs:
        if x % 2:
            xs.remove(x)
    for x in queue:
        if x:
            queue.append(x // 2)
    return xs, queue


def extended_by_its_own_items(n):
    xs = some(n)
    xs.extend(x + 5 for x in xs if x < 5)
    return xs


def stable_sorts(n):
    pairs = [((place * 7 + n) % 4, place) for place in range(n * 15)]
    falling = sorted(pairs, key=itemgetter(0), reverse=True)
    pairs.sort(key=lambda pair: (-pair[0], pair[1] % 2))
    return falling, pairs, sorted(some(n), reverse=n > 4)


def comparing(n):
    xs = some(n)
    return xs < some(4), xs == PRICES, [xs] >= ROWS, tuple(xs) > (2,), xs == tuple(xs), xs != []


def unpacking(n):
    first, *middle, last = [n, *some(n), 3]
    (a, b), [c] = divmod(n, 3), "x"
    *rest, end = (n, 1.5, "end")
    return first, middle, last, a, b, c, rest, end


def tuples(n):
    row = tuple(some(n)) + (n,)
    return row[1:], row.count(n), row.index(n), (n, 1) * 2, (4, 5, 6)[n % 3], row * (n % 3)


def mixed_items(n):
    xs = [n, "a", None, 1.5, (n, True)]
    return xs[n % 5], xs.index(None), "a" in xs, [x for x in xs if x]


def constant_rows(n):
    return [*ROWS[n % 3]], len(ROWS[n % 3]), [sum(row) for row in ROWS], [1, 2] in ROWS


def deques(n):
    line = deque(some(n))
    line.append(7)
    line.appendleft(8)
    line.extend([1, 2])
    line.extendleft([3, 4])
    line.rotate(n - 4)
    ends = line.popleft(), line.pop(), line[0], line[-1]
    line.remove(line[1])
    return line + line, ends, list(reversed(line)), line.copy() == line, line.count(1)


def ranges(n):
    steps = range(n, -4, -3)
    return len(steps), steps[-1], 0 in steps, [*steps[1:]], [*reversed(steps)], bool(range(n))


def bisecting(n):
    xs = sorted(some(n))
    bisect.insort(xs, 3)
    return xs, bisect.bisect_left(xs, 3), bisect.bisect(xs, 3)


def heaps(n):
    heap = [(x, place) for place, x in enumerate(some(n))]
    heapq.heapify(heap)
    heapq.heappush(heap, (2, -1))
    least = heapq.heappop(heap)
    return least, heap, heapq.nlargest(2, some(n)), heapq.nsmallest(3, some(n), key=lambda x: -x)


def copies(n):
    rows = [some(n), (some(2), {"a": [n]}, {n})]
    shallow, deep = copy.copy(rows), copy.deepcopy(rows)
    rows[0].append(9)
    rows[1][0].append(9)
    rows[1][1]["a"].clear()
    return len(shallow[0]), deep


def transposed(n):
    grid = [[n * row + column for column in range(3)] for row in range(2)]
    return [list(column) for column in zip(*grid[::-1])], sum(grid, [])


def draws(n, rng):
    xs = some(n + 3)
    rng.shuffle(xs)
    weighted = rng.choices("abc", [1, n, 2], k=3), rng.choices(xs, weights=[0.5] * len(xs))
    return xs, rng.sample(xs, 2), rng.sample(range(9), k=n), rng.choice(PRICES), weighted
