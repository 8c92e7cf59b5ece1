"""The length and the items of lists, tuples and piles. `peek` and `poke` check no index."""

from collections import deque
from dataclasses import replace
from enum import EnumMeta

import numpy as np

from ...language.fields import BITS as BITS_KIND
from ...language.fields import MOVE, Field, storage
from ...language.hooks import TOO_MANY_MOVES
from ..library import lists
from ..translation.builder import Builder, stride_of
from ..translation.cells import ITEM, Node, Refusal
from ..translation.code import (
    INVARIANT,
    SIZE,
    UNLIKELY,
    WORD_BYTES,
    Unreachable,
    Word,
    integer,
    literal_of,
)
from ..translation.constants import bits_of
from ..translation.kinds import (
    BITS,
    BOOL,
    CODE,
    DOUBLE,
    FLOAT,
    I64,
    INT,
    LONG,
    PLAIN,
    POINTER,
    Atoms,
    Frozen,
    Ref,
    Tuple,
    Type,
    View,
    is_number,
    is_static,
    is_whole,
    join_all,
)
from ..translation.values import Value, items_of, number, of, tuple_of
from . import numbers
from .classes import class_of, method_of, noun
from .objects import ORIGIN, clear_marks, kept
from .tables import tabulate, thawed

LENGTH, ROOM, DATA, HEADER_WORDS = range(ORIGIN + 1, ORIGIN + 5)  # The words of a list.
LEAST_ROOM = 8
CONSTANT = (
    "this is a constant or a parameter, which rules cannot change; change a copy, as list(xs)"
)
WHOLE_ARRAY = "a numpy array compiles only item by item; make it a list, with tolist()"
SEQUENCES = (list, tuple, str, deque, np.ndarray)


class Misfit(Refusal):
    """A declared field is used in a way that its declaration does not allow."""


def is_sequence(b: Builder, value: Value) -> bool:
    return issubclass(class_of(b, value.kind), SEQUENCES)


def opened(b: Builder, value: Value) -> Value:
    """A sequence in a form that has items."""
    return thawed(b, value) if isinstance(value.kind, Atoms) else value


def new_list(b: Builder, node: Node, room: Word) -> Value:
    code, item = b.code, node.cells[ITEM].read()
    known, header = literal_of(room), HEADER_WORDS * WORD_BYTES
    made = b.allocate(integer(header + int(known or 0) * stride_of(item)))
    clear_marks(b, made)
    code.store(integer(0), _word(b, made, LENGTH), "length")
    code.store(room, _word(b, made, ROOM), "room")
    data = b.allocate_items(room, item) if known is None else code.at(made, header)
    code.store(data, _word(b, made, DATA), "data")
    return of(Ref(node), made)


def _word(b: Builder, pointer: Word, place: int) -> Word:
    return b.code.at(pointer, place, WORD_BYTES)


def length(b: Builder, value: Value) -> Word:
    def case(variant: Value) -> Value:
        b.touch(kind := variant.kind)
        if isinstance(kind, View):
            if kind.field.grows and len(kind.field.shape) == 1:
                return _pile_length(b, kind, variant.word)
            return of(INT, variant.words[1])
        if isinstance(kind, Frozen):
            return of(INT, variant.words[1])
        if isinstance(kind, Tuple) and kind.holder >= PLAIN:
            return number(len(kind.items))
        if isinstance(kind, Ref) and kind.node.is_list:
            return of(INT, b.code.load(I64, _word(b, variant.word, LENGTH), "length", SIZE))
        if isinstance(kind, Atoms) and issubclass(class_of(b, kind), EnumMeta):
            return tabulate(b, len, variant)
        if isinstance(kind, Atoms) and is_sequence(b, variant):
            return of(INT, thawed(b, variant).words[1])
        if method := method_of(b, kind, "__len__"):
            return of(INT, numbers.whole(b, b.call(method, variant)))
        raise b.fail(TypeError, f"{noun(b, kind)} has no length")

    return b.by_class(value, case).word


