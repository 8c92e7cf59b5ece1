"""Call any value: a function, a method, a class, or one of several."""

import inspect
from collections.abc import Hashable, Sequence
from functools import cache, partial
from typing import Any

from ....loading.inventory import is_own, unwrapped
from ....loading.source import tree_of
from ...library import lists
from ...library.replacements import CONTAINERS, REPLACEMENTS
from ...operations import construction, objects, sequences, text
from ...operations.attributes import get_attribute
from ...operations.classes import class_of
from ...operations.engine import NATIVES
from ...storage.entering import enter_rules
from ..builder import Builder
from ..cells import Refusal
from ..code import Unreachable, integer
from ..frames import scope_of
from ..kinds import METHOD, Atoms, Record, Ref, Tuple
from ..sources import Closure
from ..values import Value, atom, items_of
from .calls import Named, Rest, call_closure, call_function, with_these_arguments

MOST_SPREAD = 6  # Arguments that `*xs` may stand for.


def call(b: Builder, callee: Value, arguments: Sequence[Value], named: Named) -> Value:
    def case(variant: Value) -> Value:
        kind = variant.kind
        if isinstance(kind, Closure):
            return _spread(b, arguments, None, lambda given: call_closure(b, kind, given, named))
        if isinstance(kind, Tuple) and kind.holder == METHOD:
            function, owner = items_of(variant)
            return _each(b, function, lambda x: _call_method(b, x, owner, arguments, named))
        if isinstance(kind, Atoms):
            return _each(b, variant, lambda x: call_constant(b, x, arguments, named))
        if isinstance(kind, Ref) and not kind.node.is_list:
            return call(b, get_attribute(b, variant, "__call__"), arguments, named)
        raise b.fail(TypeError, "this cannot be called")

    return b.split(callee, case)


def _each(b: Builder, functions: Value, step: Any) -> Value:
    kind, atoms = functions.kind, b.program.inventory.atoms
    assert isinstance(kind, Atoms)
    cases = [((each,), partial(step, atoms[each])) for each in sorted(kind.numbers)]
    return b.switch(functions.word, cases)


def _call_method(
    b: Builder, function: Any, owner: Value, arguments: Sequence[Value], named: Named
) -> Value:
    def of_one_class(variant: Value) -> Value:
        if not _may_have(b, variant, function):
            raise Unreachable
        return call_constant(b, function, [variant, *arguments], named)

    kind = owner.type[0]
    if not (isinstance(kind, Record) and kind.outside):
        return b.by_class(owner, of_one_class)
    inside = Value((Record(kind.layout),), owner.words)
    tree = inspect.isfunction(function) and tree_of(function.__code__)
    if tree and scope_of(tree).yields:
        return call_constant(b, function, [inside, *arguments], named)
    return enter_rules(b, function, inside, [*arguments], named)


def _may_have(b: Builder, owner: Value, function: Any) -> bool:
    """A method and its object are typed apart, so not every pair of them can come."""
    if not (inspect.isfunction(function) and is_own(function)) or isinstance(owner.kind, Record):
        return True
    holder = class_of(b, owner.kind)
    members = (each for base in holder.__mro__ for each in vars(base).values())
    return issubclass(holder, type) or any(each is function for each in members)


def call_constant(b: Builder, callee: Any, arguments: Sequence[Value], named: Named) -> Value:
    if not callable(callee):
        raise b.fail(TypeError, f"{callee!r:.40} cannot be called")
    if inspect.ismethod(callee):
        return call_constant(b, callee.__func__, [b.constant(callee.__self__), *arguments], named)
    if isinstance(callee, partial):
        first = {name: b.constant(value) for name, value in callee.keywords.items()}
        return call_constant(
            b, callee.func, [*map(b.constant, callee.args), *arguments], first | named
        )
    if not isinstance(callee, Hashable) or is_own(type(callee)):
        return call(b, get_attribute(b, b.constant(callee), "__call__"), arguments, named)
    given = (*arguments, *named.values())
    if hasattr(callee, "cache_info") and any(objects.may_change(b, each) for each in given):
        name = unwrapped(callee).__name__
        raise Refusal(f"{name} is cached, but takes what may change; take @cache off")
    callee = REPLACEMENTS.get(unwrapped(callee), unwrapped(callee))
    if native := NATIVES.get(callee):
        if callee is zip and any(isinstance(each, Rest) for each in arguments):
            return b.call(lists.columns_of, Value(*arguments[0]))
        return _spread(
            b, arguments, None, lambda given: _call_native(b, callee, native, given, named)
        )
    if inspect.isfunction(callee) and _is_compiled(callee):
        return _spread(b, arguments, callee, lambda given: call_function(b, callee, given, named))
    if isinstance(callee, type) and construction.can_construct(callee):
        return _spread(
            b, arguments, None, lambda given: construction.construct(b, callee, given, named)
        )
    if getattr(callee, "__objclass__", None) in CONTAINERS and arguments:  # As `set.union`.

        def call_method(given: Sequence[Value]) -> Value:
            if not given:
                raise b.fail(TypeError, f"{callee.__name__} is called with nothing")
            return call(b, get_attribute(b, given[0], callee.__name__), given[1:], named)

        return _spread(b, arguments, None, call_method)
    if text.is_pure(callee):
        return text.call_pure(b, callee, arguments, named)
    name = getattr(callee, "__qualname__", None) or getattr(callee, "__name__", repr(callee))
    if isinstance(callee, type) and is_own(callee):
        way_out = "keep the list, dict or number in an attribute of a plain class"
        raise Refusal(f"{name} derives from a built-in class, which does not compile; {way_out}")
    raise Refusal(f"{name} does not compile; write it in plain Python, or call it in prepare")


def _is_compiled(function: Any) -> bool:
    home = function.__module__ or ""
    is_from_total_ordering = home == "functools" and "_from_" in function.__code__.co_name
    return is_own(function) or home.startswith("playspace.") or is_from_total_ordering


_signature = cache(inspect.signature)


def _call_native(b: Builder, callee: Any, native: Any, given: Sequence[Value], named: Named) -> Any:
    try:
        _signature(native).bind(b, *given, **named)
    except TypeError:
        raise Refusal(with_these_arguments(callee.__name__)) from None
    return native(b, *given, **named) or atom(0)


def _spread(b: Builder, arguments: Sequence[Value], function: Any, step: Any) -> Value:
    """A `Rest` is spread for each length that it may have, unless it goes to `*args`."""
    if not arguments or not isinstance(arguments[-1], Rest):
        return step(arguments)
    *first, rest = arguments
    lengths = range(MOST_SPREAD + 1)
    if function:
        code = function.__code__
        if code.co_flags & inspect.CO_VARARGS and code.co_argcount == len(first):
            return step(arguments)
        if not code.co_flags & inspect.CO_VARARGS:
            most = code.co_argcount - len(first)
            lengths = range(max(0, most - len(function.__defaults__ or ())), most + 1)
    items = Value(*rest)

    def with_length(length: int) -> Value:
        return step([*first, *(sequences.peek(b, items, integer(at)) for at in range(length))])

    def wrong() -> Value:
        raise b.fail(TypeError, "a call has too few arguments, or too many for * to spread")

    cases = [((length,), partial(with_length, length)) for length in lengths]
    return b.switch(sequences.length(b, items), [((), wrong), *cases])
