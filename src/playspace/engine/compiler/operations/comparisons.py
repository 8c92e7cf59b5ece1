"""Truth, equality, identity, order, hashing and `in`."""

import ast
import dataclasses
import inspect
import operator
from collections import deque
from enum import Enum, EnumMeta, Flag
from functools import partial
from typing import Any

import numpy as np

from ...language import ordering
from ...language.card_tables import Row
from ...loading.source import tree_of
from ..library import lists, mappings, sets
from ..translation.builder import Builder
from ..translation.cells import Refusal
from ..translation.code import FALSE, TRUE, Word, integer, truth
from ..translation.kinds import (
    BOOL,
    CODE,
    FLOAT,
    I64,
    INT,
    PLAIN,
    RANGE,
    Atoms,
    Frozen,
    Ref,
    Tuple,
    is_number,
)
from ..translation.sources import Generator
from ..translation.values import Value, items_of, number, of, tuple_of
from . import numbers, objects, sequences, tables
from .attributes import get_attribute
from .classes import class_of, method_of, noun
from .operators import pairs

ORDERS: dict[type, tuple[str, str]] = {ast.Lt: ("lt", "gt"), ast.LtE: ("le", "ge")}
ORDERS |= {ast.Gt: ("gt", "lt"), ast.GtE: ("ge", "le")}
HASH_MULTIPLIER = integer(0x9E3779B97F4A7C15)


def own_method(b: Builder, value: Value, name: str) -> Any:
    """One that has source, and so is not a dataclass's, a Row's or a built-in class's."""
    method = method_of(b, value.kind, name)
    is_plain = inspect.isfunction(method) and method.__module__ != "enum"
    return method if is_plain and tree_of(method.__code__) else None


def truth_of(b: Builder, value: Value) -> Word:
    def case(variant: Value) -> Value:
        kind = variant.kind
        if is_number(kind):
            return of(BOOL, numbers.is_nonzero(b, variant))
        if isinstance(kind, Atoms) and not tables.varies(b, variant):
            return tables.tabulate(b, _is_true, variant)
        return b.by_class(variant, of_class)

    def of_class(variant: Value) -> Value:
        if method := own_method(b, variant, "__bool__"):
            return of(BOOL, truth_of(b, b.call(method, variant)))
        if sequences.is_sequence(b, variant) or own_method(b, variant, "__len__"):
            return of(BOOL, b.code.compare("ne", sequences.length(b, variant), integer(0)))
        return of(BOOL, truth(variant.atom != 0))

    return b.split(value, case).word


def _is_true(value: Any) -> bool:
    return bool(len(value) if isinstance(value, np.ndarray) else value)


def relate(b: Builder, relation: ast.cmpop, left: Value, right: Value) -> Word:
    match relation:
        case ast.Eq() | ast.NotEq():
            holds = equal(b, left, right)
        case ast.Is() | ast.IsNot():
            holds = same(b, left, right)
        case ast.In() | ast.NotIn():
            holds = contains(b, right, left)
        case _:
            return ordered(b, type(relation), left, right)
    return (
        b.code.negation(holds) if isinstance(relation, ast.NotEq | ast.IsNot | ast.NotIn) else holds
    )


def _by_classes(b: Builder, left: Value, right: Value, step: Any) -> Word:
    return b.by_class(left, lambda x: b.by_class(right, lambda y: of(BOOL, step(x, y)))).word


def _same_atom(b: Builder, left: Value, right: Value) -> Word:
    if {*tables.numbers_of(left)}.isdisjoint(tables.numbers_of(right)):
        return FALSE
    if left.atom is not None and right.atom is not None:
        return TRUE
    return b.code.compare("eq", left.word, right.word)


def _are_known_by_number(b: Builder, value: Value) -> bool:
    """Is each of these constants equal to no other?"""
    known, kind = b.program.constants.known, value.kind
    if ("plain", kind) not in known:
        known["plain", kind] = all(map(_is_plain, tables.atoms_of(b, value)))
    return known["plain", kind]