def _pile_length(b: Builder, pile: View, where: Word) -> Value:
    counter = _stored_type(_counter(pile.field))
    count = b.code.load(counter, where, f"{_role(pile)} length", SIZE if counter == I64 else "")
    return of(INT, b.code.cast("zext", count, I64))


def checked_index(b: Builder, value: Value, index: Value) -> Word:
    """Apply Python's rules for an index, at the price of one comparison for a usual one."""
    code, kind, at = b.code, value.kind, numbers.whole(b, index, "an index")
    if isinstance(kind, View) and not kind.field.checked:
        return at
    size, known = length(b, value), literal_of(at)

    def from_the_end() -> Value:
        wrapped = code.op("add", at, size)
        # The first test lets LLVM drop this branch for an index that cannot be negative.
        for test in code.compare("slt", at, integer(0)), code.compare("sge", wrapped, integer(0)):
            b.require(test, IndexError, "list index out of range")
        return of(INT, wrapped)

    if known is not None and known < 0:
        return from_the_end().word
    return b.when(code.compare("uge", at, size), from_the_end, lambda: of(INT, at), UNLIKELY).word


def peek(b: Builder, value: Value, index: Word) -> Value:
    code, kind = b.code, (value := opened(b, value)).kind
    b.touch(kind)
    if isinstance(kind, View):
        where, field = _address(b, value, index), kind.field
        if len(field.shape) > 1:
            return of(
                replace(kind, field=replace(field, shape=field.shape[1:])), where, *value.words[2:]
            )
        return _load(b, field, where, _role(kind))
    if isinstance(kind, Tuple):
        return _pick(b, items_of(value), index)
    if isinstance(kind, Frozen):
        return b.load(kind.item, code.at(value.word, index, stride_of(kind.item)), "item")
    assert isinstance(kind, Ref)
    item = kind.node.cells[ITEM].read()
    return b.load(item, _item_at(b, value, index, item), "item")


def _item_at(b: Builder, value: Value, index: Word, item: Type) -> Word:
    return b.code.at(data_of(b, value), index, stride_of(item))


def _pick(b: Builder, items: list[Value], index: Word) -> Value:
    if not items:
        raise Unreachable
    if (known := literal_of(index)) is not None:
        return items[min(int(known), len(items) - 1)]
    if any(is_static(item.type) for item in items):
        return b.choice(index, items)
    code, whole = b.code, join_all(item.type for item in items)
    items = [b.convert(item, whole) for item in items]
    words = [word for item in items for word in item.words]
    if all(literal_of(word) is not None for word in words):
        table = b.program.constants.table([*map(bits_of, words)])
        return b.load(whole, code.at(table, index, stride_of(whole)), "", INVARIANT)
    found = items[0].words
    for place, item in enumerate(items[1:], 1):
        is_it = code.compare("eq", index, integer(place))
        found = tuple(code.select(is_it, *pair) for pair in zip(item.words, found, strict=True))
    return Value(whole, found)


def _changeable(b: Builder, value: Value) -> Node | View:
    kind = value.kind
    if isinstance(kind, Ref):
        return kind.node
    if isinstance(kind, View) and not kind.field.frozen:
        return kind
    if issubclass(class_of(b, kind), tuple | str) and not isinstance(kind, View):
        raise b.fail(TypeError, f"{noun(b, kind)} cannot be changed")
    raise Refusal(CONSTANT)


def poke(b: Builder, value: Value, index: Word, item: Value) -> None:
    if isinstance(held := _changeable(b, value), Node):
        item = kept(b, item, held.cells[ITEM])
        b.code.store_words(item.words, _item_at(b, value, index, item.type), "item")
    elif len(held.field.shape) > 1:
        raise misfit(b, held.family, held.name, "its rows are moved")
    else:
        store_number(b, held.field, _address(b, value, index), held.family, held.name, item)


def resize(b: Builder, value: Value, size: Word) -> None:
    """There must be room."""
    if isinstance(held := _changeable(b, value), Node):
        b.code.store(size, _word(b, value.word, LENGTH), "length")
    else:
        counter = _stored_type(_counter(_pile(b, held).field))
        b.code.store(b.code.cast("trunc", size, counter), value.word, f"{_role(held)} length")


