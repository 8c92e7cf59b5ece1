"""Binary and unary operators, on values of any kind."""

import ast
import inspect
from collections.abc import Callable
from enum import Flag
from types import UnionType
from typing import Any

import numpy as np

from ...loading.inventory import LONGEST_TUPLE
from ..library import lists
from ..translation.builder import Builder
from ..translation.cells import Refusal
from ..translation.kinds import CODE, Member, Ref, Tuple, View, is_number, is_whole
from ..translation.origins import is_library
from ..translation.values import Value, items_of, of, tuple_of
from . import numbers, objects, sequences, text
from .classes import class_of, method_of, noun
from .tables import tabulate

METHODS: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv"}
METHODS |= {ast.Mod: "mod", ast.Pow: "pow", ast.LShift: "lshift", ast.RShift: "rshift"}
METHODS |= {ast.FloorDiv: "floordiv", ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
UNARY = {ast.USub: "__neg__", ast.UAdd: "__pos__", ast.Invert: "__invert__"}


def pairs(b: Builder, left: Value, right: Value, step: Callable[[Value, Value], Value]) -> Value:
    """Take each kind of one with each of the other. A long int stays as it is."""

    def each(value: Value, then: Any) -> Value:
        return b.split(value, lambda x: b.split(x, then) if x.kind == CODE else then(x), raw=True)

    return each(left, lambda one: each(right, lambda other: step(one, other)))


def binary(b: Builder, operator: ast.operator, left: Value, right: Value) -> Value:
    sign = type(operator)

    def case(one: Value, other: Value) -> Value:
        flags = [each.kind for each in (one, other) if _is_flag(b, each)]
        if flags and sign in numbers.LOGIC and is_whole(one.kind) and is_whole(other.kind):
            return of(flags[0], numbers.whole(b, numbers.arithmetic(b, sign, one, other)))
        if is_number(one.kind) and is_number(other.kind) and sign in numbers.PYTHON:
            return numbers.arithmetic(b, sign, one, other)
        return b.by_class(one, lambda x: b.by_class(other, lambda y: _of_others(b, sign, x, y)))

    return pairs(b, left, right, case)


def _is_flag(b: Builder, value: Value) -> bool:
    return isinstance(value.kind, Member) and issubclass(class_of(b, value.kind), Flag)


def _of_others(b: Builder, sign: type, left: Value, right: Value) -> Value:
    holders = class_of(b, left.kind), class_of(b, right.kind)
    if np.ndarray in holders:
        raise Refusal(sequences.WHOLE_ARRAY)
    if sign is ast.BitOr and all(issubclass(each, type | UnionType | None) for each in holders):
        return tabulate(b, numbers.PYTHON[sign], left, right)
    if sign is ast.Mult and is_whole(left.kind) and sequences.is_sequence(b, right):
        return _of_others(b, sign, right, left)
    if issubclass(holders[0], str):
        is_joined = sign is ast.Add and issubclass(holders[1], str)
        if is_joined or sign is ast.Mod or (sign is ast.Mult and is_whole(right.kind)):
            return text.worded(b, numbers.PYTHON[sign], left, right)
    else:
        found = _by_method(b, METHODS.get(sign, ""), left, right)
        if not found and sequences.is_sequence(b, left):
            found = _of_sequences(b, sign, left, right)
        if found:
            return found
    raise b.fail(
        TypeError, f"this operator does not take {noun(b, left.kind)} and {noun(b, right.kind)}"
    )


def _by_method(b: Builder, name: str, left: Value, right: Value) -> Value | None:
    for method, one, other in ((f"__{name}__", left, right), (f"__r{name}__", right, left)):
        if not is_number(one.kind) and inspect.isfunction(found := method_of(b, one.kind, method)):
            answer = b.call(found, one, other)
            if answer.atom is None or b.atom_of(answer) is not NotImplemented:
                return answer
    return None


def _of_sequences(b: Builder, sign: type, left: Value, right: Value) -> Value | None:
    is_fixed = isinstance(left.kind, Tuple)
    if sign is ast.Mult and is_whole(right.kind):
        if (
            is_fixed
            and type(right.literal) is int
            and right.literal * len(items_of(left)) <= LONGEST_TUPLE
        ):
            return tuple_of(items_of(left) * right.literal)
        return b.call(lists.repeated, sequences.opened(b, left), right)
    kinds = [issubclass(class_of(b, each.kind), tuple) for each in (left, right)]
    if sign is not ast.Add or not sequences.is_sequence(b, right) or kinds[0] != kinds[1]:
        return None
    if issubclass(class_of(b, right.kind), str):
        return None
    is_short = is_fixed and isinstance(right.kind, Tuple)
    if is_short and len(items := items_of(left) + items_of(right)) <= LONGEST_TUPLE:
        return tuple_of(items)
    return b.call(lists.concatenated, sequences.opened(b, left), sequences.opened(b, right))


def in_place(b: Builder, operator: ast.operator, left: Value, right: Value) -> Value:
    """It gives `left` itself if that has been changed, and need not be stored."""
    name = f"__i{METHODS.get(type(operator), '')}__"

    def changer(value: Value) -> Any:
        return None if is_number(value.kind) else method_of(b, value.kind, name)

    def case(variant: Value) -> Value:
        if not inspect.isfunction(method := changer(variant)):
            return binary(b, operator, variant, right)
        objects.note_change(b, variant)
        result = b.call(method, variant, right)
        return variant if is_library(method) else result

    if len(left.type) == 1 and isinstance(left.kind, Ref | View):
        return case(left)
    return b.split(left, lambda x: case(x) if is_number(x.kind) else b.by_class(x, case), raw=True)


def unary(b: Builder, operator: ast.unaryop, value: Value) -> Value:
    def case(variant: Value) -> Value:
        if isinstance(operator, ast.Invert) and _is_flag(b, variant):
            return tabulate(b, Flag.__invert__, variant)
        if is_number(variant.kind):
            return numbers.signed(b, type(operator), variant)
        return b.by_class(variant, other)

    def other(variant: Value) -> Value:
        if is_number(variant.kind):
            return case(variant)
        if method := method_of(b, variant.kind, UNARY[type(operator)]):
            return b.call(method, variant)
        raise b.fail(TypeError, f"this operator does not take {noun(b, variant.kind)}")

    return b.split(value, case, raw=True)
