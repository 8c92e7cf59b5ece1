"""Python runs these. Compiled code stops when it gets to the marked line, and says why."""

import copy
from collections import defaultdict
from functools import reduce
from operator import mul

PRICES = [1, 2]
NEIGHBOURS = defaultdict(list, {-1: [1]})


def long_sum(n):
    return (2**63 - 1) + (n + 1)  # 64 bits


def long_power(n):
    return 7 ** (n + 40) > 0  # 64 bits


def long_shift(n):
    return (1 << n + 64) > 0  # 64 bits


def long_product(n):
    return reduce(mul, range(1, n + 30)) > 0  # 64 bits


def large_number_in_a_word(n):
    return f"card {n + 1000}"  # use a tuple


def changing_what_may_be_a_constant(n):
    prices = PRICES if n < 10 else [n]
    prices.reverse()  # change a copy


def deep_copy_of_shared_lists(n):
    row = [n]
    return len(copy.deepcopy([row, row]))  # copy the parts


def word_that_grows_long(n):
    history = ""
    for _ in range(n + 50):
        history += "pass "  # in a list


def key_that_a_constant_lacks(n):
    return len(NEIGHBOURS[n])  # use get
