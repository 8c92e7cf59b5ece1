"""The random generator, for kernels."""

import inspect
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ...language.chance import Chance
from ..jit import rule
from .addresses import call_at
from .structs import METHODS

_draw = rule(Chance._draw)


@intrinsic
def _rarely(typer: Any, test: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        kind = ir.FunctionType(cgutils.bool_t, [cgutils.bool_t] * 2)
        expect = cgutils.get_or_insert_function(builder.module, kind, "llvm.expect.i1")
        return builder.call(expect, [args[0], cgutils.false_bit])

    return types.boolean(types.boolean), emit


def _below(rng: Any, n: int) -> int:
    """A solver takes over the draws by setting `_hook` to a kernel of `(_context, n)`."""
    if _rarely(rng._hook != 0) and 0 < n <= 2**32:
        return call_at(rng._hook, (rng._context, int(n)))
    return _draw(rng, n)


METHODS["Chance"] = {
    name: rule(function)
    for name, function in inspect.getmembers(Chance, inspect.isfunction)
    if name[0] != "_"
} | {"below": rule(_below)}
