"""Load and store one number of any kind. Rules see it widened, and a move unpacked."""

from functools import reduce
from typing import Any

import numba
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.extending import intrinsic

from ...language.fields import BITS, MOVE, size_of
from ...language.moves import part_width, too_wide
from .bits import WORD, BitsType

WIDE = {"bool": types.boolean, "float32": types.float64, "float64": types.float64}


def wide(kind: str) -> Any:
    """The type in which rules see a stored number."""
    if kind.startswith(MOVE) and size_of(kind):
        return types.UniTuple(types.int64, size_of(kind))
    return BitsType(size_of(kind)) if kind.startswith(BITS) else WIDE.get(kind, types.int64)


def narrow(kind: str) -> Any:
    """The type in memory. Wide Bits are arrays of words, since LLVM would pad them."""
    if kind.startswith(BITS):
        return types.UniTuple(types.uint64, size_of(kind) // 64)
    return types.uint8 if kind == "bool" else getattr(numba, bare(kind))


def bare(kind: str) -> str:
    """The kind of what is really stored, and so of a pile's length."""
    return "int64" if kind.startswith(MOVE) else kind


def fail_if(context: Any, builder: Any, wrong: Any, error: type, message: str) -> None:
    with builder.if_then(wrong, likely=False):
        context.call_conv.return_user_exc(builder, error, (message,))


def read(context: Any, builder: Any, pointer: Any, kind: str, role: str, frozen: bool) -> Any:
    if kind.startswith(BITS):
        value = builder.load(_as_bits(context, builder, pointer, kind), align=8)
    else:
        value = builder.load(pointer)
    _tag(value, kind, role)
    if frozen:  # Lets LLVM keep it in a register even across calls.
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
    if kind.startswith(MOVE):
        return _split(context, builder, value, size_of(kind))
    return (
        value if kind.startswith(BITS) else context.cast(builder, value, narrow(kind), wide(kind))
    )


def write(
    context: Any, builder: Any, pointer: Any, kind: str, role: str, value: Any, checked: bool
) -> None:
    if kind.startswith(BITS):
        access = builder.store(value, _as_bits(context, builder, pointer, kind), align=8)
    elif kind.startswith(MOVE):
        access = builder.store(_join(context, builder, value, size_of(kind)), pointer)
    else:
        stored = context.cast(builder, value, wide(kind), narrow(kind))
        if checked and wide(kind) == types.int64:
            back = context.cast(builder, stored, narrow(kind), types.int64)
            lost = builder.icmp_signed("!=", back, value)
            fail_if(context, builder, lost, OverflowError, f"this number does not fit in {kind}")
        access = builder.store(stored, pointer)
    _tag(access, kind, role)


def _as_bits(context: Any, builder: Any, pointer: Any, kind: str) -> Any:
    return builder.bitcast(pointer, context.get_value_type(wide(kind)).as_pointer())


def _tag(access: Any, kind: str, role: str) -> None:
    """An address has one kind and role for life, so LLVM need not reload after other writes."""
    node = access.module.add_metadata
    group = node([f"{bare(kind)} {role}", node(["playspace"]), WORD(0)])
    access.set_metadata("tbaa", node([group, group, WORD(0)]))


def _join(context: Any, builder: Any, move: Any, parts: int) -> Any:
    if not parts:
        return move
    items, width = cgutils.unpack_tuple(builder, move), part_width(parts)
    wrong = builder.icmp_unsigned(">=", reduce(builder.or_, items), WORD(1 << width))
    fail_if(context, builder, wrong, ValueError, too_wide(parts))
    return reduce(builder.or_, (builder.shl(x, WORD(width * i)) for i, x in enumerate(items)))


def _split(context: Any, builder: Any, code: Any, parts: int) -> Any:
    if not parts:
        return code
    width = part_width(parts)
    shifted = (builder.lshr(code, WORD(width * i)) for i in range(parts))
    items = [builder.and_(x, WORD((1 << width) - 1)) for x in shifted]
    return context.make_tuple(builder, types.UniTuple(types.int64, parts), items)


@intrinsic
def packed(typer: Any, moves: Any, move: Any) -> Any:
    """The code of a move that is like those in the pile `moves`."""
    parts = size_of(moves.kind)
    if (len(move) if isinstance(move, types.BaseTuple) else 0) != parts:
        raise TypingError("all moves must be integers, or all tuples of one length")
    return types.int64(moves, moves.dtype), lambda c, b, sig, args: _join(c, b, args[1], parts)


@intrinsic
def unpacked(typer: Any, moves: Any, code: Any) -> Any:
    """The move that has this code, in the form of those in the pile `moves`."""
    parts = size_of(moves.kind)
    return moves.dtype(moves, types.int64), lambda c, b, sig, args: _split(c, b, args[1], parts)
