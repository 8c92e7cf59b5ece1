"""Statements, patterns, functions and closures."""

from functools import cache, partial
from typing import cast

EFFECTS = {"double": lambda x: 2 * x, "negate": lambda x: -x}
OPTIONS = {"bonus": 3, "factor": 5}
MOVES = [("pass",), ("bid", 3), ("bid", 9), ("swap", 1, 2), "resign", None, 4, 2.5, [1, 2, 3]]


def described(move):
    match move:
        case ("pass",) | "resign":
            return "no"
        case ("bid", amount) if amount > 5:
            return amount
        case ("bid" | "swap" as kind, *rest):
            return kind, rest
        case None:
            return "none"
        case int(x) | float(x):
            return x * 2
        case [first, *_, last]:
            return first + last
    return "unknown"


def patterns(n):
    return described(MOVES[n % 9]), described(("bid", n)), described([n] * n)


def patterns_of_dicts(n):
    match {"kind": "bid", "amount": n} if n % 2 else {"kind": "pass"}:
        case {"kind": "bid", "amount": amount}:
            return amount
        case {"kind": kind}:
            return kind


def failed_guards_still_bind(n):
    x = -1
    match n:
        case x if x > 5:
            pass
        case _:
            return x, "low"
    return x


def loops_with_else(n):
    log = []
    while n:
        n -= 1
        if n == 6:
            break
        if n % 2:
            continue
        log.append(n)
    else:
        log.append("done")
    for last in range(n):
        last += 1
    return log, last if n else None


def variables_change_kind(n):
    x = None
    for step in range(n):
        x = step if x is None else "word" if x == 0 else [step]
    return x


def set_on_some_paths(n):
    if n > 3:
        bonus = n
    return bonus if n > 3 else 0


def scored(base, /, bonus=1, *more, factor=2, **named):
    return (base + bonus + sum(more)) * factor + sum(named.values())


def arguments(n):
    extra = [1] * n
    return scored(n), scored(n, factor=3, bonus=0), scored(n, 1, *extra), scored(1, gold=n)


def spread_keywords(n):
    return scored(n, **OPTIONS)


def keywords_are_evaluated_in_turn(n):
    xs = [n, 2, 3]
    return scored(xs.pop(), factor=xs.pop(), bonus=xs.pop())


def closures(n):
    total = 0

    def gain(amount=n):
        nonlocal total
        total += amount

    n += 1
    late = lambda: n
    gain()
    n += 1
    return total + (gain(5) or total), late()


def closures_in_loops(n):
    level, seen = 0, []

    def look():
        seen.append(level)

    for level in range(n):
        look()
        level = -level
        look()
    return seen


def adder(step):
    return lambda x: x + step


def returned_closures(n):
    one, other = adder(n), adder(10)
    return one(1), other(1), one(other(2))


def chosen_closures(n):
    key = (lambda x: x % (n + 1)) if n % 2 else (lambda x: -x * n)
    return sorted(range(5), key=key)


def partial_calls(n):
    return partial(scored, n, factor=n)(2)


def tables_of_functions(n):
    effect = EFFECTS["double" if n % 2 else "negate"]
    return effect(n), [each(n) for each in (abs, adder(1))]


def is_even(x):
    return x == 0 or is_odd(x - 1)


def is_odd(x):
    return x != 0 and is_even(x - 1)


@cache
def fibonacci(x):
    return x if x < 2 else fibonacci(x - 1) + fibonacci(x - 2)


def recursion(n):
    seen = set()

    def visit(town):
        if town not in seen:
            seen.add(town)
            visit((town * 2 + n) % 11)

    visit(1)
    return is_even(n), fibonacci(n), seen


def recursion_that_counts(n):
    calls = 0

    def descend(depth):
        nonlocal calls
        calls += 1
        for _ in range(depth % 3):
            descend(depth - 1)

    descend(n)
    return calls


def shown(cards):
    lines = []
    for card in cards:
        lines.append(f"{card / 3:.2f}")
    return ", ".join(lines)


def printing(n):
    cards = [n, 1, 2]
    print(f"{cards} and {cards.pop()}", shown(cards), *cards, n / 3, sep=" | ")
    assert n < 10, f"{cards} are too many"
    if n > 10:
        raise ValueError(f"{n / 7} is not in {cards}")
    return cards


def tables_of_closures(n):
    actions = {"gain": lambda: n + 1, "double": lambda: 2 * n, "rest": lambda: None}
    bonuses = [(lambda x: x > n, 1), (lambda x: x == n, 2)]
    earned = sum(points for test, points in bonuses if test(4))
    word = ["gain", "double", "rest", "quit"][n % 4]
    done = actions[word]() if word in actions else actions.get(word, int)()
    return done, earned, (lambda: n, lambda: -n)[n % 2]()


def starred_in_a_test(n):
    return 3 in [*range(n), 9], cast(int, n)
