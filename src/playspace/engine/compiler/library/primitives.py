"""What the library is built on. `operations/natives.py` writes the code of each."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])


class Primitive:
    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, *arguments: Any) -> Any:
        raise TypeError(f"only compiled code can call {self.__name__}")


def inline(function: F) -> F:
    """Put its code wherever it is called, so that what it makes has its own type there."""
    setattr(function, "is_inlined", True)  # noqa: B010
    return function


# Lists, with no check on an index
peek = Primitive("peek")  # (xs, index)
poke = Primitive("poke")  # (xs, index, item)
reserve = Primitive("reserve")  # (xs, length): make room
resize = Primitive("resize")  # (xs, length), where there is room
push = Primitive("push")  # (xs, item)
pour = Primitive("pour")  # (xs, values)
new_deque = Primitive("new_deque")
frozen = Primitive("frozen")  # (xs): a tuple
is_pile = Primitive("is_pile")  # (a declared list): can its length change?
has_rows = Primitive("has_rows")  # (a declared list)
changes = Primitive("changes")  # (xs): say that the rules change it

# Any value
precedence = Primitive("precedence")  # (one, other): see language/ordering.py
hash_of = Primitive("hash_of")
is_constant = Primitive("is_constant")
constant_place = Primitive("constant_place")  # (dict or set, key): its place, or -1
rank_count = Primitive("rank_count")  # (x): how many constants it may be, or 0 if anything else
rank = Primitive("rank")  # (x): its place among those, in the one order of all values
copies_heading = Primitive("copies_heading")  # (a table, a heading or None)
is_hooked = Primitive("is_hooked")  # (whether a generator has a hook): false where none can
require_hashable = Primitive("require_hashable")

# Copies
copy_object = Primitive("copy_object")  # (x, what copies each part, what copies a collection)
start_visits = Primitive("start_visits")
require_unvisited = Primitive("require_unvisited")  # (x): since `start_visits`
replaced = Primitive("replaced")  # (a named tuple, **changes)
as_dict = Primitive("as_dict")  # (a named tuple)

# Numbers
count_ones = Primitive("count_ones")
leading_zeros = Primitive("leading_zeros")
trailing_zeros = Primitive("trailing_zeros")
nth_bit = Primitive("nth_bit")
float_function = Primitive("float_function")  # (LLVM's name for it, *numbers)
float_bits = Primitive("float_bits")

# Records, and code elsewhere
nth = Primitive("nth")  # (the first record, index)
address = Primitive("address")  # (a record, or a list in one)
call_at = Primitive("call_at")  # (the address of a kernel or an entry, *integers and records)
call_python = Primitive("call_python")  # (the address of a callback, an integer)
copy_bytes = Primitive("copy_bytes")  # (target address, source address, count)
enter_rules = Primitive("enter_rules")  # (function, game, *arguments): as for a game's method
close = Primitive("close")  # (a state, or a mind): save what is open
forget = Primitive("forget")  # (a state): drop what is open
code_of = Primitive("code_of")  # (move)
decoded = Primitive("decoded")  # (move)
move_of = Primitive("move_of")  # (code)
