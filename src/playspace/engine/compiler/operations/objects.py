"""Objects that rules make: where their attributes lie, and which of them are ever changed."""

import dataclasses
from functools import cache

from ..translation.builder import Builder, stride_of
from ..translation.cells import Cell, Node
from ..translation.code import TRUE, WORD_BYTES, Word, integer
from ..translation.kinds import I64, Record, Ref, inner_kinds
from ..translation.origins import is_library
from ..translation.runtime import at_runtime
from ..translation.syntax.variables import note_views
from ..translation.values import Value, of
from .classes import class_of, is_frozen

# An object starts with the save that it was last part of, the site at which it was last put
# somewhere, and a bit for each attribute that is set. A list starts with the first two.
STAMP, ORIGIN, IS_SET, HEADER_WORDS = range(4)
CONSTRUCTORS = ("__init__", "__post_init__")


def node_of(value: Value) -> Node:
    kind = value.kind
    assert isinstance(kind, Ref)
    kind.node.watch()
    return kind.node


def may_change(b: Builder, value: Value) -> bool:
    """Can it be the same object later, and hold something else?"""
    return any(
        (isinstance(kind, Ref) and not is_frozen(class_of(b, kind)))
        or (isinstance(kind, Record) and kind.layout.family != "Design")
        for kind in inner_kinds(value.type)
    )


def note_change(b: Builder, value: Value) -> None:
    """The library changes only what it is making, or what it is told to."""
    if not is_library(b.frame.function):
        mark_changed(b, value)


def mark_changed(b: Builder, value: Value) -> None:
    mark_unique(value)
    for kind in value.type:
        b.touch(kind, is_change=True)
    if any(isinstance(kind, Ref) and kind.node.is_stored for kind in value.type):
        b.code.store(integer(1), at_runtime(b.code, "_changed"), "_changed")


def mark_unique(value: Value) -> None:
    for kind in value.type:
        if isinstance(kind, Ref):
            kind.node.watch()
            kind.node.make_unique()


def clear_marks(b: Builder, made: Word) -> None:
    b.code.store_words([integer(0), integer(0)], made, "marks")


def kept(b: Builder, item: Value, cell: Cell) -> Value:
    """The value, ready to be put in a list, an object or a field."""
    note_views(b, item.type)
    if len(item.type) == 1 and isinstance(item.kind, Ref) and b.authors_frame:
        site = integer(b.site(Exception, ""))
        b.code.store(site, b.code.at(item.word, ORIGIN, WORD_BYTES), "marks")
    return b.fitted(b.settled(item), cell)


def new_object(b: Builder, node: Node) -> Value:
    node.watch()
    size = WORD_BYTES * HEADER_WORDS + sum(stride_of(cell.read()) for cell in node.cells.values())
    made = b.allocate(integer(size))
    clear_marks(b, made)
    b.code.store(integer(0), b.code.at(made, IS_SET, WORD_BYTES), "is set")
    return of(Ref(node), made)


@cache
def _always_set(holder: type) -> set[str] | None:
    """The attributes that need no bit, or None for all."""
    if holder.__module__.startswith("playspace.engine.compiler.library"):
        return None
    if not dataclasses.is_dataclass(holder) or not holder.__dataclass_params__.init:  # type: ignore[attr-defined]
        return set()
    return {each.name for each in dataclasses.fields(holder) if each.init}


def _place(b: Builder, value: Value, name: str) -> tuple[Word, Word | None]:
    """Its address, and its bit if it needs one."""
    node = node_of(value)
    before = [each for each in sorted(node.cells) if each < name]
    offset = WORD_BYTES * HEADER_WORDS + sum(stride_of(node.cells[each].read()) for each in before)
    certain = _always_set(node.holder)
    bit = None if certain is None or name in certain else integer(1 << len(before) % 64)
    return b.code.at(value.word, offset), bit


def is_set(b: Builder, value: Value, name: str) -> Word:
    code, (_, bit) = b.code, _place(b, value, name)
    if not bit:
        return TRUE
    bits = code.load(I64, code.at(value.word, IS_SET, WORD_BYTES), "is set")
    return code.compare("ne", code.op("and", bits, bit), integer(0))


def load_attribute(b: Builder, value: Value, name: str) -> Value:
    b.touch(value.kind)
    message = f"{name} has no value; give it one in __init__"
    b.require(is_set(b, value, name), AttributeError, message)
    where, _ = _place(b, value, name)
    return b.load(node_of(value).cells[name].read(), where, f"attribute {name}")


def store_attribute(b: Builder, value: Value, name: str, item: Value) -> None:
    item = kept(b, item, node_of(value).cell(name))
    code, (where, bit) = b.code, _place(b, value, name)
    code.store_words(item.words, where, f"attribute {name}")
    if bit:
        at = code.at(value.word, IS_SET, WORD_BYTES)
        code.store(code.op("or", code.load(I64, at, "is set"), bit), at, "is set")


def start_visits(b: Builder) -> None:
    """Begin to go through some lists and objects, each of which should be met only once."""
    code, stamp = b.code, at_runtime(b.code, "_saves")
    code.store(code.op("add", code.load(I64, stamp, "_saves"), integer(1)), stamp, "_saves")


def visit(b: Builder, value: Value) -> Word:
    """Stamp it, and say whether it has been met since `start_visits`."""
    code = b.code
    stamp = code.load(I64, at_runtime(code, "_saves"), "_saves")
    where = code.at(value.word, STAMP, WORD_BYTES)
    was_met = code.compare("eq", code.load(I64, where, "marks"), stamp)
    code.store(stamp, where, "marks")
    return was_met
