"""Call a function of Python's source: by putting its code in place, or as a function by itself."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from ....loading.source import tree_of
from ...library import lists, mappings
from ...operations import sequences, tagged
from ..accesses import RunAhead
from ..builder import Builder, Merge
from ..cells import Refusal
from ..code import UNLIKELY, Unreachable, integer
from ..frames import Frame, Known, merged, scope_of
from ..kinds import I1, is_static, words_of
from ..linking import result_type
from ..origins import is_authors, is_library
from ..runtime import DEPTH, GAME, TABLES
from ..sources import Body, Choice, Closure, Generator, Source, Written
from ..values import Value, of, tuple_of
from .variables import BOX, Poisoned, box_of, open_frame, read

DEEPEST_INLINED = 40
Named = dict[str, Value]


def call_function(
    b: Builder, function: Any, arguments: Sequence[Value], named: Named, is_inlined: bool = False
) -> Value:
    """The last of `arguments` may be `Rest`."""
    if not (tree := tree_of(function.__code__)):
        raise Refusal(f"the source of {function.__name__} cannot be found; put it in a file")
    names = [each.arg for each in (*tree.args.posonlyargs, *tree.args.args)]
    defaults = dict(zip(reversed(names), reversed(function.__defaults__ or ()), strict=False))
    defaults |= function.__kwdefaults__ or {}
    given = _bound(b, function, tree, arguments, named, defaults, b.constant)
    return _call_bound(b, function, tree, given, is_inlined)


def _call_bound(b: Builder, function: Any, tree: Any, given: Named, is_inlined: bool) -> Value:
    def call_with(name: str, value: Value) -> Value:
        return _call_bound(b, function, tree, given | {name: value}, is_inlined)

    for name, value in given.items():
        if isinstance(value.type[0], Choice) and is_library(function):
            return b.split(value, partial(call_with, name))
    if scope_of(tree).yields:
        return _generator(b, function, tree, given, None)
    is_inlined |= getattr(function, "is_inlined", False) or tree in b.program.inlined
    if is_inlined or any(is_static(value.type) for value in given.values()):
        return inline(b, function, tree, given, None)
    try:
        for name, value in given.items():
            if is_authors(function) and tagged.has_forms(value):
                return tagged.by_form(b, value, partial(call_with, name))
        return call_source(b, Source(function, tree, tuple(given)), [*given.values()])
    except Refusal:
        if tree in b.program.inlined:
            return inline(b, function, tree, given, None)
        raise


def call_closure(b: Builder, closure: Closure, arguments: Sequence[Value], named: Named) -> Value:
    tree, frame = closure.tree, closure.frame
    given = _bound(b, frame.function, tree, arguments, named, closure.defaults, lambda x: x)
    if scope_of(tree).yields:
        return _generator(b, frame.function, tree, given, frame)
    if any(each.tree is tree for each in b.frame.callers()):
        return _call_lifted(b, frame.function, tree, given, frame)
    return inline(b, frame.function, tree, given, frame)


def with_these_arguments(title: str) -> str:
    return f"{title} does not compile with these arguments; give it fewer, or write a loop"


class Rest(Value):
    """A tuple of any length, as all the arguments that `*args` takes."""


def _bound(
    b: Builder,
    function: Any,
    tree: Any,
    arguments: Sequence[Value],
    named: Named,
    defaults: dict[str, Any],
    value_of: Callable[[Any], Value],
) -> Named:
    """The value of each argument, in their order."""
    names = [each.arg for each in (*tree.args.posonlyargs, *tree.args.args)]
    given, rest, named = (
        dict(zip(names, arguments, strict=False)),
        arguments[len(names) :],
        {**named},
    )
    title = getattr(tree, "name", "a lambda")
    for name in (*names[len(given) :], *(each.arg for each in tree.args.kwonlyargs)):
        if name not in named and name not in defaults:
            if is_library(function):
                raise Refusal("this call does not compile as it is; give its arguments by position")
            raise b.fail(TypeError, f"{title} is called without {name}")
        given[name] = named.pop(name) if name in named else value_of(defaults[name])
    if tree.args.vararg:
        is_whole = len(rest) == 1 and isinstance(rest[0], Rest)
        given[tree.args.vararg.arg] = (
            Value(*rest[0]) if is_whole else tuple_of([*map(b.settled, rest)])
        )
    if tree.args.kwarg:
        pairs = tuple_of([tuple_of([b.constant(k), b.settled(v)]) for k, v in named.items()])
        is_raw = is_library(function)
        given[tree.args.kwarg.arg] = pairs if is_raw else b.call(mappings.new_dict, pairs)
    if (rest and not tree.args.vararg) or (named and not tree.args.kwarg):
        if is_library(function) and named and not tree.args.kwarg:
            raise Refusal(f"the argument {next(iter(named))}= does not compile; write a loop")
        if is_library(function):
            raise Refusal(with_these_arguments("this function"))
        raise b.fail(TypeError, f"{title} is called with too many arguments")
    return given


def _frame(b: Builder, function: Any, tree: Any, given: Named, parent: Frame | None) -> Frame:
    if len([*b.frame.callers()]) > DEEPEST_INLINED:
        raise Refusal("a function that takes a lambda or a generator calls itself; pass it a list")
    kinds = (tuple(kind.slot for kind in value.type) for value in given.values())
    path = (b.place, id(tree), *kinds)
    return Frame(function, tree, path, parent, b.frame, tree)


def inline(
    b: Builder,
    function: Any,
    tree: Any,
    given: Named,
    parent: Frame | None,
    body: Body | None = None,
) -> Value:
    frame, merge = _frame(b, function, tree, given, parent), Merge(b)
    at_returns: list[Known] = []

    def on_return(value: Value) -> None:
        merge.add(value)
        at_returns.append(dict(frame.known))  # A generator that it returns reads them later.

    frame.on_return, frame.on_yield = on_return, body
    with b.within(frame), suppress(Unreachable):
        open_frame(b, frame, given)
        b.program.translator.run(b)
    result = merge.finish()
    if is_static(result.type):
        frame.known = merged(at_returns)
    return result


def _generator(b: Builder, function: Any, tree: Any, given: Named, parent: Frame | None) -> Value:
    maker, node = b.frame, b.frame.node

    def pour(sink: Value) -> None:
        if parent:
            _call_lifted(b, function, tree, given, parent, sink)
        else:
            call_source(b, Source(function, tree, tuple(given), True), [*given.values(), sink])

    def run(body: Body) -> None:
        if not is_library(function) and any(each.tree is tree for each in b.frame.callers()):
            _run_ahead(b, pour, body, (maker.function.__code__.co_filename, node.lineno))
            return
        now, maker.node = maker.node, node
        try:
            with b.within(maker) if is_library(function) else b.within(b.frame):
                inline(b, function, tree, given, parent, body)
        finally:
            maker.node = now

    can_pour = not is_library(function) and not any(is_static(x.type) for x in given.values())
    return of(Generator(run, pour if can_pour else None))


def _run_ahead(
    b: Builder, pour: Callable[[Value], None], body: Body, line: tuple[str, int]
) -> None:
    """For a generator that has come back to itself: what lies deeper is listed first."""
    items, code = b.call(lists.new_list), b.code
    with b.listing_accesses() as generator:
        pour(items)
    first = len(code.blocks)
    with b.listing_accesses() as loop:
        code.count(
            integer(0),
            partial(sequences.length, b, items),
            lambda place: body(sequences.peek(b, items, place)),
        )
    b.function.runs_ahead.append(RunAhead(line, generator, loop, code.can_leave(first, b.failures)))


def _call_lifted(
    b: Builder, function: Any, tree: Any, given: Named, outer: Frame, sink: Value | None = None
) -> Value:
    """An inner function as one by itself, which is given the variables that it sees."""
    seen: Named = {}
    trees = [tree]
    for each in trees:
        changed = {name for x in ast.walk(each) if isinstance(x, ast.Nonlocal) for name in x.names}
        for name in sorted({*scope_of(each).reads, *changed} - scope_of(each).assigned.keys()):
            owner = outer.owner_of(name)
            if owner and (name in changed or name in owner.boxes):
                seen[BOX + name] = box_of(b, owner, name)
            elif owner and name not in given and (name in owner.known or name in owner.slots):
                with b.within(outer):
                    value = read(b, name)
                if isinstance(value.type[0], Closure):
                    trees += [value.type[0].tree] if value.type[0].tree not in trees else []
                else:
                    seen[name] = value
    values = given | seen
    source = Source(function, tree, tuple(values), sink is not None, tuple(trees))
    return call_source(b, source, [*values.values(), *([sink] if sink else [])])


def call_source(b: Builder, source: Source | Written, arguments: list[Value]) -> Value:
    if any(is_static(value.type) for value in arguments):
        raise Refusal("a generator or a lambda cannot be passed here; put list(...) around one")
    code, title = (
        b.code,
        str(source.key) if isinstance(source, Written) else getattr(source.tree, "name", ""),
    )
    callee = b.program.function(source, [value.type for value in arguments], title)
    b.function.callees[callee] = b.function.callees.get(callee, 0) + 1
    for each in b.accesses:
        each.callees.add(callee)
    callee.verdict.watch()
    if callee.refusal:
        raise callee.refusal
    cells = zip(arguments, callee.arguments, strict=True)
    words = [word for value, cell in cells for word in b.convert(value, cell.read()).words]
    is_counted = isinstance(source, Source) and source.may_recur
    depth = code.op("add", DEPTH, integer(1)) if is_counted else DEPTH
    whole, result = callee.result.read(), result_type(callee)
    taken = ", ".join([GAME, TABLES, depth, *words])
    answer = code.emit(result, f"call {result} @{callee.name}({taken})")
    has_lines = isinstance(source, Source) and is_authors(source.function)
    needs_line = b.authors_frame is not None and not has_lines
    failed = b.failure(Exception, "", "_place") if needs_line else b.failed
    code.branch(code.extract(answer, 0, I1), failed, after := code.block(), UNLIKELY)
    code.label = after
    if callee.refusals:
        raise Poisoned
    if not whole:
        raise Unreachable
    parts = (code.extract(answer, 1 + at, kind) for at, kind in enumerate(words_of(whole)))
    return Value(whole, tuple(parts))
