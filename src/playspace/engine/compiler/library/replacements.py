"""Which function of the library stands for which of Python's."""

import bisect
import copy
import functools
import heapq
import itertools
import math
import operator
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from typing import Any, cast

from ...language import ordering
from ...language.card_tables import Rows
from ...language.chance import Chance
from ...language.hooks import Defaults
from . import copies, heaps, iterators, lists, mappings, numbers, rules, sets

OPERATORS: dict[Any, Callable[..., Any]] = {
    operator.add: lambda x, y: x + y,
    operator.sub: lambda x, y: x - y,
    operator.mul: lambda x, y: x * y,
    operator.floordiv: lambda x, y: x // y,
    operator.truediv: lambda x, y: x / y,
    operator.mod: lambda x, y: x % y,
    operator.not_: lambda x: not x,
    operator.neg: lambda x: -x,
    operator.eq: lambda x, y: x == y,
    operator.ne: lambda x, y: x != y,
    operator.lt: lambda x, y: x < y,
    operator.le: lambda x, y: x <= y,
    operator.gt: lambda x, y: x > y,
    operator.ge: lambda x, y: x >= y,
    operator.or_: lambda x, y: x | y,
    operator.and_: lambda x, y: x & y,
    operator.xor: lambda x, y: x ^ y,
}
CONTAINERS: dict[Any, Any] = {
    list: lists.new_list,
    tuple: lists.new_tuple,
    deque: lists.deque_of,
    dict: mappings.new_dict,
    OrderedDict: mappings.Ordered,
    Counter: mappings.Tally,
    defaultdict: mappings.DefaultDict,
    set: sets.Set,
    frozenset: sets.FrozenSet,
}
FUNCTIONS: dict[Any, Any] = {
    abs: numbers.absolute,
    all: iterators.all_of,
    any: iterators.any_of,
    divmod: numbers.quotient_and_remainder,
    enumerate: iterators.numbered,
    filter: iterators.filtered,
    iter: lists.each,
    map: iterators.mapped,
    max: iterators.greatest,
    min: iterators.least,
    next: iterators.first,
    pow: numbers.raised,
    reversed: iterators.backwards,
    round: numbers.rounded,
    sorted: lists.sorted_list,
    sum: numbers.total,
    dict.fromkeys: mappings.from_keys,
    cast: lambda _, value: value,
    copy.copy: copies.shallow_copy,
    copy.deepcopy: copies.deep_copy,
    functools.partial: iterators.with_arguments,
    functools.reduce: iterators.reduced,
    itertools.accumulate: numbers.accumulate,
    itertools.chain.from_iterable: iterators.flattened,
    math.pow: lambda x, y: float(x) ** float(y),
    math.prod: numbers.product_of,
    math.trunc: lambda x: int(x),
    operator.attrgetter: iterators.attribute_getter,
    operator.itemgetter: iterators.item_getter,
}
ENGINES: dict[Any, Any] = {
    Chance.below: rules.below,
    Defaults._hash_: rules.hash_of_move,
    Defaults._offer: rules.offer,
    Defaults._own_: rules.own_move,
    Rows.column: rules.column,
    Rows.deck: rules.deck,
    ordering.sort_cards: lists.sort_cards,
}
STANDING_FOR = {itertools: iterators, bisect: iterators, heapq: heaps, math: numbers}
# Each function that these modules share by name.
NAMESAKES = {
    getattr(theirs, name): function
    for theirs, ours in STANDING_FOR.items()
    for name, function in vars(ours).items()
    if callable(function) and hasattr(theirs, name) and name[0] != "_"
}
REPLACEMENTS = NAMESAKES | OPERATORS | CONTAINERS | FUNCTIONS | ENGINES