def reserve(b: Builder, value: Value, size: Word) -> None:
    code = b.code
    if isinstance(held := _changeable(b, value), View):
        if _pile(b, held).field.kind == MOVE:
            b.require(code.compare("sle", size, value.words[1]), ValueError, TOO_MANY_MOVES)
        else:
            b.require(code.compare("sle", size, value.words[1]), IndexError, "this pile is full")
        return
    room = code.load(I64, _word(b, value.word, ROOM), "room")
    with code.only_if(code.compare("sgt", size, room), UNLIKELY):
        stride = number(stride_of(held.cells[ITEM].read()))
        b.outlined("grow", _grow, of(Frozen(()), value.word, size), stride)


def _grow(b: Builder, wanted: Value, stride: Value) -> None:
    code, (header, size) = b.code, wanted.words
    b.require(code.compare("ult", size, integer(2**40)), MemoryError, "this list is too long")
    room = code.op("mul", size, integer(2))
    data = b.allocate(code.op("mul", room, stride.word))
    used = code.op("mul", code.load(I64, _word(b, header, LENGTH), "length"), stride.word)
    code.copy_bytes(data, code.load(POINTER, _word(b, header, DATA), "data"), used, "item")
    code.store(data, _word(b, header, DATA), "data")
    code.store(room, _word(b, header, ROOM), "room")


def _pile(b: Builder, view: View) -> View:
    if not view.field.grows or len(view.field.shape) > 1:
        raise misfit(b, view.family, view.name, "its length changes")
    return view


def append(b: Builder, value: Value, item: Value) -> None:
    size = length(b, value)
    longer = b.code.op("add nsw", size, integer(1))
    reserve(b, value, longer)
    poke(b, value, size, item)
    resize(b, value, longer)


def misfit(b: Builder, family: str, name: str, cause: str) -> Refusal:
    """A field of State can become an ordinary list. Any other has to be refused."""
    if family == "State":
        b.program.storage.loosen(name)
    return Misfit(f"{name} is declared to hold numbers in a fixed place, but {cause}")


def unpack(b: Builder, value: Value, count: int, star: int | None) -> list[Value]:
    """`count` values, of which the one at `star` is a list of all that the others leave."""
    least, message = count - (star is not None), f"there are not {count} values to unpack"

    def case(variant: Value) -> Value:
        if not is_sequence(b, variant):
            variant = b.call(lists.new_list, variant)
        variant = opened(b, variant)
        size = length(b, variant)
        b.require(
            b.code.compare("eq" if star is None else "sge", size, integer(least)),
            ValueError,
            message,
        )
        if star is None:
            return tuple_of([peek(b, variant, integer(place)) for place in range(count)])
        known, after = literal_of(size), range(star - least, 0)
        ends = [
            b.code.op("add", size, integer(x)) if known is None else integer(int(known) + x)
            for x in after
        ]
        first = [peek(b, variant, integer(place)) for place in range(star)]
        if isinstance(variant.kind, Tuple):
            rest = b.call(
                lists.new_list,
                tuple_of(items_of(variant)[star : len(variant.kind.items) - len(after)]),
            )
        else:
            rest = b.call(lists.between, variant, number(star), number(len(after)))
        return tuple_of([*first, rest, *(peek(b, variant, at) for at in ends)])

    return items_of(b.by_class(value, case))


# Numbers that lie in a record


def _role(view: View) -> str:
    """The options that agents are offered are those of the match loop, under another name."""
    return "move" if view.field.kind == MOVE else f"{view.family} {view.name}"


def _counter(field: Field) -> Field:
    return replace(field, kind="int64") if field.kind == MOVE else field


def _stored_type(field: Field) -> str:
    kind = storage(field.kind)
    return {"float64": DOUBLE, "float32": "float"}.get(kind.name) or f"i{8 * kind.itemsize}"


