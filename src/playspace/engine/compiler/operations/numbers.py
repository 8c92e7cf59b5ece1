"""Arithmetic. An author's ints do not wrap: one that needs over 64 bits fails where it is used."""

import ast
import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from ..library import numbers, replacements
from ..translation.builder import TOO_LONG, Builder
from ..translation.code import FALSE, UNLIKELY, Word, integer, literal_of, real
from ..translation.kinds import BITS, BOOL, DOUBLE, FLOAT, I1, I64, INT, LONG, is_number, is_whole
from ..translation.origins import is_authors
from ..translation.values import Value, number, of

PYTHON: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.LShift: operator.lshift,
    ast.RShift: operator.rshift,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
}
SUMS: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
LOGIC: dict[type, str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
RELATIONS: dict[type, str] = {
    ast.Eq: "eq",
    ast.NotEq: "ne",
    ast.Lt: "lt",
    ast.LtE: "le",
    ast.Gt: "gt",
    ast.GtE: "ge",
}
CHECKED = (numbers.__name__, replacements.__name__)  # The parts of the library that are.
EXACT_IN_FLOATS = 2**53  # Every int below this is.
ZERO, ONE, LAST_BIT = integer(0), integer(1), integer(63)
LARGEST_FOLDED = 4096  # Of an exponent or a shift.


def is_checked(b: Builder) -> bool:
    return is_authors(b.frame.function) or b.frame.function.__module__ in CHECKED


def low_bits(b: Builder, value: Value) -> Word:
    if value.kind == BOOL:
        return (
            integer(int(value.literal))
            if value.literal is not None
            else b.code.cast("zext", value.word, I64)
        )
    return value.word


def whole(b: Builder, value: Value, purpose: str = "this") -> Word:
    """A value of any type that has to be an int."""

    def case(variant: Value) -> Value:
        if not is_whole(variant.kind):
            b.program.storage.tell_kinds_apart()
            raise b.fail(TypeError, f"{purpose} must be a whole number")
        return b.settled(as_int(b, variant))

    return b.split(value, case).word


def as_int(b: Builder, value: Value) -> Value:
    if value.kind == BITS and is_checked(b):
        return _long(value.word, b.code.compare("slt", value.word, ZERO))
    return value if value.kind == LONG else of(INT, low_bits(b, value))


def as_float(b: Builder, value: Value) -> Word:
    if value.literal is not None:
        return real(float(value.literal))
    how = "uitofp" if value.kind in (BOOL, BITS) else "sitofp"
    return b.code.cast(how, b.settled(value).word, DOUBLE)


def fractional(b: Builder, value: Value) -> Word:
    """A value of any type that has to be a number."""

    def case(variant: Value) -> Value:
        if not is_number(variant.kind):
            raise b.fail(TypeError, "this must be a number")
        return of(FLOAT, as_float(b, variant))

    return b.split(value, case).word


def _long(word: Word, is_long: Word) -> Value:
    return of(INT, word) if is_long == FALSE else of(LONG, word, is_long)


def _is_long(value: Value) -> Word:
    return value.words[1] if value.kind == LONG else FALSE


def arithmetic(b: Builder, sign: type, left: Value, right: Value) -> Value:
    if left.literal is not None and right.literal is not None:
        is_huge = sign in (ast.Pow, ast.LShift) and right.literal > LARGEST_FOLDED
        with suppress(ArithmeticError, TypeError, ValueError):
            if not is_huge and isinstance(
                found := PYTHON[sign](left.literal, right.literal), int | float
            ):
                return number(found)
    kinds = left.kind, right.kind
    if FLOAT in kinds or sign is ast.Div:
        return _with_floats(b, sign, as_float(b, left), as_float(b, right))
    if sign in LOGIC and kinds == (BOOL, BOOL):
        return of(BOOL, b.code.op(LOGIC[sign], left.word, right.word))
    if BITS in kinds and sign not in (ast.FloorDiv, ast.Mod, ast.Pow):
        return of(BITS, _wrapping(b, sign, left, right))
    if left.kind == BITS and sign is ast.Mod and right.kind == INT and is_checked(b):
        return _remainder_of_bits(b, left.word, right.word)
    left, right = as_int(b, left), as_int(b, right)
    if sign in SUMS:
        return _sum(b, SUMS[sign], left, right)
    if sign in LOGIC:
        return _logic(b, LOGIC[sign], left, right)
    if sign is ast.LShift:
        return _shifted_up(b, left, _count(b, right))
    modulus = right.literal if sign is ast.Mod else None
    if isinstance(modulus, int) and 0 < modulus <= 2**63 and modulus.bit_count() == 1:
        return of(INT, b.code.op("and", left.word, integer(modulus - 1)))
    left, right = b.settled(left), b.settled(right)
    if sign is ast.RShift:
        count = b.code.intrinsic("llvm.umin.i64", I64, _count(b, right), LAST_BIT)
        return of(INT, b.code.op("ashr", left.word, count))
    if sign is ast.Pow:
        return b.call(numbers.power, left, right)
    return of(INT, _divided(b, left.word, right.word)[sign is ast.Mod])


def _count(b: Builder, value: Value) -> Word:
    count = low_bits(b, b.settled(value))
    if is_checked(b) and value.kind != BITS:
        b.require(b.code.compare("sge", count, ZERO), ValueError, "negative shift count")
    return count


def _wrapping(b: Builder, sign: type, left: Value, right: Value) -> Word:
    code = b.code
    if sign not in (ast.LShift, ast.RShift):
        return code.op((SUMS | LOGIC)[sign], low_bits(b, left), low_bits(b, right))
    count, bits = low_bits(b, right := b.settled(right)), low_bits(b, left)

    def far() -> Value:
        _count(b, right)
        return of(BITS, ZERO)

    def near() -> Value:
        return of(BITS, code.op("shl" if sign is ast.LShift else "lshr", bits, count))

    return b.when(code.compare("ugt", count, LAST_BIT), far, near, UNLIKELY).word


def _sum(b: Builder, name: str, left: Value, right: Value) -> Value:
    code = b.code
    was_long = code.either(_is_long(left), _is_long(right))
    if not is_checked(b):
        return _long(code.op(name, left.word, right.word), was_long)
    pair = code.intrinsic(f"llvm.s{name}.with.overflow.i64", "{i64,i1}", left.word, right.word)
    word, overflows = code.extract(pair, 0, I64), code.extract(pair, 1, I1)
    if name == "mul" or was_long != FALSE:
        return _long(word, code.either(was_long, overflows))
    b.require(code.negation(overflows), OverflowError, TOO_LONG)
    return of(INT, word)


def _logic(b: Builder, name: str, left: Value, right: Value) -> Value:
    code = b.code
    is_long = code.either(_is_long(left), _is_long(right))
    for mask in (left, right) if name == "and" and is_long != FALSE else ():
        keeps_high_bits = code.either(_is_long(mask), code.compare("slt", mask.word, ZERO))
        is_long = code.both(is_long, keeps_high_bits)
    return _long(code.op(name, left.word, right.word), is_long)


def _shifted_up(b: Builder, value: Value, count: Word) -> Value:
    code, is_near = b.code, b.code.compare("ule", count, LAST_BIT)
    word = code.select(is_near, code.op("shl", value.word, count), ZERO)
    if not is_checked(b):
        return _long(word, _is_long(value))
    if isinstance(known := literal_of(value.word), int) and known > 0:
        lost = code.compare("ugt", count, integer(63 - known.bit_length()))
    else:
        back = code.op("ashr", word, code.op("and", count, LAST_BIT))
        lost = code.compare("ne", back, value.word)
    return _long(word, code.either(lost, _is_long(value)))


def _divided(b: Builder, left: Word, right: Word) -> tuple[Word, Word]:
    """The quotient, rounded down, and the remainder."""
    code = b.code
    b.require(code.compare("ne", right, ZERO), ZeroDivisionError, "division by zero")
    fits = code.either(
        code.compare("ne", right, integer(-1)), code.compare("ne", left, integer(-(2**63)))
    )
    b.require(fits, OverflowError, TOO_LONG)
    quotient, rest = code.op("sdiv", left, right), code.op("srem", left, right)
    differs = code.compare("slt", code.op("xor", rest, right), ZERO)
    is_high = code.both(differs, code.compare("ne", rest, ZERO))
    lowered = code.op("sub", quotient, code.cast("zext", is_high, I64))
    return lowered, code.op("add", rest, code.select(is_high, right, ZERO))


def _remainder_of_bits(b: Builder, bits: Word, modulus: Word) -> Value:
    code = b.code
    b.require(code.compare("ne", modulus, ZERO), ZeroDivisionError, "division by zero")
    rest = code.op("urem", bits, code.intrinsic("llvm.abs.i64", I64, modulus, FALSE))
    is_high = code.both(code.compare("slt", modulus, ZERO), code.compare("ne", rest, ZERO))
    return of(INT, code.op("add", rest, code.select(is_high, modulus, ZERO)))


def _with_floats(b: Builder, sign: type, left: Word, right: Word) -> Value:
    code, values = b.code, (of(FLOAT, left), of(FLOAT, right))
    if sign in SUMS:
        return of(FLOAT, code.op(f"f{SUMS[sign]}", left, right))
    if sign is ast.Pow:
        return b.call(numbers.float_power, *values)
    if sign not in (ast.Div, ast.FloorDiv, ast.Mod):
        b.program.storage.tell_kinds_apart()
        raise b.fail(TypeError, "this operator takes whole numbers")
    b.require(code.compare("une", right, real(0)), ZeroDivisionError, "division by zero")
    if sign is ast.Div:
        return of(FLOAT, code.op("fdiv", left, right))
    return b.call(numbers.float_remainder if sign is ast.Mod else numbers.float_quotient, *values)


def signed(b: Builder, sign: type, value: Value) -> Value:
    """`-x`, `+x` or `~x`."""
    if value.kind == FLOAT:
        if sign is ast.Invert:
            raise b.fail(TypeError, "~ takes a whole number")
        return arithmetic(b, ast.Mult, value, number(-1.0)) if sign is ast.USub else value
    if sign is ast.UAdd:
        return as_int(b, value)
    if sign is ast.USub:
        return arithmetic(b, ast.Sub, number(0), value)
    return arithmetic(b, ast.BitXor, value, number(-1))


def compare(b: Builder, relation: type, left: Value, right: Value) -> Word:
    code, how = b.code, RELATIONS[relation]
    if FLOAT in (left.kind, right.kind):
        return _compare_floats(b, how, left, right)
    if BITS not in (left.kind, right.kind):
        words = low_bits(b, b.settled(left)), low_bits(b, b.settled(right))
    else:
        words = _wide(b, left), _wide(b, right)
    return code.compare(how if how in ("eq", "ne") else f"s{how}", *words)


def _compare_floats(b: Builder, how: str, left: Value, right: Value) -> Word:
    """A large int may be rounded to the float that it is compared with, and yet not equal it."""
    code, floats = b.code, (as_float(b, left), as_float(b, right))
    found = code.compare("une" if how == "ne" else f"o{how}", *floats)
    is_small = any(
        x.literal is not None and abs(x.literal) < EXACT_IN_FLOATS for x in (left, right)
    )
    if is_small or not {INT, LONG} & {left.kind, right.kind} or not is_checked(b):
        return found
    words = [
        code.intrinsic("llvm.fptosi.sat.i64.f64", I64, x.word) if x.kind == FLOAT else x.word
        for x in (left, right)
    ]
    exact = code.compare(how if how in ("eq", "ne") else f"s{how}", *words)
    return code.select(code.compare("oeq", *floats), exact, found)


def _wide(b: Builder, value: Value) -> Word:
    if value.exact is not None and value.exact.bit_length() < 127:
        return f"i128 {value.exact}"
    how = "zext" if value.kind in (BITS, BOOL) else "sext"
    return b.code.cast(how, b.settled(value).word, "i128")


def is_nonzero(b: Builder, value: Value) -> Word:
    if value.kind == BOOL:
        return value.word
    if value.kind == FLOAT:
        return b.code.compare("une", value.word, real(0))
    return b.code.compare("ne", value.word, ZERO)


def truncated(b: Builder, word: Word) -> Value:
    size = b.code.intrinsic("llvm.fabs.f64", DOUBLE, word)
    b.require(b.code.compare("olt", size, real(2.0**63)), OverflowError, TOO_LONG)
    return of(INT, b.code.cast("fptosi", word, I64))
