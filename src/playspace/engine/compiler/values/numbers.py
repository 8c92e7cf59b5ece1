"""Load and store one number of any kind. Kernels see it widened."""

from typing import Any

import numba
from numba import types

from ...language.fields import BITS, MOVE, size_of
from .bits import WORD, BitsType

WIDE = {"bool": types.boolean, "float32": types.float64, "float64": types.float64}


def wide(kind: str) -> Any:
    """The type in which kernels see a stored number."""
    return BitsType(size_of(kind)) if kind.startswith(BITS) else WIDE.get(kind, types.int64)


def narrow(kind: str) -> Any:
    """The type in memory. Wide Bits are arrays of words, since LLVM would pad them."""
    if kind.startswith(BITS):
        return types.UniTuple(types.uint64, size_of(kind) // 64)
    return types.uint8 if kind == "bool" else getattr(numba, bare(kind))


def bare(kind: str) -> str:
    """The kind of what is really stored, and so of a pile's length."""
    return "int64" if kind == MOVE else kind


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
    return (
        value if kind.startswith(BITS) else context.cast(builder, value, narrow(kind), wide(kind))
    )


def write(
    context: Any, builder: Any, pointer: Any, kind: str, role: str, value: Any, checked: bool
) -> None:
    if kind.startswith(BITS):
        access = builder.store(value, _as_bits(context, builder, pointer, kind), align=8)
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