def _address(b: Builder, value: Value, index: Word) -> Word:
    code, view = b.code, value.kind
    assert isinstance(view, View)
    field, sizes = view.field, value.words[2:]
    if not sizes and field.grows:
        index = code.op("add nsw", index, integer(1))
    for axis, size in enumerate(sizes, 1):
        has_length = field.grows and axis == len(sizes)
        index = code.op(
            "mul nsw", index, code.op("add nsw", size, integer(1)) if has_length else size
        )
    return code.at(value.word, index, storage(field.kind).itemsize)


def load_number(b: Builder, field: Field, where: Word, family: str, name: str) -> Value:
    return _load(b, field, where, f"{family} {name}")


def _load(b: Builder, field: Field, where: Word, role: str) -> Value:
    code, kind = b.code, storage(field.kind).kind
    is_fixed = field.frozen and field.kind != MOVE and not field.grows
    word = code.load(_stored_type(field), where, role, INVARIANT if is_fixed else "")
    if field.kind == MOVE or field.kind.startswith(BITS_KIND):
        return of(CODE if field.kind == MOVE else BITS, word)
    if kind == "b":
        return of(BOOL, code.compare("ne", word, "i8 0"))
    if kind == "f":
        return of(FLOAT, code.cast("fpext", word, DOUBLE))
    return of(INT, code.cast("sext" if kind == "i" else "zext", word, I64))


def store_number(
    b: Builder, field: Field, where: Word, family: str, name: str, value: Value
) -> None:
    code, kind, stored = b.code, storage(field.kind).kind, _stored_type(field)
    if field.kind == MOVE:
        code.store(b.program.storage.encode(b, value), where, "move")
        return

    def case(variant: Value) -> None:
        if variant.kind == CODE:
            b.split(variant, case)
            return
        fits = {"b": variant.kind == BOOL, "f": is_number(variant.kind)}.get(
            kind, is_whole(variant.kind)
        )
        if not fits and not (kind == "b" and is_whole(variant.kind) and family != "State"):
            raise misfit(b, family, name, f"it is given {noun(b, variant.kind)}")
        if family == "State":
            _note_kind(b, field, name, variant)
        if kind == "f":
            word = code.cast("fptrunc", numbers.as_float(b, variant), stored)
        elif kind == "b":
            word = code.cast("zext", numbers.is_nonzero(b, b.settled(variant)), stored)
        elif field.kind.startswith(BITS_KIND):
            word = numbers.low_bits(b, variant)
        else:
            word = _narrowed(b, field, b.settled(numbers.as_int(b, variant)).word)
        code.store(word, where, f"{family} {name}")

    b.split(value, case, raw=True)


def _note_kind(b: Builder, field: Field, name: str, value: Value) -> None:
    """A field gives a number back as its own kind, whereas Python keeps the one it was given."""
    is_bits, given = field.kind.startswith(BITS_KIND), INT if value.kind == LONG else value.kind
    own = BITS if is_bits else {"b": BOOL, "f": FLOAT}.get(storage(field.kind).kind, INT)
    if is_bits != (given == BITS) or field.kind == "float32":  # Their arithmetic differs.
        b.program.storage.loosen(name)
    elif given != own:
        b.program.storage.blur(name, given)


def _narrowed(b: Builder, field: Field, word: Word) -> Word:
    code, kind = b.code, storage(field.kind).kind
    narrow = code.cast("trunc", word, _stored_type(field))
    if field.checked and narrow != word:
        back = code.cast("sext" if kind == "i" else "zext", narrow, I64)
        b.require(
            code.compare("eq", back, word),
            OverflowError,
            f"this number does not fit in {field.kind}",
        )
    return narrow


def frozen(b: Builder, items: Value) -> Value:
    """A tuple of what a list holds. Nothing else may have the list."""
    kind = items.kind
    assert isinstance(kind, Ref)
    return of(Frozen(kind.node.cells[ITEM].read()), data_of(b, items), length(b, items))


def data_of(b: Builder, items: Value) -> Word:
    """The address of a list's first item."""
    return b.code.load(POINTER, _word(b, items.word, DATA), "data")
