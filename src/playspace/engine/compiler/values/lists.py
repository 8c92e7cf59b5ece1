"""Give views the methods of Python's lists."""

import operator
from typing import Any

from numba.core.typing.templates import AttributeTemplate
from numba.extending import infer_getattr, overload

from ..jit import hot, method, rule
from .views import View, capacity, peek, poke, resize


class _Methods:
    def append(xs: Any, value: Any) -> None:
        length = len(xs)
        if length == capacity(xs):
            raise IndexError("this pile is full")
        poke(xs, length, value)
        resize(xs, length + 1)

    def extend(xs: Any, values: Any) -> None:
        for value in values:
            xs.append(value)

    def insert(xs: Any, index: int, value: Any) -> None:
        at = max(index + len(xs), 0) if index < 0 else min(index, len(xs))
        xs.append(value)
        for i in range(len(xs) - 1, at, -1):
            poke(xs, i, peek(xs, i - 1))
        poke(xs, at, value)

    def pop(xs: Any, index: int = -1) -> Any:
        last = len(xs) - 1
        at = index + last + 1 if index < 0 else index
        if not 0 <= at <= last:
            raise IndexError("pop index out of range")
        value = peek(xs, at)
        # Carrying an item down keeps LLVM from calling memmove, which is slow on short piles.
        carried = peek(xs, last)
        while last > at:
            last -= 1
            held = peek(xs, last)
            poke(xs, last, carried)
            carried = held
        resize(xs, len(xs) - 1)
        return value

    def remove(xs: Any, value: Any) -> None:
        xs.pop(xs.index(value))

    def clear(xs: Any) -> None:
        resize(xs, 0)

    def count(xs: Any, value: Any) -> int:
        total = 0
        for x in xs:
            total += x == value  # No branch, for speed.
        return total

    def index(xs: Any, value: Any) -> int:
        at = 0
        for x in xs:
            if x == value:
                return at
            at += 1
        raise ValueError("not in list")

    def sort(xs: Any) -> None:
        for i in range(1, len(xs)):
            at, value = i, peek(xs, i)
            while at > 0 and peek(xs, at - 1) > value:
                poke(xs, at, peek(xs, at - 1))
                at -= 1
            poke(xs, at, value)


METHODS = {name: rule(f) for name, f in vars(_Methods).items() if not name.startswith("_")}
OPTIONS = {"_nrt": True, "forceinline": True}


@infer_getattr
class _Attributes(AttributeTemplate):
    key = View

    def generic_resolve(self, view: View, name: str) -> Any:
        return method(view, METHODS[name]) if name in METHODS and view.depth == 1 else None


@hot
def _contains(xs: Any, value: Any) -> bool:
    for x in xs:
        if x == value:
            return True
    return False


@overload(operator.contains, jit_options=OPTIONS, strict=False)
def _in(xs: Any, value: Any) -> Any:
    if isinstance(xs, View):
        return lambda xs, value: _contains(xs, value)