def _is_plain(value: Any) -> bool:
    holder: Any = type(value)
    code = getattr(holder.__eq__, "__code__", None)
    if dataclasses.is_dataclass(holder) and code and not tree_of(code):
        return all(each.compare for each in dataclasses.fields(holder))
    return (
        holder in (str, Row) or holder.__eq__ is object.__eq__ or value is None or callable(value)
    )


def equal(b: Builder, left: Value, right: Value) -> Word:
    if left.type == right.type == (CODE,):
        return b.code.compare("eq", left.word, right.word)

    def case(one: Value, other: Value) -> Value:
        if is_number(one.kind) and is_number(other.kind):
            return of(BOOL, numbers.compare(b, ast.Eq, one, other))
        are_atoms = isinstance(one.kind, Atoms) and isinstance(other.kind, Atoms)
        if are_atoms and _are_known_by_number(b, one) and _are_known_by_number(b, other):
            return of(BOOL, _same_atom(b, one, other))
        return of(BOOL, _by_classes(b, one, other, partial(_equal, b)))

    return pairs(b, left, right, case).word


def _equal(b: Builder, left: Value, right: Value) -> Word:
    holder, other = class_of(b, left.kind), class_of(b, right.kind)
    are_atoms = isinstance(left.kind, Atoms) and isinstance(right.kind, Atoms)
    if np.ndarray in (holder, other) and type(None) not in (holder, other):
        raise Refusal(sequences.WHOLE_ARRAY)
    if issubclass(holder, str) and issubclass(other, str):
        return tables.tabulate(b, operator.eq, left, right).word
    if are_atoms and all(_are_known_by_number(b, each) for each in (left, right)):
        return _same_atom(b, left, right)
    for family in (tuple, list, deque, range):
        if issubclass(holder, family) and issubclass(other, family):
            return _equal_items(b, left, right)
    for one, two in ((left, right), (right, left)):
        if not is_number(one.kind) and (method := own_method(b, one, "__eq__")):
            answer = b.call(method, one, two)
            if answer.atom is None or b.atom_of(answer) is not NotImplemented:
                return truth_of(b, answer)
    if holder is not other:
        return FALSE
    if dataclasses.is_dataclass(holder) and holder.__eq__ is not object.__eq__:
        return _equal_items(b, compared_fields(b, left), compared_fields(b, right))
    return same(b, left, right)


def compared_fields(b: Builder, value: Value) -> Value:
    fields = dataclasses.fields(class_of(b, value.kind))
    return tuple_of([get_attribute(b, value, each.name) for each in fields if each.compare])


def _equal_items(b: Builder, left: Value, right: Value) -> Word:
    if not all(isinstance(x.kind, Tuple) and x.kind.holder != RANGE for x in (left, right)):
        return b.call(lists.are_equal, sequences.opened(b, left), sequences.opened(b, right)).word
    ours, theirs = items_of(left), items_of(right)
    found = truth(len(ours) == len(theirs))

    def are_equal(one: Value, other: Value) -> Value:
        return of(BOOL, equal(b, one, other))

    for pair in zip(ours, theirs, strict=False):
        found = b.when(found, partial(are_equal, *pair), lambda: number(False)).word
    return found


def same(b: Builder, left: Value, right: Value) -> Word:
    def case(one: Value, other: Value) -> Word:
        kinds = one.kind, other.kind
        if isinstance(one.kind, Atoms) and isinstance(other.kind, Atoms):
            shared = one.kind.numbers & other.kind.numbers & b.program.inventory.merged
            if shared and not any(isinstance(x, Row) for x in tables.atoms_of(b, one)):
                raise Refusal("`is` cannot tell equal constants apart; use == or their places")
            return _same_atom(b, one, other)
        if {INT, FLOAT} & {*kinds} and all(map(is_number, kinds)):
            b.program.storage.tell_kinds_apart()
        if one.kind.slot != other.kind.slot:
            return FALSE
        if isinstance(one.kind, Tuple | Frozen) or one.kind in (INT, FLOAT):
            raise Refusal(f"`is` on {noun(b, one.kind)} may go either way in Python; use ==")
        if isinstance(one.kind, Ref):
            objects.mark_unique(one)
            objects.mark_unique(other)
        return b.code.compare("eq", one.word, other.word) if one.words else FALSE

    return b.split(left, lambda x: b.split(right, lambda y: of(BOOL, case(x, y)))).word


