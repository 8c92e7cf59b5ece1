"""Compiled values to and from their stored form. `packing.py` is the Python twin."""

import copy
import dataclasses
from collections.abc import Callable
from functools import reduce

from ....errors import Outgrown
from ..library import lists, mappings, sets
from ..operations import numbers, objects, sequences, tables, tagged
from ..operations.attributes import get_attribute
from ..operations.classes import class_of, is_frozen
from ..translation.builder import Builder
from ..translation.cells import ITEM, Refusal
from ..translation.code import (
    FALSE,
    INVARIANT,
    LIKELY,
    SHORT_LOOP,
    TRUE,
    WORD_BYTES,
    Word,
    integer,
    real,
    truth,
)
from ..translation.kinds import (
    BOOL,
    CODE,
    DOUBLE,
    FLOAT,
    I1,
    I64,
    INT,
    PLAIN,
    POINTER,
    Atoms,
    Frozen,
    Kind,
    Ref,
    Tuple,
    Type,
    is_whole,
)
from ..translation.runtime import at_runtime
from ..translation.values import Value, atom, of, tuple_of
from . import packing
from .packing import CHUNK, MOVE_BITS, SHORTEST_NUMBER, THOUSANDTHS, TOO_LARGE, MoveForm, ordered
from .shapes import Stored, is_one_word, slot_when_stored

ZERO, ONE = integer(0), integer(1)
SMALL_NUMBERS = [part for number in range(64) for part in packing.bits_of(number)]
ILLEGAL = "an agent chose an illegal move"


def misfit_in(name: str) -> tuple[type, str]:
    way_out = "keep to numbers, words, cards, and lists, dicts, sets and records of them"
    return Refusal, f"{name} holds something that cannot be kept between moves; {way_out}"


class Words:
    """A field's words, from `start` up to `end`."""

    def __init__(self, b: Builder, name: str, start: Word, end: Word = "") -> None:
        self.b, self.name, self.end, self.cursor = b, name, end, b.code.variable(POINTER)
        b.code.store(start, self.cursor)

    def misfit(self) -> tuple[type, str]:
        return misfit_in(self.name)

    def _next(self) -> Word:
        at = self.b.code.load(POINTER, self.cursor)
        self.b.code.store(self.b.code.at(at, WORD_BYTES), self.cursor)
        return at

    def put_integer(self, word: Word) -> None:
        self.b.require(self.b.code.compare("ult", at := self._next(), self.end), Outgrown, "room")
        self.b.code.store(word, at, "saved")

    def get_integer(self) -> Word:
        return self.b.code.load(I64, self._next(), "saved")

    def takes_whole(self, item: Type, shape: Type) -> bool:
        """Do a list's items lie in memory just as they are stored?"""
        return item == shape and is_one_word(shape)

    def put_words(self, source: Word, count: Word) -> None:
        code, start = self.b.code, self.b.code.load(POINTER, self.cursor)
        code.store(end := code.at(start, count, WORD_BYTES), self.cursor)
        self.b.require(code.compare("ule", end, self.end), Outgrown, "room")
        _copy_chunks(self.b, start, source, count)

    def get_words(self, target: Word, count: Word) -> None:
        code, start = self.b.code, self.b.code.load(POINTER, self.cursor)
        code.store(code.at(start, count, WORD_BYTES), self.cursor)
        _copy_chunks(self.b, target, start, count)

    def put_choice(self, place: Word, count: int) -> None:
        if count > 1:
            self.put_integer(place)

    def get_choice(self, count: int) -> Word:
        return self.get_integer() if count > 1 else ZERO

    def put_atom(self, value: Value, kind: Atoms) -> None:
        self.put_integer(value.word)

    def get_atom(self, kind: Atoms) -> Word:
        return self.get_integer()

    def put_float(self, word: Word) -> None:
        self.put_integer(self.b.code.cast("bitcast", word, I64))

    def get_float(self) -> Word:
        return self.b.code.cast("bitcast", self.get_integer(), DOUBLE)


