"""Compiled Bits: unsigned integers of one or more whole words, which LLVM handles as one."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl, lower_cast, lower_constant
from numba.core.typeconv import Conversion
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_builtin,
    models,
    register_model,
    typeof_impl,
)

from ...language.bits import Bits
from ..jit import hot, method, primitive

WORD = cgutils.intp_t
WHOLE = (types.Integer, types.Boolean)
# The operator's name in Python, and in LLVM.
BINARY = {"and": "and_", "or": "or_", "xor": "xor", "add": "add", "sub": "sub", "mul": "mul"}
SHIFTS = {"lshift": "shl", "rshift": "lshr"}
UNARY = {"invert": "not_", "neg": "neg"}
COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}


class BitsType(types.IterableType):
    def __init__(self, width: int) -> None:
        self.width = width
        super().__init__("Bits" if width == 64 else f"Bits{width}")

    @property
    def iterator_type(self) -> "Remaining":
        return Remaining(self)

    def unify(self, context: Any, other: Any) -> Any:
        return self if isinstance(other, WHOLE) else None

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, WHOLE) else None


class Remaining(types.SimpleIteratorType):
    """A pointer to the bits that a loop has yet to visit."""

    def __init__(self, bits: BitsType) -> None:
        self.width = bits.width
        super().__init__(f"rest of {bits}", types.int64)


@register_model(Remaining)
def _(dmm: Any, kind: Remaining) -> Any:
    return models.PrimitiveModel(dmm, kind, ir.IntType(kind.width).as_pointer())


@lower_builtin("getiter", BitsType)
def _(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return cgutils.alloca_once_value(builder, args[0])


@lower_builtin("iternext", Remaining)
@iternext_impl(RefType.UNTRACKED)
def _(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    rest = builder.load(args[0])
    result.set_valid(cgutils.is_not_null(builder, rest))
    result.yield_(builder.trunc(builder.cttz(rest, cgutils.false_bit), WORD))
    builder.store(builder.and_(rest, builder.sub(rest, rest.type(1))), args[0])


@lower_cast(types.Boolean, BitsType)
@lower_cast(types.Integer, BitsType)
def _(context: Any, builder: Any, old: Any, new: BitsType, value: Any) -> Any:
    """A negative number fills the upper words with ones, so -1 is the full set at any width."""
    return builder.sext(context.cast(builder, value, old, types.int64), ir.IntType(new.width))


typeof_impl.register(Bits)(lambda value, context: BitsType(64))
register_model(BitsType)(lambda dmm, kind: models.PrimitiveModel(dmm, kind, ir.IntType(kind.width)))
lower_constant(BitsType)(lambda context, builder, kind, value: ir.IntType(kind.width)(int(value)))


def _define(function: Any, result: Any, arity: int, emit: Callable[..., Any]) -> None:
    """Teach numba `function` for Bits of one width mixed with integers. No `result` means Bits."""

    def typer(*args: Any) -> Any:
        others = {arg for arg in args if not isinstance(arg, WHOLE)}
        kind = others.pop() if others else function is Bits and BitsType(64)
        if isinstance(kind, BitsType) and not others:
            return (result or kind)(*[kind] * arity)

    primitive(function, typer, *[BitsType] * arity)(lambda c, b, sig, args: emit(b, *args))


def _instruction(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *args: Any) -> Any:
        result = getattr(builder, name)(*args)
        if name not in SHIFTS.values():
            return result
        near = builder.icmp_unsigned("<", args[1], result.type(result.type.width))
        return builder.select(near, result, result.type(0))

    return emit


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, x, y: builder.icmp_unsigned(sign, x, y)


for _name, _llvm in (BINARY | SHIFTS | UNARY).items():
    for _dunder in (f"__{_name}__", f"__i{_name}__"):
        if hasattr(operator, _dunder):
            _arity = 1 if _name in UNARY else 2
            _define(getattr(operator, _dunder), None, _arity, _instruction(_llvm))
for _name, _sign in COMPARISONS.items():
    _define(getattr(operator, _name), types.boolean, 2, _comparison(_sign))
_define(Bits, None, 0, lambda b: WORD(0))
_define(Bits, None, 1, lambda b, x: x)
_define(int, types.int64, 1, lambda b, x: b.trunc(x, WORD))
_define(bool, types.boolean, 1, cgutils.is_not_null)
_define(operator.not_, types.boolean, 1, cgutils.is_null)


def _counting(emit: Callable[..., Any]) -> Any:
    """A method that gives a count of bits."""

    @intrinsic
    def count(typer: Any, bits: BitsType) -> Any:
        return types.int64(bits), lambda c, b, sig, args: b.trunc(emit(b, args[0]), WORD)

    return hot(lambda bits: count(bits))


@intrinsic
def _nth(typer: Any, bits: BitsType, n: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        if bits.width > 64 or "+bmi2" not in context.codegen().magic_tuple()[2]:
            return context.compile_internal(builder, _nth_by_steps, sig, args)
        kind = ir.FunctionType(WORD, [WORD, WORD])
        deposit = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.bmi.pdep.64")
        one = _instruction("shl")(builder, WORD(1), args[1])
        return builder.cttz(builder.call(deposit, [one, args[0]]), cgutils.false_bit)

    return types.int64(bits, types.int64), emit


def _nth_by_steps(bits: Bits, n: int) -> int:
    for position in bits:
        if n == 0:
            return position
        n -= 1
    return (bits & 0).lowest()


METHODS = {
    "nth": hot(lambda bits, n: _nth(bits, n)),
    "bit_count": _counting(lambda b, x: b.ctpop(x)),
    "bit_length": _counting(lambda b, x: b.sub(x.type(x.type.width), b.ctlz(x, cgutils.false_bit))),
    "lowest": _counting(lambda b, x: b.cttz(x, cgutils.false_bit)),
}


@infer_getattr
class _Attributes(AttributeTemplate):
    key = BitsType

    def generic_resolve(self, bits: BitsType, name: str) -> Any:
        return method(bits, METHODS[name]) if name in METHODS else None
