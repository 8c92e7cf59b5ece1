"""Take apart values such as `("bid", 3)` and `("play", card)`, whose first word says their form.

Code that is translated for one form at a time does not take a card for a number.
"""

from collections.abc import Callable
from functools import partial

from ..translation.builder import Builder
from ..translation.code import Unreachable
from ..translation.kinds import Atoms, Frozen, Tuple, Type
from ..translation.values import NONE, Value, items_of, of, tuple_of


def has_forms(value: Value) -> bool:
    """Is it sure to be a word or to start with one, and can it have several forms?"""
    tuples = [kind for kind in value.type if isinstance(kind, Tuple) and kind.is_tagged]
    words = [kind for kind in value.type if isinstance(kind, Atoms)]
    forms = sum(len(kind.cases) or 1 for kind in tuples)
    return len(tuples) + len(words) == len(value.type) and forms > 1


def by_form(b: Builder, value: Value, step: Callable[[Value], Value | None]) -> Value:
    def case(variant: Value) -> Value | None:
        kind = variant.kind
        return _by_case(b, variant, kind, step) if isinstance(kind, Tuple) else step(variant)

    return b.split(value, case)


def with_forms(b: Builder, value: Value, shape: Tuple) -> Value:
    """A tuple that has been read back, with what its shape knows of its forms."""
    return _by_case(b, value, shape, lambda each: each)


def _by_case(b: Builder, value: Value, kind: Tuple, step: Callable[[Value], Value | None]) -> Value:
    def narrow(tags: tuple[int, ...], rest: tuple[Type, ...]) -> Value | None:
        tag, *others = items_of(value)
        types = [_within(x.type, only) for x, only in zip(others, rest, strict=True)]
        if not all(types):
            raise Unreachable
        items = map(b.convert, others, types)
        return step(tuple_of([of(Atoms(frozenset(tags)), tag.word), *items], kind.holder))

    if not kind.cases:
        return step(value) or NONE
    return b.switch(value.word, [(tags, partial(narrow, tags, rest)) for tags, rest in kind.cases])


def _within(whole: Type, only: Type) -> Type:
    """The part of a type that a narrower type, or a shape, allows."""
    allowed = {kind.slot: kind for kind in only}
    has_tuples = any(isinstance(kind, Tuple) for kind in only)  # A move may keep one as Frozen.
    kept = (x for x in whole if x.slot in allowed or (has_tuples and isinstance(x, Frozen)))
    return tuple(allowed[kind.slot] if isinstance(kind, Atoms) else kind for kind in kept)
