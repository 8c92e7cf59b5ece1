"""Work through bare addresses, so that code which is compiled once can serve every game."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ..blocks import Block
from ..translation.runtime import FAILED, RulesFailed
from .bits import WORD
from .numbers import fail_if


def address_of(kernel: Any, *arguments: Block | type[int]) -> int:
    """Compile a kernel that returns an integer, for `call_at`."""
    signature = tuple(x._numba_type_ if isinstance(x, Block) else types.int64 for x in arguments)
    kernel.compile(signature)
    result = kernel.overloads[signature]
    return result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


@intrinsic
def call_at(typer: Any, address: Any, arguments: Any) -> Any:
    """Call a kernel, or an entry into rules, with a tuple of integers and structs. It may raise."""
    taken = [types.int64 if isinstance(x, types.Integer) else x for x in arguments]

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        calls, given = context.call_conv, cgutils.unpack_tuple(builder, args[1])
        callee = builder.inttoptr(args[0], calls.get_function_type(types.int64, taken).as_pointer())
        status, result = calls.call_function(builder, callee, types.int64, taken, given)
        with builder.if_then(status.is_error, likely=False):
            is_ours = builder.icmp_signed("==", status.code, status.code.type(FAILED))
            fail_if(context, builder, is_ours, RulesFailed, "")
            calls.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, types.Tuple(taken)), emit


@intrinsic
def call_python(typer: Any, address: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        callee = builder.inttoptr(args[0], ir.FunctionType(WORD, [WORD]).as_pointer())
        return builder.call(callee, [args[1]])

    return types.int64(types.int64, types.int64), emit


@intrinsic
def copy_bytes(typer: Any, target: Any, source: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        ends = (builder.inttoptr(each, cgutils.voidptr_t) for each in args[:2])
        cgutils.raw_memcpy(builder, *ends, args[2], 1)

    return types.none(types.int64, types.int64, types.int64), emit


@intrinsic
def address(typer: Any, struct: Any) -> Any:
    return types.int64(struct), lambda c, b, sig, args: b.ptrtoint(args[0], WORD)


@intrinsic
def struct_at(typer: Any, like: Any, where: Any) -> Any:
    """The struct at an address, which is of the same type as `like`."""
    return like(like, types.int64), lambda c, b, sig, args: b.inttoptr(args[1], cgutils.voidptr_t)


def _word(builder: Any, struct: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(struct, WORD.as_pointer()), [index], inbounds=True)


@intrinsic
def word(typer: Any, struct: Any, index: Any) -> Any:
    """Eight bytes of a record, whatever fields they belong to."""
    return types.int64(struct, types.int64), lambda c, b, sig, args: b.load(_word(b, *args))


@intrinsic
def set_word(typer: Any, struct: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        builder.store(args[2], _word(builder, *args[:2]))

    return types.none(struct, types.int64, types.int64), emit


@intrinsic
def float_bits(typer: Any, number: Any) -> Any:
    return types.int64(types.float64), lambda c, b, sig, args: b.bitcast(args[0], WORD)


@intrinsic
def float_from_bits(typer: Any, bits: Any, width: Any) -> Any:
    """The float of 32 or 64 bits that is stored as this integer."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        single = builder.bitcast(builder.trunc(args[0], ir.IntType(32)), ir.FloatType())
        choices = builder.fpext(single, ir.DoubleType()), builder.bitcast(args[0], ir.DoubleType())
        return builder.select(builder.icmp_signed("==", args[1], WORD(32)), *choices)

    return types.float64(types.int64, types.int64), emit
