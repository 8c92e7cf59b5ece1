"""None of these compiles. Each marked line is reported, with those words in its way out."""

import statistics
from collections import deque
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

PRICES = [1, 2]
WEIGHTS = np.array([1, 2])


@dataclass(frozen=True)
class Card:
    rank: int


TWINS = [Card(1), Card(1)]


class Hand:
    def __init__(self, cards):
        self.cards = cards

    @cached_property
    def total(self):
        return sum(self.cards)


class Pile(list):
    pass


class Watched:
    def __setattr__(self, name, value):
        pass


def catching(n):
    try:  # test with if
        return PRICES[n]
    except IndexError:
        return 0


def changing_a_constant(n):
    PRICES.append(n)  # change a copy


def text_from_a_fraction(n):
    return f"{n / 3}"  # in a tuple


def text_from_a_list(n):
    return "".join(["a"] * n)  # in a tuple


def other_libraries(n):
    return statistics.mean([n, 1])  # plain Python


def whole_arrays(n):
    return WEIGHTS * n  # tolist


def generator_used_twice(n):
    xs = (x for x in range(n))  # make it a list
    return sum(xs), sum(xs)


def generator_used_in_a_test(n):
    xs = iter(range(n))
    while next(xs, None):  # make it a list
        pass


def generator_kept(n):
    return [(x for x in range(n))]  # list(...)


def lambda_kept(n):
    return [lambda x=x: x + n for x in range(n)]  # as arguments


def lambda_replaced_in_a_loop(n):
    step = lambda: n
    for _ in range(n):
        step()  # as arguments
        step = lambda: -n


def two_generators_zipped(n):
    return [*zip(reversed(PRICES), (x for x in range(n)))]  # list(...)


def reached(town, seen):
    yield town
    for other in range(town):
        if other not in seen:
            yield from reached(other, seen)  # list(...)


def loop_changes_what_a_recursive_generator_reads(n):
    seen = set()
    for town in reached(n, seen):
        seen.add(town)


def routes(town, route):
    route.append(town)
    yield route
    if town:
        yield from routes(town - 1, route)  # list(...)
    route.pop()


def recursive_generator_changes_what_a_loop_reads(n):
    return [len(route) for route in routes(n, [])]


def visits(town, seen):
    seen.append(town)
    yield town
    if town:
        yield from visits(town - 1, seen)  # list(...)


def recursive_generator_is_cut_short(n):
    seen = []
    return 3 in visits(n, seen), seen


def identity_of_equal_constants(n):
    return TWINS[n % 2] is TWINS[0]  # use ==


def identity_of_numbers(n):
    return n * 1000 is n * 1000  # use ==


def cached_attribute(n):
    return Hand([n]).total  # @property


@cache
def size_of(hand):
    return len(hand.cards)


def cached_function(n):
    return size_of(Hand([n]))  # take @cache off


def derived_list(n):
    return Pile([n])  # a plain class


def hooks_of_objects(n):
    return Watched()  # an ordinary method


def bounded_deque(n):
    return deque([n], maxlen=2)  # write a loop


def spread_dict(n):
    return Card(**{"rank": n})  # name the arguments


def deleted_variable(n):
    del n  # assign None


def computed_format(n):
    return f"{n:{n}}"  # spell it out


def decorated_inner_function(n):
    @cache
    def twice(x):  # to the top
        return 2 * x

    return twice(n)
