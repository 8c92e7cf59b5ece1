"""Go through the items of anything. `body` writes what is done with each, perhaps several times."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from ..library import lists
from ..translation.builder import Builder
from ..translation.cells import Refusal
from ..translation.code import FALSE, Unreachable, Word, integer, literal_of
from ..translation.kinds import BITS, I64, INT, PLAIN, RANGE, Atoms, Kind, Ref, Tuple, is_static
from ..translation.origins import is_library
from ..translation.sources import Body, Generator
from ..translation.values import Value, items_of, of, tuple_of
from . import sequences, subscripts, tables
from .classes import class_of, method_of, noun

MOST_UNROLLED = 3  # Items of a tuple, where they differ in kind.


def iterate(b: Builder, values: Value, body: Body) -> None:
    frame = b.frame

    def each(item: Value) -> None:
        with b.within(frame):
            body(item)

    b.by_class(values, partial(_iterate, b, each))


def _iterate(b: Builder, body: Body, values: Value) -> None:
    kind = values.kind
    if isinstance(kind, Generator):
        kind.run(body)
    elif isinstance(kind, Tuple) and kind.holder == RANGE:
        start, stop, step = values.words
        _count(b, start, stop, step, body)
    elif isinstance(kind, Tuple) and kind.holder >= PLAIN and _is_unrolled(b, kind):
        for item in items_of(values):
            body(item)
    elif kind == BITS:
        _set_bits(b, values.word, body)
    elif isinstance(kind, Atoms) and isinstance(first := tables.atoms_of(b, values)[0], type):
        _iterate(b, body, b.constant(tuple(first)))  # type: ignore[arg-type]
    elif sequences.is_sequence(b, values):
        items = sequences.opened(b, values)
        b.code.count(
            integer(0), _length_in_loop(b, items), lambda at: body(sequences.peek(b, items, at))
        )
    elif method := method_of(b, kind, "__iter__"):
        iterate(b, b.call(method, values), body)
    else:
        raise b.fail(TypeError, f"{noun(b, kind)} cannot be looped over")


def _length_in_loop(b: Builder, items: Value) -> Callable[[], Word]:
    if class_of(b, items.kind) is not deque:
        return partial(sequences.length, b, items)
    first = sequences.length(b, items)

    def unchanged() -> Word:
        is_same = b.code.compare("eq", sequences.length(b, items), first)
        b.require(is_same, RuntimeError, "deque mutated during iteration")
        return first

    return unchanged


def _is_unrolled(b: Builder, kind: Tuple) -> bool:
    """The library keeps its arguments apart, since lists that meet come to have one type."""
    forms: set[Any] = {tuple(each.slot for each in item) for item in kind.items}
    if is_library(b.frame.function) and any(type(x) is Ref for item in kind.items for x in item):
        forms = {*kind.items}
    is_mixed = len(forms) > 1 and len(kind.items) <= MOST_UNROLLED
    return len(kind.items) <= 1 or is_mixed or is_static((kind,))


def _count(b: Builder, start: Word, stop: Word, step: Word, body: Body) -> None:
    code = b.code
    if literal_of(step) == 1:
        code.count(start, lambda: stop, lambda at: body(of(INT, at)))
        return
    is_rising = code.compare("sgt", step, integer(0))

    def goes_on(at: Word) -> Word:
        return code.select(is_rising, code.compare("slt", at, stop), code.compare("sgt", at, stop))

    _loop(b, start, goes_on, lambda at: code.op("add nsw", at, step), lambda at: body(of(INT, at)))


def _set_bits(b: Builder, bits: Word, body: Body) -> None:
    code = b.code
    _loop(
        b,
        bits,
        lambda rest: code.compare("ne", rest, integer(0)),
        lambda rest: code.op("and", rest, code.op("sub", rest, integer(1))),
        lambda rest: body(of(INT, code.intrinsic("llvm.cttz.i64", I64, rest, FALSE))),
    )


def _loop(b: Builder, first: Word, goes_on: Any, following: Any, body: Any) -> None:
    code = b.code
    state, head, inside, after = code.variable(I64), code.block(), code.block(), code.block()
    code.store(first, state)
    code.jump(head)
    code.label = head
    now = code.load(I64, state)
    code.branch(goes_on(now), inside, after)
    code.label = inside
    with suppress(Unreachable):
        body(now)
        code.store(following(now), state)
        code.jump(head)
    code.label = after


def pour(b: Builder, sink: Value, values: Value) -> None:
    """Add all the items to a list."""

    def case(variant: Value) -> None:
        if isinstance(variant.kind, Generator) and variant.kind.pour:
            variant.kind.pour(sink)
        elif sequences.is_sequence(b, variant) and not isinstance(variant.kind, Tuple):
            b.call(lists.add_all, sink, sequences.opened(b, variant))
        else:
            iterate(b, variant, partial(sequences.append, b, sink))

    b.by_class(values, case)


def _is_object(kind: Kind) -> bool:
    return isinstance(kind, Ref) and not kind.node.is_list


def zipped(b: Builder, *columns: Value, strict: Value | None = None) -> Value:
    """One column may be a generator, which then leads. The others are indexed."""
    lazy = [place for place, each in enumerate(columns) if is_static(each.type)]
    if len(lazy) > 1:
        raise Refusal("zip takes only one generator or iterator; put list(...) around the others")
    if not columns:
        return tuple_of([])
    if strict and strict.literal is None:
        raise Refusal("strict compiles only as True or False; spell it out")
    lazy += [at for at, each in enumerate(columns) if any(map(_is_object, each.type))]
    lead, is_strict = lazy[0] if lazy else 0, bool(strict and strict.literal)
    others = {}
    for place, each in enumerate(columns):
        if place != lead:
            with b.apart(place):
                others[place] = b.call(lists.indexable, each)

    def run(body: Body) -> None:
        code, done = b.code, b.code.block()
        counter = code.variable(I64)
        code.store(integer(0), counter)

        def stop_unless_all_have(places: list[int]) -> None:
            for place in places:
                has_one = code.compare(
                    "slt", code.load(I64, counter), sequences.length(b, others[place])
                )
                if is_strict:
                    b.require(has_one, ValueError, "the columns of zip differ in length")
                else:
                    code.branch(has_one, further := code.block(), done)
                    code.label = further

        def each(item: Value) -> None:
            stop_unless_all_have([*others])
            at = of(INT, code.load(I64, counter))
            code.store(code.op("add", at.word, integer(1)), counter)
            row = (
                subscripts.get_item(b, others[x], at) if x != lead else item
                for x in range(len(columns))
            )
            body(tuple_of([*map(b.settled, row)]))
            stop_unless_all_have([] if is_strict else [*range(lead)])

        stop_unless_all_have([] if is_strict else [*range(lead)])
        with suppress(Unreachable):
            iterate(b, columns[lead], each)
            for other in others.values() if is_strict else ():
                is_used = code.compare("eq", code.load(I64, counter), sequences.length(b, other))
                b.require(is_used, ValueError, "the columns of zip differ in length")
            code.jump(done)
        code.label = done

    return of(Generator(run))