def ordered(b: Builder, relation: type, left: Value, right: Value) -> Word:
    def case(one: Value, other: Value) -> Value:
        if is_number(one.kind) and is_number(other.kind):
            return of(BOOL, numbers.compare(b, relation, one, other))
        return of(BOOL, _by_classes(b, one, other, partial(_ordered, b, relation)))

    return pairs(b, left, right, case).word


def _ordered(b: Builder, relation: type, left: Value, right: Value) -> Word:
    holder, other = class_of(b, left.kind), class_of(b, right.kind)
    name, reflected = ORDERS[relation]
    if (
        (holder is other is Row and name in ("lt", "gt"))
        or issubclass(holder, str)
        and issubclass(other, str)
    ):
        return b.code.compare(f"s{name}", *tables.ranks(b, left, right))
    for method, one, two in ((name, left, right), (reflected, right, left)):
        if not is_number(one.kind) and (found := own_method(b, one, f"__{method}__")):
            answer = b.call(found, one, two)
            if answer.atom is None or b.atom_of(answer) is not NotImplemented:
                return truth_of(b, answer)
    if any(issubclass(holder, each) and issubclass(other, each) for each in (tuple, list)):
        return _ordered_items(b, relation, left, right)
    if holder is other and getattr(getattr(holder, "__dataclass_params__", None), "order", False):
        return _ordered_items(b, relation, compared_fields(b, left), compared_fields(b, right))
    raise b.fail(TypeError, f"{noun(b, left.kind)} and {noun(b, right.kind)} have no order")


def _ordered_items(b: Builder, relation: type, left: Value, right: Value) -> Word:
    if not (isinstance(left.kind, Tuple) and isinstance(right.kind, Tuple)):
        test = b.constant(getattr(operator, ORDERS[relation][0]))
        return b.call(
            lists.are_ordered, sequences.opened(b, left), sequences.opened(b, right), test
        ).word
    ours, theirs = items_of(left), items_of(right)
    if not ours or not theirs:
        return numbers.compare(b, relation, number(len(ours)), number(len(theirs)))
    return b.when(
        equal(b, ours[0], theirs[0]),
        lambda: of(BOOL, _ordered_items(b, relation, tuple_of(ours[1:]), tuple_of(theirs[1:]))),
        lambda: of(BOOL, ordered(b, relation, ours[0], theirs[0])),
    ).word


def precedence(b: Builder, left: Value, right: Value) -> Value:
    """Below, at or above 0, by the one order of all values. See `language/ordering.py`."""

    def sign(below: Word, above: Word) -> Value:
        return of(INT, b.code.op("sub", *(b.code.cast("zext", x, I64) for x in (above, below))))

    def case(one: Value, other: Value) -> Value:
        if is_number(one.kind) and is_number(other.kind):
            return sign(*(numbers.compare(b, each, one, other) for each in (ast.Lt, ast.Gt)))
        if isinstance(one.kind, Atoms) and isinstance(other.kind, Atoms):
            return of(INT, b.code.op("sub", *tables.ranks(b, one, other)))
        return b.by_class(one, lambda x: b.by_class(other, partial(_precedence, b, x)))

    return pairs(b, left, right, case)


def _precedence(b: Builder, left: Value, right: Value) -> Value:
    holders = class_of(b, left.kind), class_of(b, right.kind)
    kind, other = map(ordering.category, holders)
    if kind != other:
        return number(kind - other)
    if kind == ordering.OBJECT:
        if holders[0] is not holders[1]:
            return number(-1 if holders[0].__name__ < holders[1].__name__ else 1)
        left, right = _attributes(b, left), _attributes(b, right)
    if isinstance(left.kind, Tuple) and isinstance(right.kind, Tuple):
        ours, theirs = items_of(left), items_of(right)
        if not ours or not theirs:
            return number(len(ours) - len(theirs))
        first, rests = precedence(b, ours[0], theirs[0]), (tuple_of(ours[1:]), tuple_of(theirs[1:]))
        is_tied = b.code.compare("eq", first.word, integer(0))
        return b.when(is_tied, lambda: _precedence(b, *rests), lambda: first)
    return b.call(mappings.precedence_of_items, left, right)


