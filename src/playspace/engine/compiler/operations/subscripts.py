"""Get, set and delete items and slices."""

import ast
import operator
from collections import deque
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

import numpy as np

from ..library import lists
from ..translation.builder import Builder
from ..translation.cells import Refusal
from ..translation.kinds import PLAIN, Atoms, Frozen, Ref, Tuple, View
from ..translation.values import Value, items_of, tuple_of
from . import sequences, tables
from .classes import class_of, method_of, noun
from .objects import note_change
from .replacing import replace_list


def get_item(b: Builder, owner: Value, index: Value) -> Value:
    def case(variant: Value) -> Value:
        kind = variant.kind
        if sequences.is_sequence(b, variant):
            return _of_sequence(b, variant, index)
        if isinstance(kind, Atoms) and isinstance(first := tables.atoms_of(b, variant)[0], type):
            return tables.tabulate(b, operator.getitem, variant, index)
        key = index.literal if index.atom is None else b.atom_of(index)
        is_dict = isinstance(kind, Atoms) and issubclass(class_of(b, kind), dict)
        if is_dict and type(key) is str and not hasattr(first, "default_factory"):
            return tables.column(b, variant, "item", key, KeyError)
        return b.call(_method(b, variant, "__getitem__"), variant, index)

    return b.by_class(owner, case)


def _of_sequence(b: Builder, value: Value, index: Value) -> Value:
    is_list = isinstance(value.kind, Ref | Tuple | Frozen)
    if len(index.type) == 1 and isinstance(index.kind, Tuple) and not is_list:
        if class_of(b, value.kind) is np.ndarray:
            return reduce(partial(get_item, b), items_of(index), value)
        raise Refusal("[row, column] does not compile; write [row][column]")
    if isinstance(value.kind, Tuple) and type(index.literal) is int:
        items = items_of(value)
        if not -len(items) <= index.literal < len(items):
            raise b.fail(IndexError, "tuple index out of range")
        return items[index.literal]
    value = sequences.opened(b, value)
    return sequences.peek(b, value, sequences.checked_index(b, value, index))


def set_item(
    b: Builder, owner: Value, index: Value, item: Value, source: ast.expr | None = None
) -> None:
    def case(variant: Value) -> None:
        note_change(b, variant)
        if not sequences.is_sequence(b, variant):
            b.call(_method(b, variant, "__setitem__"), variant, index, item)
            return
        at = sequences.checked_index(b, variant := sequences.opened(b, variant), index)
        kind = variant.kind
        if isinstance(kind, View) and len(kind.field.shape) > 1 and not kind.field.frozen:
            replace_list(b, sequences.peek(b, variant, at), item, source)
        else:
            sequences.poke(b, variant, at, item)

    b.by_class(owner, case)


def delete_item(b: Builder, owner: Value, index: Value) -> None:
    def case(variant: Value) -> None:
        note_change(b, variant)
        b.call(_method(b, variant, "__delitem__"), variant, index)

    b.by_class(owner, case)


def _method(b: Builder, value: Value, name: str) -> object:
    if method := method_of(b, value.kind, name):
        return method
    raise b.fail(TypeError, f"{noun(b, value.kind)} has no items to get or set")


def get_slice(b: Builder, owner: Value, bounds: Sequence[Value]) -> Value:
    def case(variant: Value) -> Value:
        holder = class_of(b, variant.kind)
        known: list[Any] = [each.literal for each in bounds]
        if issubclass(holder, str):
            return tables.tabulate(b, lambda word, *part: word[slice(*part)], variant, *bounds)
        is_known = all(x is not None or y.atom == 0 for x, y in zip(known, bounds, strict=True))
        if holder is np.ndarray:
            if not is_known or tables.varies(b, variant):
                raise Refusal(sequences.WHOLE_ARRAY)
            return tables.tabulate(b, operator.itemgetter(slice(*known)), variant)
        if isinstance(variant.kind, Tuple) and variant.kind.holder >= PLAIN and is_known:
            return tuple_of(items_of(variant)[slice(*known)])
        if holder is deque or not (sequences.is_sequence(b, variant) or holder is range):
            raise b.fail(TypeError, f"{noun(b, variant.kind)} cannot be sliced")
        return b.call(lists.get_slice, sequences.opened(b, variant), *bounds)

    return b.by_class(owner, case)


def set_slice(b: Builder, owner: Value, bounds: Sequence[Value], items: Value) -> None:
    note_change(b, owner)
    b.by_class(owner, lambda variant: b.call(lists.set_slice, variant, *bounds, items))


def delete_slice(b: Builder, owner: Value, bounds: Sequence[Value]) -> None:
    note_change(b, owner)
    b.by_class(owner, lambda variant: b.call(lists.delete_slice, variant, *bounds))
