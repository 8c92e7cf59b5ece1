"""Make lists, named tuples and objects."""

import dataclasses
import inspect
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Sequence
from enum import Enum
from typing import Any

from ...language.fields import mark_on
from ...language.ordering import attributes, class_values, in_order
from ...loading.inventory import is_atom, is_own
from ...loading.source import tree_of
from ..library import mappings
from ..translation.builder import Builder
from ..translation.cells import Refusal
from ..translation.code import integer
from ..translation.syntax.calls import call_function
from ..translation.values import Value, tuple_of
from . import sequences
from .classes import method_of
from .objects import new_object, store_attribute

Named = dict[str, Value]
# Python would call these by itself.
UNHEEDED = ["__new__", "__del__", "__ne__", "__reversed__", "__copy__", "__deepcopy__"]
UNHEEDED += ["__getattr__", "__getattribute__", "__setattr__"]


def fresh_list(b: Builder, room: int = 0, holder: type = list) -> Value:
    return sequences.new_list(b, b.node(holder), integer(max(room, sequences.LEAST_ROOM)))


def can_construct(holder: type) -> bool:
    is_ours = holder.__module__.startswith("playspace.")
    is_derived = issubclass(holder, dict | list | set | int | str | Enum | BaseException)
    return hasattr(holder, "_fields") or ((is_ours or is_own(holder)) and not is_derived)


def construct(b: Builder, holder: Any, arguments: Sequence[Value], named: Named) -> Value:
    if hasattr(holder, "_fields"):
        defaults = {k: lambda v=v: b.constant(v) for k, v in holder._field_defaults.items()}
        given = _matched(b, holder, holder._fields, arguments, named, defaults)
        return tuple_of([*map(b.settled, given.values())], b.program.inventory.number(holder))
    made, initial = _new_instance(b, holder), holder.__init__
    if not dataclasses.is_dataclass(holder):
        for name in class_values(holder) if is_own(holder) else ():
            store_attribute(b, made, name, b.constant(getattr(holder, name)))
    if hasattr(initial, "__code__") and tree_of(initial.__code__):
        call_function(b, initial, [made, *arguments], named, is_inlined=True)
    elif dataclasses.is_dataclass(holder):
        _fill_dataclass(b, made, holder, arguments, named)
    elif arguments or named:
        raise b.fail(TypeError, f"{holder.__name__} takes no arguments")
    return made


def _new_instance(b: Builder, holder: type) -> Value:
    for name in UNHEEDED:
        if inspect.isfunction(method := getattr(holder, name, None)) and is_own(method):
            raise Refusal(f"{holder.__name__}.{name} does not compile; write an ordinary method")
    return new_object(b, b.node(holder))


def _fill_dataclass(
    b: Builder, made: Value, holder: Any, arguments: Sequence[Value], named: Named
) -> None:
    fields = dataclasses.fields(holder)
    if inspect.signature(holder).parameters.keys() - {each.name for each in fields}:
        raise Refusal(f"the InitVar of {holder.__name__} does not compile; make it a field")
    defaults = {each.name: default for each in fields if (default := _default(b, each))}
    names = [x.name for x in sorted(fields, key=lambda each: each.kw_only is True) if x.init]
    given = _matched(b, holder, names, arguments, named, defaults)
    for name in (each.name for each in fields):
        if name in given or name in defaults:
            store_attribute(b, made, name, given.get(name) or defaults[name]())
    if after := method_of(b, made.kind, "__post_init__"):
        call_function(b, after, [made], {}, is_inlined=True)


def _default(b: Builder, field: "dataclasses.Field[Any]") -> Any:
    factory: Any = field.default_factory
    if factory is dataclasses.MISSING:
        return None if field.default is dataclasses.MISSING else lambda: b.constant(field.default)

    def make() -> Value:
        with b.apart(field.name):
            return built(b, factory()) if mark_on(field) else b.call(factory)

    return make


def _matched(
    b: Builder,
    holder: type,
    names: Sequence[str],
    arguments: Sequence[Value],
    named: Named,
    defaults: dict[str, Any],
) -> Named:
    given = dict(zip(names, arguments, strict=False)) | named
    is_missing = any(name not in given and name not in defaults for name in names)
    if is_missing or len(given) != len(arguments) + len(named) or not {*names} >= {*given}:
        raise b.fail(TypeError, f"{holder.__name__} is called with the wrong arguments")
    return {name: given.get(name) or defaults[name]() for name in names}


def built(b: Builder, value: Any, depth: int = 0) -> Value:
    """Code that makes a new copy of a value. The constants in it stay themselves."""
    if depth > 20:
        raise Refusal("a field of State holds itself; refer to things by their place or name")
    if isinstance(value, tuple):
        holder = 0 if type(value) is tuple else b.program.inventory.number(type(value))
        return tuple_of([_built_part(b, x, depth, at) for at, x in enumerate(value)], holder)
    is_shared = id(value) in b.program.inventory.objects or isinstance(value, Enum | str | None)
    if not is_atom(value) or is_shared or callable(value):
        return b.constant(value)
    return _built_container(b, value, depth)


def _built_part(b: Builder, value: Any, depth: int, key: Any = None) -> Value:
    with b.apart(key):
        return built(b, value, depth + 1)


def _built_container(b: Builder, value: Any, depth: int) -> Value:
    if getattr(value, "maxlen", None) is not None:
        raise Refusal("a deque with a maxlen does not compile; use popleft when it is too long")
    if type(value) in (list, deque):
        made = fresh_list(b, len(value), type(value))
        for item in value:
            sequences.append(b, made, _built_part(b, item, depth))
    elif type(value) in (set, frozenset):
        items = _built_part(b, [*in_order(value)], depth)
        made = b.call(type(value), items)
    elif type(value) in (dict, OrderedDict, Counter, defaultdict):
        factory = [b.constant(value.default_factory)] if type(value) is defaultdict else []
        made = b.call(type(value), *factory)
        for key, item in value.items():
            pair = _built_part(b, key, depth, "key"), _built_part(b, item, depth)
            b.call(mappings.Dict.__setitem__, made, *pair)
    elif can_construct(type(value)):
        made = _new_instance(b, type(value))
        for name, item in attributes(value).items():
            store_attribute(b, made, name, _built_part(b, item, depth, name))
    else:
        way_out = "use lists, dicts, sets, tuples and dataclasses"
        raise Refusal(f"a {type(value).__name__} in State does not compile; {way_out}")
    return made