def _attributes(b: Builder, value: Value) -> Value:
    return tuple_of([get_attribute(b, value, name) for name in attribute_names(b, value)])


def attribute_names(b: Builder, value: Value) -> list[str]:
    if isinstance(value.kind, Atoms):
        return [*ordering.attributes(tables.atoms_of(b, value)[0])]
    holder, cells = objects.node_of(value).holder, objects.node_of(value).cells
    names = [x.name for x in dataclasses.fields(holder)] if dataclasses.is_dataclass(holder) else []
    return names + sorted(cells.keys() - {*names})


def hash_of(b: Builder, value: Value) -> Value:
    """Equal values have equal hashes. They are not Python's, so only the library sees them."""

    def case(variant: Value) -> Value:
        kind, holder = variant.kind, class_of(b, variant.kind)
        if kind == FLOAT:
            return of(INT, b.code.intrinsic("llvm.fptosi.sat.i64.f64", I64, variant.word))
        if is_number(kind):
            return of(INT, numbers.low_bits(b, variant))
        if issubclass(holder, str) and issubclass(holder, Enum):
            return of(INT, get_attribute(b, variant, "value").word)
        if isinstance(kind, Tuple) and kind.holder >= PLAIN:
            found = integer(0)
            for item in items_of(variant):
                found = b.code.op(
                    "add", b.code.op("mul", found, HASH_MULTIPLIER), hash_of(b, item).word
                )
            return of(INT, found)
        if issubclass(holder, tuple):
            return b.call(lists.hash_of_items, sequences.opened(b, variant))
        if issubclass(holder, frozenset):
            return b.call(sets.FrozenSet._hash, variant)
        if own_method(b, variant, "__eq__") and holder is not Row:
            return number(0)
        if dataclasses.is_dataclass(holder) and holder.__eq__ is not object.__eq__:
            return hash_of(b, compared_fields(b, variant))
        return of(INT, b.code.cast("ptrtoint", variant.word, I64))

    return b.by_class(value, case)


def contains(b: Builder, container: Value, item: Value) -> Word:
    def case(variant: Value) -> Value:
        kind, holder = variant.kind, class_of(b, variant.kind)
        if issubclass(holder, str):
            return b.split(item, lambda x: _within_text(b, variant, x))
        if issubclass(holder, Flag | EnumMeta):
            return tables.tabulate(b, operator.contains, variant, item)
        is_word = len(item.type) == 1 and isinstance(item.kind, Atoms)
        if isinstance(kind, Atoms) and is_word and is_tabulated(b, variant, item):
            return tables.tabulate(b, operator.contains, variant, item)
        if isinstance(kind, Tuple) and kind.holder >= PLAIN:
            found = FALSE
            for each in items_of(variant):
                found = b.code.either(found, equal(b, item, each))
            return of(BOOL, found)
        if not isinstance(kind, Generator) and (method := own_method(b, variant, "__contains__")):
            return of(BOOL, truth_of(b, b.call(method, variant, item)))
        return b.call(lists.holds, variant, item)

    return b.by_class(container, case).word


def is_tabulated(b: Builder, container: Value, item: Value) -> bool:
    """Can it be settled now which of these constants hold which? A design's lists can change."""
    atoms = tables.atoms_of(b, container)
    is_fixed = isinstance(atoms[0], dict) or not tables.varies(b, container)
    is_small = len(atoms) * len(tables.numbers_of(item)) <= tables.LARGEST_TABLE
    return is_fixed and is_small and isinstance(atoms[0], dict | list | tuple | set | frozenset)


def _within_text(b: Builder, words: Value, part: Value) -> Value:
    if not isinstance(part.kind, Atoms):
        raise b.fail(TypeError, f"{noun(b, part.kind)} cannot be in a word")
    return tables.tabulate(b, operator.contains, words, part)
