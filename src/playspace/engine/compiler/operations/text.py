"""Words that rules make or take apart. Python works out every one that can come, beforehand."""

from collections.abc import Sequence
from enum import EnumMeta, Flag
from typing import Any, NamedTuple

from ...language.card_tables import Row
from ..library import lists
from ..translation.builder import Builder
from ..translation.cells import Refusal
from ..translation.kinds import Atoms, inner_kinds
from ..translation.values import Value
from .tables import atoms_of, tabulate

PURE = (str, repr, ord, chr, format)
OF_ENUMS = (EnumMeta.__len__, Flag.__or__, Flag.__and__, Flag.__xor__, Flag.__invert__)
LIST_MAKERS = (str.split, str.rsplit, str.splitlines)


class Piece(NamedTuple):
    """Of an f-string."""

    value: Value
    form: str = "{}"


def is_pure(callee: Any) -> bool:
    is_of_words = getattr(callee, "__objclass__", None) is str
    is_of_enums = isinstance(callee, EnumMeta) or any(callee is each for each in OF_ENUMS)
    return is_of_words or is_of_enums or any(callee is each for each in PURE)


def call_pure(b: Builder, callee: Any, given: Sequence[Value], named: dict[str, Value]) -> Value:
    def call(*values: Any) -> Any:
        return callee(*values[: len(given)], **dict(zip(named, values[len(given) :], strict=True)))

    found = worded(b, call, *given, *named.values())
    return b.call(lists.new_list, found) if callee in LIST_MAKERS else found


def joined(b: Builder, pieces: Sequence[Piece]) -> Value:
    form = "".join(piece.form for piece in pieces)
    return worded(b, form.format, *(piece.value for piece in pieces))


def worded(b: Builder, function: Any, *given: Value) -> Value:
    """As `tabulate`, for a function that may show a design's numbers."""
    inventory = b.program.inventory
    for kind in (kind for value in given for kind in inner_kinds(value.type)):
        if isinstance(kind, Atoms):
            varying = Value((Atoms(kind.numbers & inventory.varying),))
            if not all(isinstance(each, Row) for each in atoms_of(b, varying)):
                raise Refusal("text cannot be made from a whole parameter; use a part of it")
    return tabulate(b, function, *given)
