"""Natives that copy objects, named tuples and dataclasses."""

import dataclasses
from collections import deque
from typing import Any

from ..library import mappings
from ..library import primitives as p
from ..translation.builder import Builder
from ..translation.cells import Refusal
from ..translation.kinds import PLAIN, Atoms, Record, Ref, Tuple
from ..translation.values import Value, items_of, tuple_of
from . import comparisons, construction, objects
from .attributes import get_attribute
from .classes import class_of, is_frozen, noun
from .natives import native

COLLECTIONS = (list, tuple, deque, dict, set, frozenset)
SHARED = "deepcopy meets one list or object twice here; copy the parts one by one"


@native(dataclasses.replace, p.replaced)
def _replace(b: Builder, value: Value, /, **changes: Value) -> Value:
    def case(variant: Value) -> Value:
        holder: Any = class_of(b, variant.kind)
        if dataclasses.is_dataclass(holder):
            names = [each.name for each in dataclasses.fields(holder) if each.init]
        elif not (names := getattr(holder, "_fields", [])):
            raise b.fail(TypeError, f"{noun(b, variant.kind)} is no dataclass")
        kept = {name: get_attribute(b, variant, name) for name in names if name not in changes}
        return construction.construct(b, holder, [], kept | changes)

    return b.by_class(value, case)


@native(p.as_dict)
def _as_dict(b: Builder, value: Value) -> Value:
    def case(variant: Value) -> Value:
        holder: Any = class_of(b, variant.kind)
        pairs = zip(map(b.constant, holder._fields), items_of(variant), strict=True)
        return b.call(mappings.new_dict, tuple_of([*map(tuple_of, pairs)]))

    return b.split(value, case)


@native(p.copy_object)
def _copy_object(
    b: Builder, value: Value, copy_part: Value, copy_collection: Value | None = None
) -> Value:
    def copied(function: Value, mark: object, part: Value) -> Value:
        with b.apart(mark):
            return b.program.translator.call(b, function, [part], {})

    def case(variant: Value) -> Value:
        kind, holder = variant.kind, class_of(b, variant.kind)
        if isinstance(kind, Record):
            raise Refusal(f"{noun(b, kind)} cannot be copied in a rule; copy the fields you need")
        if isinstance(kind, Tuple) and kind.holder >= PLAIN:
            parts = [copied(copy_part, *each) for each in enumerate(items_of(variant))]
            return tuple_of(parts, kind.holder)
        if issubclass(holder, COLLECTIONS):
            return copied(copy_collection, None, variant) if copy_collection else variant
        if not isinstance(kind, Ref | Atoms) or not construction.can_construct(holder):
            return variant
        made = objects.new_object(b, b.node(holder))
        for name in comparisons.attribute_names(b, variant):
            part = copied(copy_part, name, get_attribute(b, variant, name))
            objects.store_attribute(b, made, name, part)
        return made

    return b.by_class(value, case)


native(p.start_visits)(objects.start_visits)


@native(p.require_unvisited)
def _require_unvisited(b: Builder, value: Value) -> None:
    """Python would make one copy of it, and put that in both places."""

    def case(variant: Value) -> None:
        if isinstance(variant.kind, Ref) and not is_frozen(class_of(b, variant.kind)):
            b.require(b.code.negation(objects.visit(b, variant)), Refusal, SHARED)

    b.split(value, case)
