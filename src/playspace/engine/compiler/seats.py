"""Call agents by address, so that each is compiled once for a game, whoever it sits with."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from .jit import kernel
from .numbers import packed
from .structs import Block

ENTRANT = np.dtype([("decide", "i8"), ("mind", "i8"), ("size", "i8")])


@kernel
def decide(mind: Any, game: Any, s: Any, rng: Any) -> int:
    return packed(game._offered, mind.choose(game, s, game._offered, rng))


def entrant(mind: Block, game: Block, states: Block, rng: Block) -> tuple[int, int, int]:
    """Compile an agent, and give its ENTRANT record."""
    signature = tuple(block._numba_type_ for block in (mind, game, states, rng))
    dispatcher: Any = decide
    dispatcher.compile(signature)
    result = dispatcher.overloads[signature]
    address = result.library.get_pointer_to_function(result.fndesc.llvm_func_name)
    return address, mind.address, mind.records.itemsize


@intrinsic
def consult(typer: Any, decide: Any, mind: Any, game: Any, s: Any, rng: Any) -> Any:
    """Call the `decide` at an address, and raise whatever it raises."""
    taken = (types.voidptr, game, s, rng)

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        calls = context.call_conv
        callee = builder.inttoptr(args[0], calls.get_function_type(types.int64, taken).as_pointer())
        pointers = [builder.inttoptr(args[1], cgutils.voidptr_t), *args[2:]]
        status, code = calls.call_function(builder, callee, types.int64, taken, pointers)
        with builder.if_then(status.is_error, likely=False):
            calls.return_status_propagate(builder, status)
        return code

    return types.int64(types.int64, types.int64, game, s, rng), emit


@intrinsic
def forget(typer: Any, mind: Any, size: Any) -> Any:
    """Restore the mind at an address from the spare that follows it."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        first = builder.inttoptr(args[0], cgutils.voidptr_t)
        cgutils.raw_memcpy(builder, first, builder.gep(first, [args[1]]), args[1], 1)

    return types.none(types.int64, types.int64), emit
