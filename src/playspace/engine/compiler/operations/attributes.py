"""Get and set attributes, and bind methods."""

import ast
import inspect
from enum import Enum
from functools import cached_property, partial
from types import ModuleType
from typing import Any

from ...language.card_tables import Row
from ...loading.inventory import is_own, is_record, unwrapped
from ..translation.builder import ONE_GENERATOR, Builder
from ..translation.cells import Refusal
from ..translation.kinds import (
    FLOAT,
    INT,
    METHOD,
    Atoms,
    Kind,
    Member,
    Record,
    Ref,
    Tuple,
    is_static,
)
from ..translation.sources import Pairs, Super
from ..translation.values import Value, items_of, of, tuple_of
from . import objects, records, sequences, tables
from .classes import class_of, is_frozen, method_of, noun

CHANGING = {"append", "appendleft", "extend", "extendleft", "insert", "pop", "popleft", "popitem"}
CHANGING |= {"remove", "clear", "sort", "reverse", "rotate", "add", "discard", "update", "subtract"}
CHANGING |= {"setdefault", "difference_update", "intersection_update"}
CHANGING |= {"symmetric_difference_update", "move_to_end", "__setitem__", "__delitem__"}
CONTENTS = {"_keys": "items", "_values": "values"}  # What the library asks of a dict or a set.
FROZEN_OBJECT = (
    "this is a constant, which rules cannot change; change a copy, as replace(card) gives"
)


class Missing(Exception):
    pass


def get_attribute(b: Builder, owner: Value, name: str, default: Value | None = None) -> Value:
    def case(variant: Value) -> Value:
        try:
            return _get(b, variant, name, default)
        except Missing:
            holder = class_of(b, variant.kind)
            if name == "__class__":
                return b.constant(holder)
            if variant.kind in (INT, FLOAT):
                b.program.storage.tell_kinds_apart()
            if hasattr(holder, name) and not is_own(holder):
                way_out = "write it with a loop, or do it in prepare"
                raise Refusal(f"{holder.__name__}.{name} does not compile; {way_out}") from None
            if is_static(variant.type):
                raise Refusal(ONE_GENERATOR) from None
            if default:
                return default
            raise b.fail(AttributeError, f"{noun(b, variant.kind)} has no {name}") from None

    return b.by_class(owner, case)


def _get(b: Builder, value: Value, name: str, default: Value | None) -> Value:
    kind = value.kind
    if isinstance(kind, Super):
        return b.by_class(kind.instance, lambda x: _of_class(b, x, name, kind.holder))
    if isinstance(kind, Pairs) and name == "_pairs":
        return kind.pairs
    if isinstance(kind, Record) and (found := records.get_field(b, value, name)):
        return found
    if isinstance(kind, Ref) and not kind.node.is_list and name in objects.node_of(value).cells:
        load = partial(objects.load_attribute, b, value, name)
        return b.when(objects.is_set(b, value, name), load, lambda: default) if default else load()
    if isinstance(kind, Tuple) and name in (fields := _fields(b, kind)):
        return items_of(value)[fields.index(name)]
    if isinstance(kind, Member) and name in ("name", "value"):
        if name == "value":
            return of(INT, value.word)
        return tables.tabulate(b, lambda member: member.name, value)
    if isinstance(kind, Atoms):
        return _of_constant(b, value, name, default)
    return _of_class(b, value, name)


def _fields(b: Builder, kind: Kind) -> tuple[str, ...]:
    holder = class_of(b, kind)
    return ("start", "stop", "step") if holder is range else getattr(holder, "_fields", ())


def _of_constant(b: Builder, value: Value, name: str, default: Value | None) -> Value:
    atoms = tables.atoms_of(b, value)
    first = atoms[0]
    if isinstance(first, type | ModuleType) or inspect.isfunction(first):
        if not hasattr(first, name):
            raise Missing
        return tables.tabulate(b, lambda each: getattr(each, name), value)
    if isinstance(first, dict | set | frozenset) and name in CONTENTS:
        return tables.thawed(b, value, CONTENTS[name])
    if isinstance(first, dict | set | frozenset) and name.startswith("_index"):
        raise Refusal(sequences.CONSTANT)
    if isinstance(first, str) and hasattr(str, name):
        return tuple_of([b.constant(getattr(str, name)), value], METHOD)
    is_data = [_has_data(each, name) for each in atoms]
    if not any(is_data):
        return _of_class(b, sequences.opened(b, value) if type(first) is list else value, name)
    read = partial(tables.column, b, value, "attribute", name, AttributeError)
    if default and not all(is_data):
        having = {n for n, has in zip(tables.numbers_of(value), is_data, strict=True) if has}
        return b.when(tables.is_among(b, value, having), read, lambda: default)
    return read()


def _has_data(value: Any, name: str) -> bool:
    if isinstance(value, Row):
        return not hasattr(Row, name) and hasattr(value, name)
    if isinstance(value, Enum) and name in ("name", "value"):
        return True
    is_slot = inspect.ismemberdescriptor(getattr(type(value), name, None))
    return is_slot or (is_record(value) and name in getattr(value, "__dict__", ()))


def _of_class(b: Builder, value: Value, name: str, after: type | None = None) -> Value:
    found = method_of(b, value.kind, name, after)
    if found is None:
        if after and name == "__init__":
            return b.constant(_nothing)
        raise Missing
    if isinstance(found, cached_property) and objects.may_change(b, value):
        raise Refusal(f"{name} is cached, though what it reads may change; make it a @property")
    if isinstance(found, property | cached_property):
        return b.call(unwrapped(found), value)
    if isinstance(found, staticmethod):
        return b.constant(found.__func__)
    if isinstance(found, classmethod):
        return tuple_of([b.constant(found.__func__), b.constant(class_of(b, value.kind))], METHOD)
    if not callable(found) or isinstance(found, type):
        return b.constant(found)
    is_made_again = name in objects.CONSTRUCTORS and not after
    if is_made_again or (name in CHANGING and not is_own(unwrapped(found))):
        objects.note_change(b, value)
    return tuple_of([b.constant(found), value], METHOD)


def _is_being_made(b: Builder, value: Value) -> bool:
    tree = b.frame.tree
    if getattr(tree, "name", "") not in objects.CONSTRUCTORS:
        return False
    own = b.frame.known.get([*tree.args.posonlyargs, *tree.args.args][0].arg)
    return isinstance(own, Value) and own.words == value.words


def _nothing() -> None:
    pass


def set_attribute(
    b: Builder,
    owner: Value,
    name: str,
    item: Value,
    source: ast.expr | None = None,
    is_forced: bool = False,
) -> None:
    """`is_forced` sets one of a frozen dataclass."""

    def case(variant: Value) -> None:
        kind = variant.kind
        if setter := getattr(method_of(b, kind, name), "fset", None):
            b.call(setter, variant, item)
        elif isinstance(kind, Record):
            records.set_field(b, variant, name, item, source)
        elif isinstance(kind, Ref) and not kind.node.is_list:
            if is_frozen(kind.node.holder) and not is_forced:
                raise b.fail(AttributeError, f"{noun(b, kind)} is frozen")
            if not _is_being_made(b, variant):
                objects.note_change(b, variant)
            objects.store_attribute(b, variant, name, item)
        elif isinstance(kind, Atoms) and not issubclass(class_of(b, kind), str | None):
            is_table = issubclass(class_of(b, kind), dict | set | frozenset)
            raise Refusal(sequences.CONSTANT if is_table else FROZEN_OBJECT)
        else:
            raise b.fail(AttributeError, f"{name} of {noun(b, kind)} cannot be set")

    b.by_class(owner, case)