def _copy_chunks(b: Builder, target: Word, source: Word, count: Word) -> None:
    """It goes up to a chunk past the end, which is quicker for short lists than to stop there."""
    code, size = b.code, CHUNK * WORD_BYTES
    done, again, after = code.variable(I64), code.block(), code.block()
    code.store(ZERO, done)
    code.jump(again)
    code.label = again
    at = code.load(I64, done)
    ends = (code.emit(POINTER, f"getelementptr i64, {each}, {at}") for each in (target, source))
    code.intrinsic("llvm.memcpy.inline.p0.p0.i64", "void", *ends, integer(size), FALSE)
    code.store(further := code.op("add", at, integer(CHUNK)), done)
    code.branch(code.compare("ult", further, count), again, after, SHORT_LOOP)
    code.label = after


class MoveBits(Words):
    def __init__(self, b: Builder, code: Word = ZERO) -> None:
        self.b, self.code, self.used = b, b.code.variable(I64), b.code.variable(I64)
        b.code.store(code, self.code)
        b.code.store(ZERO, self.used)

    def misfit(self) -> tuple[type, str]:
        return ValueError, ILLEGAL

    def takes_whole(self, item: Type, shape: Type) -> bool:
        return False

    def finish(self) -> Word:
        code = self.b.code
        fits = code.compare("ule", code.load(I64, self.used), integer(MOVE_BITS))
        self.b.require(fits, Refusal, TOO_LARGE)
        return code.load(I64, self.code)

    def _put(self, bits: Word, count: Word) -> None:
        code = self.b.code
        used = code.load(I64, self.used)
        shifted = code.op("shl", bits, code.op("and", used, integer(63)))
        code.store(code.op("or", code.load(I64, self.code), shifted), self.code)
        code.store(code.op("add", used, count), self.used)

    def _get(self, count: Word) -> Word:
        code = self.b.code
        rest = code.load(I64, self.code)
        code.store(code.op("lshr", rest, count), self.code)
        return code.op("and", rest, code.op("sub", code.op("shl", ONE, count), ONE))

    def put_choice(self, place: Word, count: int) -> None:
        if count > 1:
            self._put(place, integer((count - 1).bit_length()))

    def get_choice(self, count: int) -> Word:
        return self._get(integer((count - 1).bit_length())) if count > 1 else ZERO

    def put_atom(self, value: Value, kind: Atoms) -> None:
        places = {number: place for place, number in enumerate(ordered(kind.numbers))}
        own = [places.get(number, 0) for number in tables.numbers_of(value)]
        self.put_choice(tables.by_atom(self.b, value, own), len(places))

    def get_atom(self, kind: Atoms) -> Word:
        b, place = self.b, self.get_choice(len(kind.numbers))
        table = b.program.constants.table(ordered(kind.numbers))
        return b.code.load(I64, b.code.at(table, place, WORD_BYTES))

    def put_integer(self, word: Word) -> None:
        code, table = self.b.code, self.b.program.constants.table(SMALL_NUMBERS)

        def look_up() -> None:
            self._put(
                *code.load_words([I64, I64], code.at(table, word, 2 * WORD_BYTES), "", INVARIANT)
            )

        is_small = code.compare("ult", word, integer(len(SMALL_NUMBERS) // 2))
        self.b.when(is_small, look_up, lambda: self._put_any_integer(word), LIKELY)

    def _put_any_integer(self, word: Word) -> None:
        code = self.b.code
        folded = code.op("xor", code.op("shl", word, ONE), code.op("ashr", word, integer(63)))
        capped = code.intrinsic("llvm.umin.i64", I64, folded, integer(2**62))
        shifted = code.op("add", capped, integer(1 << SHORTEST_NUMBER - 1))
        lower = code.op("sub", integer(63), code.intrinsic("llvm.ctlz.i64", I64, shifted, TRUE))
        zeros = code.op("sub", lower, integer(SHORTEST_NUMBER - 1))
        rest = code.op("shl", code.op("xor", shifted, code.op("shl", ONE, lower)), ONE)
        size = code.op("add", code.op("add", zeros, lower), ONE)
        self._put(code.op("shl", code.op("or", rest, ONE), zeros), size)

    def get_integer(self) -> Word:
        code = self.b.code
        zeros = code.intrinsic("llvm.cttz.i64", I64, code.load(I64, self.code), TRUE)
        self._get(code.op("add", zeros, ONE))
        lower = code.op("add", zeros, integer(SHORTEST_NUMBER - 1))
        shifted = code.op("or", self._get(lower), code.op("shl", ONE, lower))
        folded = code.op("sub", shifted, integer(1 << SHORTEST_NUMBER - 1))
        return code.op(
            "xor", code.op("lshr", folded, ONE), code.op("sub", ZERO, code.op("and", folded, ONE))
        )

    def put_float(self, word: Word) -> None:
        code = self.b.code
        whole = code.intrinsic("llvm.rint.f64", DOUBLE, code.op("fmul", word, real(THOUSANDTHS)))
        is_exact = code.compare("oeq", code.op("fdiv", whole, real(THOUSANDTHS)), word)
        self.b.require(
            is_exact, Refusal, "a fraction in a move has at most three decimals; round it"
        )
        self.put_integer(numbers.truncated(self.b, whole).word)

    def get_float(self) -> Word:
        code = self.b.code
        return code.op("fdiv", code.cast("sitofp", self.get_integer(), DOUBLE), real(THOUSANDTHS))


def write(b: Builder, out: Words, value: Value, shape: Type) -> None:
    def case(variant: Value) -> None:
        if not (kind := _fitting(variant.kind, shape)):
            raise b.fail(*out.misfit())
        out.put_choice(integer(shape.index(kind)), len(shape))
        _write_kind(b, out, variant, kind)

    if isinstance(out, MoveBits):
        value = b.by_class(value, lambda variant: _as_listed(b, variant, shape))
    b.split(value, case)


def _as_listed(b: Builder, value: Value, shape: Type) -> Value:
    """Equal moves have one code, so a card that a rule makes stands for the constant it equals."""
    holder, atoms = class_of(b, value.kind), b.program.inventory.atoms
    if not is_frozen(holder):
        return value
    listed = {n for kind in shape if isinstance(kind, Atoms) for n in kind.numbers}
    if isinstance(value.kind, Atoms):
        if value.kind.numbers <= listed or not dataclasses.is_dataclass(holder):
            return value
        is_listed = tables.is_among(b, value, listed)
        return b.when(is_listed, lambda: value, lambda: b.call(copy.copy, value))
    peers = [atom(n) for n in sorted(listed) if type(atoms[n]) is holder]
    return b.call(lists.equal_among, tuple_of(peers), value) if peers else value


def one_word(b: Builder, value: Value, name: str, kind: Kind) -> Word:
    """For a field that needs no more."""

    def case(variant: Value) -> Value:
        b.require(truth(bool(_fitting(variant.kind, (kind,)))), *misfit_in(name))
        if isinstance(kind, Atoms):
            b.require(tables.is_among(b, variant, kind.numbers), *misfit_in(name))
        return of(
            kind, numbers.low_bits(b, variant) if kind != BOOL else numbers.is_nonzero(b, variant)
        )

    return b.split(value, case).word


def _fitting(kind: Kind, shape: Type) -> Kind | None:
    slots = [slot_when_stored(kind)]
    if is_whole(kind):
        slots += [INT.slot, *(each.slot for each in shape if is_whole(each))]
    elif isinstance(kind, Tuple) and kind.holder >= PLAIN:
        slots += [
            Frozen(()).slot,
            *(x.slot for x in shape if x.slot[::2] == ("tuple", len(kind.items))),
        ]
    elif slots[0] == Frozen(()).slot:
        slots += [each.slot for each in shape if isinstance(each, Tuple)]
    return next((each for slot in slots for each in shape if each.slot == slot), None)


def _write_kind(b: Builder, out: Words, value: Value, kind: Kind) -> None:
    if isinstance(kind, Atoms):
        b.require(tables.is_among(b, value, kind.numbers), *out.misfit())
        out.put_atom(value, kind)
    elif isinstance(kind, Tuple):
        for item, shape in zip(
            sequences.unpack(b, value, len(kind.items), None), kind.items, strict=True
        ):
            write(b, out, item, shape)
    elif isinstance(kind, Frozen):
        _write_items(b, out, value, kind.item)
    elif isinstance(kind, Stored):
        _write_stored(b, out, value, kind)
    elif kind == FLOAT:
        out.put_float(value.word)
    elif kind == BOOL:
        out.put_choice(b.code.cast("zext", numbers.is_nonzero(b, value), I64), 2)
    else:
        out.put_integer(numbers.low_bits(b, value))


def _write_items(b: Builder, out: Words, value: Value, shape: Type) -> None:
    out.put_integer(length := sequences.length(b, value))
    if isinstance(value.kind, Ref) and out.takes_whole(value.kind.node.cells[ITEM].read(), shape):
        out.put_words(sequences.data_of(b, value), length)
        return
    b.code.count(
        ZERO, lambda: length, lambda at: write(b, out, sequences.peek(b, value, at), shape)
    )


def _write_stored(b: Builder, out: Words, value: Value, kind: Stored) -> None:
    if kind.is_unique:
        require_one_place(b, value, out.name)
    for name, shape in kind.parts:
        if kind.is_list:
            _write_items(b, out, value, shape)
        elif issubclass(kind.holder_in(b.program.inventory.atoms), sets.FrozenSet):
            write(b, out, b.call(sets.FrozenSet._in_order, value), shape)
        else:
            write(b, out, get_attribute(b, value, name), shape)


def require_one_place(b: Builder, value: Value, name: str) -> None:
    """Saved twice, it would come back as two."""
    code = b.code
    with code.only_if(objects.visit(b, value)):
        origin = code.load(I64, code.at(value.word, objects.ORIGIN, WORD_BYTES), "marks")
        code.store(origin, at_runtime(code, "_place"), "_place")
        way_out = "keep a copy, as list(xs) gives, or its place or name"
        raise b.fail(
            Refusal,
            f"a move ends with one list or object in two places of State, one in {name}; {way_out}",
        )


def read(b: Builder, source: Words, shape: Type) -> Value:
    def case(kind: Kind) -> Callable[[], Value]:
        def step() -> Value:
            with b.apart(kind.slot):
                return _read_kind(b, source, kind)

        return step

    cases = [((place,), case(kind)) for place, kind in enumerate(shape)]
    return b.switch(source.get_choice(len(shape)), cases)


def _read_kind(b: Builder, source: Words, kind: Kind) -> Value:
    if isinstance(kind, Atoms):
        return of(kind, source.get_atom(kind))
    if isinstance(kind, Tuple):
        items = [_read_part(b, source, at, x) for at, x in enumerate(kind.items)]
        return tagged.with_forms(b, tuple_of(items, kind.holder), kind)
    if isinstance(kind, Frozen):
        made = sequences.frozen(b, _read_items(b, source, list, kind.item))
        return of(Frozen(made.kind.item, kind.is_list), *made.words)  # type: ignore[attr-defined]
    if isinstance(kind, Stored):
        return _read_stored(b, source, kind)
    if kind == BOOL:
        return of(BOOL, b.code.cast("trunc", source.get_choice(2), I1))
    return of(kind, source.get_float() if kind == FLOAT else source.get_integer())


def _read_part(b: Builder, source: Words, mark: object, shape: Type) -> Value:
    with b.apart(mark):
        return read(b, source, shape)


def _read_items(b: Builder, source: Words, holder: type, shape: Type) -> Value:
    length = source.get_integer()
    (node := b.node(holder)).make_stored()
    if is_one_word(shape):
        node.cells[ITEM].widen(shape)
    made = sequences.new_list(b, node, b.code.op("add", length, integer(CHUNK)))

    def read_item(place: Word) -> None:
        sequences.poke(b, made, place, _read_part(b, source, "item", shape))

    if source.takes_whole(node.cells[ITEM].read(), shape):
        source.get_words(sequences.data_of(b, made), length)
    else:
        b.code.count(ZERO, lambda: length, read_item)
    sequences.resize(b, made, length)
    return made


def _read_stored(b: Builder, source: Words, kind: Stored) -> Value:
    holder = kind.holder_in(b.program.inventory.atoms)
    if kind.is_list:
        return _read_items(b, source, holder, kind.parts[0][1])
    (node := b.node(holder)).make_stored()
    made = objects.new_object(b, node)
    for name, shape in kind.parts:
        objects.store_attribute(b, made, name, _read_part(b, source, name, shape))
    if issubclass(holder, mappings.Keyed):
        b.call(mappings.Keyed._start_index, made)
    return made


def encode(b: Builder, move: Value, form: MoveForm) -> Word:
    def case(variant: Value) -> Value:
        if variant.kind == CODE:
            return of(INT, variant.word)
        if form.parts is None:
            return b.outlined("encode", lambda b, x: _in_bits(b, x, form), b.settled(variant))
        return _in_parts(b, b.settled(variant), form)

    return b.split(move, case, raw=True).word


def _in_bits(b: Builder, move: Value, form: MoveForm) -> Value:
    write(b, out := MoveBits(b), move, form.shape)
    return of(INT, out.finish())


def _in_parts(b: Builder, move: Value, form: MoveForm) -> Value:
    code = b.code
    if not form.parts:
        return of(INT, move.word if move.kind == INT else _part(b, move))
    if not sequences.is_sequence(b, move):
        raise b.fail(ValueError, ILLEGAL)
    parts = [_part(b, each) for each in sequences.unpack(b, move, form.parts, None)]

    def packed() -> Value:
        shifted = (code.op("shl", x, integer(form.width * at)) for at, x in enumerate(parts))
        return of(INT, reduce(lambda x, y: code.op("or", x, y), shifted))

    def spelt_out() -> Value:
        whole = tuple_of([of(INT, each) for each in parts])
        bits = b.outlined("encode", lambda b, x: _in_bits(b, x, form), whole)
        return of(INT, code.op("or", bits.word, integer(2**63)))

    widest = reduce(lambda x, y: code.op("or", x, y), parts)
    fits = code.compare("ult", widest, integer(1 << form.width))
    return b.when(fits, packed, spelt_out, LIKELY)


def _part(b: Builder, value: Value) -> Word:
    def case(variant: Value) -> Value:
        if not is_whole(variant.kind):
            raise b.fail(ValueError, ILLEGAL)
        return of(INT, numbers.low_bits(b, variant))

    return b.split(value, case).word


def decode(b: Builder, word: Word, form: MoveForm) -> Value:
    code = b.code

    def from_bits() -> Value:
        bits = of(INT, code.op("and", word, integer(2**63 - 1)))
        return b.outlined("decode", lambda b, x: read(b, MoveBits(b, x.word), form.shape), bits)

    def from_parts() -> Value:
        mask = integer((1 << form.width) - 1)
        shifts = (integer(form.width * place) for place in range(form.parts or 0))
        words = [code.op("and", code.op("lshr", word, x), mask) for x in shifts] or [word]
        pairs = zip(words, form.numbers, strict=True)
        parts = [of(kind, code.cast("trunc", x, kind.words[0])) for x, (kind,) in pairs]
        return tuple_of(parts, form.shape[0].holder) if form.parts else parts[0]  # type: ignore[attr-defined]

    if form.parts is None:
        return from_bits()
    return b.when(
        code.compare("sge", word, ZERO) if form.parts else TRUE, from_parts, from_bits, LIKELY
    )
