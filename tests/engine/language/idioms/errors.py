"""Each raises an error in Python, and must do so when compiled, on the same line."""

from collections import Counter, deque
from dataclasses import dataclass
from enum import Enum

COSTS = {"wood": 1}


class Suit(Enum):
    HEARTS = 10


@dataclass(frozen=True)
class Card:
    rank: int


def index_too_high(n):
    return [1, 2][n + 2]


def index_with_a_fraction(n):
    return [1, 2][n / 20]


def popping_nothing(n):
    return [x for x in range(n) if x > 10].pop()


def removing_what_is_not_there(n):
    [n].remove(n + 1)


def missing_key(n):
    return {n: 1}[n + 1]


def missing_constant_key(n):
    return COSTS["clay" if n else "ore"]


def missing_member(n):
    return Suit(n)


def list_as_a_key(n):
    return {(n, [n]): 1}


def unset_variable(n):
    if n > 10:
        bonus = 1
    return bonus


def unset_since_the_last_call(n):
    def bonus_of(x):
        if x == 0:
            bonus = n
        return bonus

    return [bonus_of(x) for x in range(2)]


def dividing_by_zero(n):
    return 1 // (n - n)


def negative_shift(n):
    return 1 << -1 - n


def adding_none(n):
    return n + (None if n < 10 else 1)


def adding_a_tuple_to_a_list(n):
    return [n] + (n,)


def joining_a_set_and_a_list(n):
    return {n} | [n]


def sorting_words_with_numbers(n):
    return sorted([n, "a"])


def greatest_of_nothing(n):
    return max(x for x in range(n) if x > 10)


def unpacking_too_many(n):
    first, second = [n] * 3


def dict_grows_in_a_loop(n):
    counts = Counter([n])
    for key in counts:
        counts[key + 1] = 1


def deque_shrinks_in_a_loop(n):
    line = deque([n, n, n])
    for _ in line:
        line.pop()


def changing_a_frozen_card(n):
    Card(n).rank = 1


def changing_a_tuple(n):
    (n, 1)[0] = 2


def missing_attribute(n):
    return Card(n).suit


def failed_assertion(n):
    assert n > 10, f"{n / 3} is too low"


def raising(n):
    raise ValueError(f"{[n]} is wrong")
