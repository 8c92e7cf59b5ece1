"""Functions whose code is written directly: some of Python's, and the library's primitives."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from ....inputs.sheets import spellings
from ...language.bits import Bits
from ...language.card_tables import Rows
from ...language.ordering import in_order
from ..library import lists
from ..library import numbers as library_numbers
from ..library import primitives as p
from ..machine import HAS_BIT_DEPOSIT
from ..translation.builder import Builder
from ..translation.cells import Refusal
from ..translation.code import FALSE, Unreachable, Word, integer
from ..translation.kinds import (
    BITS,
    BOOL,
    CODE,
    DOUBLE,
    FLOAT,
    I1,
    I64,
    INT,
    RANGE,
    Atoms,
    Ref,
    Tuple,
    View,
    inner_kinds,
    is_number,
    is_whole,
)
from ..translation.origins import is_authors
from ..translation.values import Value, items_of, number, of, tuple_of
from . import classes, comparisons, construction, iteration, numbers, objects, sequences, tables
from .attributes import get_attribute, set_attribute
from .classes import class_of, noun

NATIVES: dict[Any, Callable[..., Value | None]] = {zip: iteration.zipped}


def native(*functions: Any) -> Callable[[Any], Any]:
    def register(write: Any) -> Any:
        NATIVES.update(dict.fromkeys(functions, write))
        return write

    return register


@native(len)
def _len(b: Builder, value: Value) -> Value:
    return of(INT, sequences.length(b, value))


@native(range)
def _range(b: Builder, first: Value, stop: Value | None = None, step: Value | None = None) -> Value:
    given = (first, stop, step or number(1)) if stop else (number(0), first, number(1))
    words = [numbers.whole(b, each, "an end of a range") for each in given]
    b.require(b.code.compare("ne", words[2], integer(0)), ValueError, "a range cannot step by 0")
    return tuple_of([of(INT, word) for word in words], RANGE)


@native(bool)
def _bool(b: Builder, value: Value | None = None) -> Value:
    return of(BOOL, comparisons.truth_of(b, value) if value else FALSE)


def _converted(
    b: Builder, holder: type, value: Value, of_number: Callable[[Value], Value]
) -> Value:
    def case(variant: Value) -> Value:
        if variant.kind == CODE:
            return b.split(variant, case)
        if is_number(variant.kind):
            return of_number(variant)
        if isinstance(variant.kind, Atoms):
            return tables.tabulate(b, holder, variant)
        raise b.fail(TypeError, f"{noun(b, variant.kind)} is no number")

    return b.split(value, case, raw=True)


@native(int)
def _int(b: Builder, value: Value | None = None) -> Value:
    def of_number(x: Value) -> Value:
        return numbers.truncated(b, x.word) if x.kind == FLOAT else numbers.as_int(b, x)

    return _converted(b, int, value or number(0), of_number)


@native(float)
def _float(b: Builder, value: Value | None = None) -> Value:
    return _converted(b, float, value or number(0), lambda x: of(FLOAT, numbers.as_float(b, x)))


@native(Bits)
def _bits(b: Builder, value: Value | None = None) -> Value:
    def of_number(x: Value) -> Value:
        return of(BITS, numbers.low_bits(b, x) if is_whole(x.kind) else numbers.whole(b, x))

    return _converted(b, Bits, value or number(0), of_number)


def _known(b: Builder, value: Value) -> Any:
    if isinstance(value.type[0], Tuple):
        return tuple(_known(b, item) for item in items_of(value))
    if value.atom is None:
        raise Refusal("isinstance compiles only with classes that are spelt out")
    return b.atom_of(value)


def _note_asking_kind(b: Builder, value: Value) -> None:
    if is_authors(b.frame.function) and {INT, FLOAT} & {*value.type}:
        b.program.storage.tell_kinds_apart()


@native(isinstance)
def _isinstance(b: Builder, value: Value, holders: Value) -> Value:
    wanted = _known(b, holders)
    _note_asking_kind(b, value)
    return b.by_class(value, lambda x: of(BOOL, classes.is_instance(b, x, wanted)))


@native(type)
def _type(b: Builder, value: Value) -> Value:
    _note_asking_kind(b, value)
    return b.by_class(value, lambda x: b.constant(class_of(b, x.kind)))


def _each_name(b: Builder, name: Value, step: Callable[[str], Value | None]) -> Value:
    def case(variant: Value) -> Value:
        if not issubclass(class_of(b, variant.kind), str):
            raise b.fail(TypeError, "an attribute's name must be a word")
        pairs = zip(tables.numbers_of(variant), tables.atoms_of(b, variant), strict=True)
        return b.switch(variant.word, [((n,), partial(step, word)) for n, word in pairs])

    return b.by_class(name, case)


@native(getattr)
def _getattr(b: Builder, owner: Value, name: Value, default: Value | None = None) -> Value:
    return _each_name(b, name, lambda word: get_attribute(b, owner, word, default))


@native(hasattr)
def _hasattr(b: Builder, owner: Value, name: Value) -> Value:
    found = _getattr(b, owner, name, absent := b.constant(...))
    return of(BOOL, b.code.negation(comparisons.same(b, found, absent)))


@native(setattr)
def _setattr(b: Builder, owner: Value, name: Value, value: Value) -> Value:
    return _each_name(b, name, lambda word: set_attribute(b, owner, word, value))


@native(object.__setattr__)
def _set_though_frozen(b: Builder, owner: Value, name: Value, value: Value) -> Value:
    return _each_name(b, name, lambda word: set_attribute(b, owner, word, value, is_forced=True))


@native(callable)
def _callable(b: Builder, value: Value) -> Value:
    return b.by_class(value, lambda x: of(BOOL, classes.is_instance(b, x, Callable)))


@native(p.require_hashable)
def _require_hashable(b: Builder, value: Value) -> None:
    def case(variant: Value) -> None:
        if class_of(b, variant.kind).__hash__ is None:
            raise b.fail(TypeError, f"{noun(b, variant.kind)} cannot be a key, or be in a set")
        for item in items_of(variant) if isinstance(variant.kind, Tuple) else ():
            _require_hashable(b, item)

    if any(isinstance(kind, Ref | View) for kind in inner_kinds(value.type)):
        b.by_class(value, case)


# Lists


def _on_list(step: Callable[..., Value | None]) -> Callable[..., Value | None]:
    """It takes a list of any kind, and perhaps an int and an item."""

    def write(b: Builder, xs: Value, count: Value, *item: Value) -> Value:
        word = numbers.whole(b, count)
        return b.by_class(xs, lambda variant: step(b, variant, word, *item))

    return write


NATIVES[p.peek], NATIVES[p.poke] = _on_list(sequences.peek), _on_list(sequences.poke)
NATIVES[p.reserve], NATIVES[p.resize] = _on_list(sequences.reserve), _on_list(sequences.resize)
NATIVES[p.frozen], NATIVES[p.precedence] = sequences.frozen, comparisons.precedence
NATIVES[p.hash_of] = comparisons.hash_of


@native(p.push)
def _push(b: Builder, xs: Value, item: Value) -> Value:
    return b.by_class(xs, lambda variant: sequences.append(b, variant, item))


@native(p.pour)
def _pour(b: Builder, xs: Value, values: Value) -> Value:
    return b.by_class(xs, lambda variant: iteration.pour(b, variant, values))


@native(p.new_deque)
def _new_deque(b: Builder) -> Value:
    return construction.fresh_list(b, holder=deque)


@native(p.is_pile)
def _is_pile(b: Builder, xs: Value) -> Value:
    return number(
        isinstance(xs.kind, View) and xs.kind.field.grows and len(xs.kind.field.shape) == 1
    )


@native(p.has_rows)
def _has_rows(b: Builder, xs: Value) -> Value:
    return number(isinstance(xs.kind, View) and len(xs.kind.field.shape) > 1)


@native(p.changes)
def _changes(b: Builder, value: Value) -> None:
    objects.mark_changed(b, value)


# Constants


@native(p.is_constant)
def _is_constant(b: Builder, value: Value) -> Value:
    return number(value.literal is not None or all(isinstance(x, Atoms) for x in value.type))


@native(p.constant_place)
def _constant_place(b: Builder, table: Value, key: Value) -> Value:
    def case(variant: Value) -> Value:
        if isinstance(variant.kind, Atoms) and comparisons.is_tabulated(b, table, variant):
            return tables.tabulate(b, _place_in, table, variant)
        return b.call(lists.place_of, tables.thawed(b, table), variant)

    return b.split(key, case)


def _place_in(table: Any, key: Any) -> int:
    if key not in table:
        return -1
    keys = [*in_order(table)]
    return keys.index(key if key in keys else spellings(key, keys)[0])


@native(p.rank_count)
def _rank_count(b: Builder, value: Value) -> Value:
    is_atom = len(value.type) == 1 and isinstance(value.kind, Atoms)
    return number(len(tables.numbers_of(value)) if is_atom else 0)


@native(p.rank)
def _rank(b: Builder, value: Value) -> Value:
    if not _rank_count(b, value).literal:  # Its type has grown, and its caller will see that.
        raise Unreachable
    return of(INT, tables.ranks(b, value, value)[0])


@native(p.copies_heading)
def _copies_heading(b: Builder, table: Value, heading: Value) -> Value:
    return tables.tabulate(b, Rows._copies_heading, table, heading)


# Numbers


def _counting(name: str, *rest: Word) -> Callable[..., Value]:
    return lambda b, x: of(INT, b.code.intrinsic(f"llvm.{name}.i64", I64, _bits(b, x).word, *rest))


NATIVES[p.count_ones] = _counting("ctpop")
NATIVES[p.leading_zeros], NATIVES[p.trailing_zeros] = (
    _counting("ctlz", FALSE),
    _counting("cttz", FALSE),
)


@native(p.nth_bit)
def _nth_bit(b: Builder, bits: Value, n: Value) -> Value:
    if not HAS_BIT_DEPOSIT:
        return b.call(library_numbers.nth_by_steps, bits, n)
    code, count = b.code, numbers.whole(b, n)
    is_near = code.compare("ule", count, integer(63))
    one = code.select(is_near, code.op("shl", integer(1), count), integer(0))
    found = code.intrinsic("llvm.x86.bmi.pdep.64", I64, one, bits.word)
    return of(INT, code.intrinsic("llvm.cttz.i64", I64, found, FALSE))


@native(p.float_function)
def _float_function(b: Builder, name: Value, *given: Value) -> Value:
    words = [numbers.fractional(b, each) for each in given]
    if (function := b.atom_of(name)) == "fmod":
        return of(FLOAT, b.code.op("frem", *words))
    return of(FLOAT, b.code.intrinsic(f"llvm.{function}.f64", DOUBLE, *words))


@native(p.float_bits)
def _float_bits(b: Builder, value: Value) -> Value:
    return of(INT, b.code.cast("bitcast", numbers.fractional(b, value), I64))


@native(p.is_hooked)
def _is_hooked(b: Builder, test: Value) -> Value:
    if b.program.module != "requests":  # Only those serve solvers.
        return number(False)
    return of(BOOL, b.code.intrinsic("llvm.expect.i1", I1, test.word, FALSE))
