"""Translate the patterns of `match`. Each goes on if it matches, and else jumps to `miss`."""

import ast
from collections import deque
from contextlib import suppress
from functools import partial

from ...operations import attributes, classes, comparisons, sequences, subscripts, tagged
from ..builder import Builder, Merge
from ..cells import Refusal
from ..code import FALSE, TRUE, Unreachable, Word, integer
from ..frames import assigned_in
from ..values import NONE, Value
from .expressions import evaluate
from .variables import assign


def match(b: Builder, pattern: ast.pattern, subject: Value, miss: str) -> None:
    match pattern:
        case ast.MatchValue(value):
            expect(b, comparisons.equal(b, subject, evaluate(b, value)), miss)
        case ast.MatchSingleton(value):
            expect(b, comparisons.same(b, subject, b.constant(value)), miss)
        case ast.MatchAs(inner, name):
            if inner:
                match(b, inner, subject, miss)
            if name:
                assign(b, name, subject)
        case ast.MatchOr(choices):
            _match_any(b, choices, subject, miss)
        case ast.MatchSequence(parts):
            _match_sequence(b, parts, subject, miss)
        case ast.MatchClass():
            _match_class(b, pattern, subject, miss)
        case ast.MatchMapping(keys, parts, None):
            table = _only(b, subject, (dict,), miss)
            for key, part in zip(map(partial(evaluate, b), keys), parts, strict=True):
                expect(b, comparisons.contains(b, table, key), miss)
                match(b, part, subscripts.get_item(b, table, key), miss)
        case _:
            raise Refusal("** does not compile in a pattern; leave it out, and use the whole dict")


def expect(b: Builder, test: Word, miss: str) -> None:
    if test == FALSE:
        b.code.jump(miss)
        raise Unreachable
    if test != TRUE:
        b.code.branch(test, after := b.code.block(), miss)
        b.code.label = after


def _match_any(b: Builder, choices: list[ast.pattern], subject: Value, miss: str) -> None:
    merge = Merge(b)
    for choice in choices:
        other = b.code.block()
        with suppress(Unreachable):
            match(b, choice, subject, other)
            merge.add(NONE)
        b.code.label = other
    b.code.jump(miss)
    merge.finish()
    b.frame.known |= dict.fromkeys(assigned_in(choices))


def _only(b: Builder, subject: Value, holders: tuple[type, ...], miss: str) -> Value:
    """The subject, as one of those classes."""

    def case(variant: Value) -> Value:
        expect(b, classes.is_instance(b, variant, holders), miss)
        return variant

    return b.by_class(subject, case)


def _match_sequence(b: Builder, parts: list[ast.pattern], subject: Value, miss: str) -> None:
    stars = [place for place, part in enumerate(parts) if isinstance(part, ast.MatchStar)]

    def of_that_length(variant: Value) -> Value:
        length, wanted = sequences.length(b, variant), integer(len(parts) - len(stars))
        expect(b, b.code.compare("sge" if stars else "eq", length, wanted), miss)
        if (
            parts
            and isinstance(parts[0], ast.MatchValue)
            and getattr(variant.kind, "is_tagged", False)
        ):
            match(b, parts[0], sequences.peek(b, variant, integer(0)), miss)
        return variant

    subject = _only(b, subject, (tuple, list, deque, range), miss)
    subject = tagged.by_form(b, subject, of_that_length)
    items = sequences.unpack(b, subject, len(parts), stars[0] if stars else None)
    for part, item in zip(parts, items, strict=True):
        if not isinstance(part, ast.MatchStar):
            match(b, part, item, miss)
        elif part.name:
            assign(b, part.name, item)


def _match_class(b: Builder, pattern: ast.MatchClass, subject: Value, miss: str) -> None:
    holder = b.atom_of(evaluate(b, pattern.cls))
    if issubclass(holder, int | float):
        b.program.storage.tell_kinds_apart()
    subject = _only(b, subject, (holder,), miss)
    if not hasattr(holder, "__match_args__") and pattern.patterns:  # As in `int(n)`.
        match(b, pattern.patterns[0], subject, miss)
        return
    names = [*getattr(holder, "__match_args__", ())[: len(pattern.patterns)], *pattern.kwd_attrs]
    for name, part in zip(names, [*pattern.patterns, *pattern.kwd_patterns], strict=False):
        match(b, part, attributes.get_attribute(b, subject, name), miss)
