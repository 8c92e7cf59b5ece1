"""Words that rules make or take apart. Python works out every one that can come, beforehand."""

from collections.abc import Sequence
from enum import EnumMeta, Flag
from typing import Any, NamedTuple

from ...language.card_tables import Row
from ..library import lists
from ..translation.builder import Builder
from ..translation.cells import Refusal
from ..translation.kinds import Atoms, inner_kinds
from ..translation.values import Value, of
from .tables import atoms_of, is_among, tabulate

PURE = (str, repr, ord, chr, format)
OF_ENUMS = (EnumMeta.__len__, Flag.__or__, Flag.__and__, Flag.__xor__, Flag.__invert__)
LONGEST_GROWN, MOST_GROWN = 24, 300  # Letters and words, of those that are added to again.
GROWS = "this text grows past what compiles; keep its parts in a list"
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
    maker = (b.authors_frame or b.frame).node
    given = tuple(_bounded(b, maker, each) for each in given)
    first_new, found = len(inventory.atoms), tabulate(b, function, *given)
    makers = b.program.constants.makers
    sources = {maker}.union(*(makers.get(n, ()) for each in given for n in _numbers_in(each)))
    makers |= dict.fromkeys(range(first_new, len(inventory.atoms)), sources)
    return found


def _numbers_in(value: Value) -> list[int]:
    return sorted(n for kind in value.type if isinstance(kind, Atoms) for n in kind.numbers)


def _bounded(b: Builder, maker: Any, value: Value) -> Value:
    """An expression such as `history + move` is given what it has made, which could never end."""
    constants, atoms = b.program.constants, b.program.inventory.atoms
    taken_back = constants.known.setdefault(("taken back", maker), set())
    refused: set[int] = set()
    for number in _numbers_in(value):
        if maker in constants.makers.get(number, ()) and number not in taken_back:
            is_short = len(str(atoms[number])) < LONGEST_GROWN
            (taken_back if is_short and len(taken_back) < MOST_GROWN else refused).add(number)

    def case(variant: Value) -> Value:
        if not isinstance(variant.kind, Atoms):
            return variant
        kept = variant.kind.numbers - refused
        b.require(is_among(b, variant, kept), Refusal, GROWS)
        return of(Atoms(kept), variant.word)

    return b.split(value, case) if refused else value
