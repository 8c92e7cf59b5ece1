"""A state's ordinary fields as numbers, arrays and piles in fixed places, for agents to learn from.

A summary starts as a state does. Then come its shared columns, and then those of each seat. It
keeps what can matter to play, but only so much of a long list, so no state can be made from it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ...language.fields import SEATS, Field
from ...language.secrets.hidden import Place
from ..operations import numbers, records, sequences, tables
from ..operations.attributes import get_attribute
from ..translation.builder import Builder
from ..translation.code import FALSE, Word, integer, real
from ..translation.kinds import FLOAT, I64, INT, POINTER, Atoms, Frozen, Kind, Tuple, Type
from ..translation.values import Value, items_of, number, of, tuple_of
from .card_attributes import MOST_ATTRIBUTES, TENTHS
from .columns import Column
from .schema import Schema
from .shapes import Stored, slot_when_stored

CELL, CELL_BYTES = "i32", 4
LONGEST_PILE, LARGEST_BOARD = 127, 399
PLACES = (8, 4)  # Of a list, the items that get columns of their own: at the top, and further in.
MOST_KEYS, WHOLE_KEYS = 320, 16  # Of a dict: with a number each, and with anything else.
NUMBERED_KEYS = 64
NAMES = 1021  # Of the items that have several parts.
ZERO, ONE = integer(0), integer(1)


class Target(NamedTuple):
    at: Word  # The address of the shared columns, or of a seat's.
    attributes: Word  # That of the cards' table.


Write = Callable[[Builder, Value, Target], object]


class Planner:
    """The columns of one block: those that are shared, or those of a seat."""

    def __init__(self, names: Mapping[int, int], cards: set[int]) -> None:
        self.names, self.cards = names, cards  # A small number for each atom, and those with print.
        self.columns: list[Column] = []
        self.size = 0
        self.places: Mapping[str, Field] = {}

    def column(self, name: str, cells: int = 0, grows: bool = False, **more: Any) -> int:
        hidden = (
            v for k, v in self.places.items() if name.startswith((f"{k}.", f"{k}[")) or name == k
        )
        like = next(hidden, Field(""))
        field = Field(
            "int32",
            0,
            (cells,) if cells else (),
            grows,
            hidden=like.hidden,
            pool=like.pool,
            own=like.own,
        )
        self.columns.append(Column(name, field, start := self.size, **more))
        self.size += CELL_BYTES * (max(cells, 1) + grows)
        return start

    def plan(self, name: str, shape: Type, depth: int = 0) -> Write:
        steps = {x.slot: self._plan_kind(name, x, depth) for x in shape if not _is_scalar(x)}
        scalar = self._scalar(name, shape) if any(map(_is_scalar, shape)) else None

        def write(b: Builder, value: Value, target: Target) -> None:
            def case(variant: Value) -> None:
                if (
                    step := scalar
                    if _is_scalar(variant.kind)
                    else steps.get(slot_when_stored(variant.kind))
                ):
                    step(b, variant, target)

            b.split(value, case)

        return write

    def _scalar(self, name: str, shape: Type) -> Write:
        start, totals = self.column(name), self._totals(name, shape)

        def write(b: Builder, value: Value, target: Target) -> None:
            _store(b, self.number(b, value, shape), b.code.at(target.at, start))
            totals(b, value, ONE, target)

        return write

    def _plan_kind(self, name: str, kind: Kind, depth: int) -> Write:
        if (item := _item_of(kind)) is not None:
            items = self._items(name, item, depth)
            is_set = isinstance(kind, Stored) and not kind.is_list
            return lambda b, x, target: items(
                b, get_attribute(b, x, "_keys") if is_set else x, target
            )
        if isinstance(kind, Stored) and isinstance(kind.holder, str):
            parts = dict(kind.parts)
            return self._dict(
                name, _item_of(parts["_keys"][0]) or (), _item_of(parts["_values"][0]) or (), depth
            )
        steps = [self.plan(f"{name}.{part}", shape, depth) for part, shape in _parts(kind)]

        def write(b: Builder, value: Value, target: Target) -> None:
            for step, part in zip(steps, _values_of_parts(b, value, kind), strict=True):
                step(b, part, target)

        return write

    def _items(self, name: str, item: Type, depth: int) -> Write:
        """A pile of the items' numbers, one for each of their parts, and the first few in full."""
        rows = [inner for kind in item if isinstance(kind, Stored) and (inner := _item_of(kind))]
        if len(item) == 1 and rows and all(map(_is_small, rows[0])):
            pile = self._pile(f"{name}[]", rows[0], LARGEST_BOARD)

            def bag(b: Builder, row: Value, target: Target) -> None:
                cells = row if item[0].is_list else get_attribute(b, row, "_keys")  # type: ignore[attr-defined]
                _each(b, cells, lambda cell, _: pile(b, cell, target))
        else:
            bag = self._pile(name, item, LONGEST_PILE)  # type: ignore[assignment]
        first = len(self.columns)
        count = PLACES[depth] if depth < len(PLACES) and not all(map(_is_small, item)) else 0
        placed = self._repeated(name, item, count, depth)
        if rows:
            self.columns[first:] = [
                replace(each, board=f"{name}[]") for each in self.columns[first:]
            ]

        def write(b: Builder, value: Value, target: Target) -> None:
            def write_item(each: Value, at: Word) -> None:
                bag(b, each, target)
                placed(b, each, at, target)

            _each(b, value, write_item)

        return write

    def _pile(self, name: str, item: Type, room: int) -> Write:
        start, totals = self.column(name, room, grows=True), self._totals(name, item)
        kinds = [kind for kind in item if _parts(kind)][:1]
        small = [(k, v) for kind in kinds for k, v in _parts(kind) if all(map(_is_scalar, v))]
        starts = {
            k: self.column(f"{name}.{k}", room, grows=True, pile=name)
            for k, _ in small
            if len(small) > 1
        }

        def add_details(b: Builder, target: Target, value: Value) -> None:
            totals(b, value, ONE, target)
            if kinds and slot_when_stored(value.kind) == kinds[0].slot:
                for (part, shape), each in zip(
                    _parts(kinds[0]), _values_of_parts(b, value, kinds[0]), strict=True
                ):
                    if part in starts:
                        _append(
                            b, b.code.at(target.at, starts[part]), room, self.number(b, each, shape)
                        )

        def write(b: Builder, value: Value, target: Target) -> None:
            _append(b, b.code.at(target.at, start), room, self.number(b, value, item))
            b.split(value, partial(add_details, b, target))

        return write

    def _repeated(self, name: str, shape: Type, count: int, depth: int) -> Callable[..., None]:
        """The same columns for each of some places or keys. They lie evenly apart."""
        start = self.size
        steps = [self.plan(f"{name}[{place}]", shape, depth + 1) for place in range(count)]
        stride = (self.size - start) // max(count, 1)

        def write(b: Builder, value: Value, place: Word, target: Target) -> None:
            if steps:
                with b.code.only_if(b.code.compare("ult", place, integer(count))):
                    steps[0](b, value, target._replace(at=b.code.at(target.at, place, stride)))

        return write

    def _dict(self, name: str, key: Type, value: Type, depth: int) -> Write:
        keys = {
            n: at
            for at, n in enumerate(
                sorted(x for k in key if isinstance(k, Atoms) for x in k.numbers)
            )
        }
        is_counted = all(map(_is_scalar, value))
        count = len(keys) or (NUMBERED_KEYS if is_counted else PLACES[0])

        def place_of(b: Builder, each: Value) -> Word:
            def case(x: Value) -> Value:
                if isinstance(x.kind, Atoms):
                    return of(
                        INT, tables.by_atom(b, x, [keys.get(n, 0) for n in tables.numbers_of(x)])
                    )
                return of(INT, b.code.op("urem", self.number(b, x, key), integer(count)))

            return b.split(each, case).word

        step: Callable[..., object]
        if all(map(_is_scalar, key)) and is_counted and count <= MOST_KEYS:
            start, totals = self.column(name, count), self._totals(name, key)

            def step(b: Builder, k: Value, v: Value, target: Target) -> None:
                amount = self.number(b, v, value)
                _store(
                    b, amount, b.code.at(b.code.at(target.at, start), place_of(b, k), CELL_BYTES)
                )
                b.split(k, lambda x: totals(b, x, amount, target))
        elif all(map(_is_scalar, key)) and count <= WHOLE_KEYS and depth < len(PLACES):
            placed = self._repeated(name, value, count, depth)

            def step(b: Builder, k: Value, v: Value, target: Target) -> None:
                placed(b, v, place_of(b, k), target)
        else:
            pair: Type = (Tuple((key, value)),)
            pile = self._pile(name, pair, LONGEST_PILE)

            def step(b: Builder, k: Value, v: Value, target: Target) -> None:
                pile(b, tuple_of([k, v]), target)

        def write(b: Builder, table: Value, target: Target) -> None:
            values = get_attribute(b, table, "_values")
            _each(
                b,
                get_attribute(b, table, "_keys"),
                lambda k, at: step(b, k, sequences.peek(b, values, at), target),
            )

        return write

    def _totals(self, name: str, shape: Type) -> Callable[..., None]:
        has_print = any(isinstance(kind, Atoms) and kind.numbers & self.cards for kind in shape)
        start = has_print and self.column(
            f"{name}.totals", MOST_ATTRIBUTES, pile=name, is_total=True
        )

        def add(b: Builder, card: Value, times: Word, target: Target) -> None:
            if not has_print or not isinstance(card.kind, Atoms):
                return
            code, kind, at = b.code, f"<{MOST_ATTRIBUTES} x {CELL}>", b.code.at(target.at, start)
            row = code.at(target.attributes, card.word, CELL_BYTES * MOST_ATTRIBUTES)
            first = code.emit(
                "", f"insertelement {kind} poison, {code.cast('trunc', times, CELL)}, i32 0"
            ).strip()
            factor = code.emit(
                "", f"shufflevector {kind} {first}, {kind} poison, {kind} zeroinitializer"
            ).strip()
            printed, old = (code.emit("", f"load {kind}, {x}, align 4").strip() for x in (row, at))
            added = code.emit("", f"mul {kind} {printed}, {factor}").strip()
            code.do(
                f"store {kind} {code.emit('', f'add {kind} {old}, {added}').strip()}, {at}, align 4"
            )

        return add

    def number(self, b: Builder, value: Value, shape: Type) -> Word:
        """A small one that names it. Among numbers, None and other constants are below 0."""
        code, has_numbers = b.code, any(_is_scalar(x) and not isinstance(x, Atoms) for x in shape)

        def case(x: Value) -> Value:
            if isinstance(x.kind, Atoms):
                names = [self.names.get(n, 0) for n in tables.numbers_of(x)]
                return of(INT, tables.by_atom(b, x, [-1 - n if has_numbers else n for n in names]))
            if x.kind == FLOAT:
                scaled = code.op("fmul", x.word, real(TENTHS))
                return of(INT, code.intrinsic("llvm.fptosi.sat.i64.f64", I64, scaled))
            if _is_scalar(x.kind):
                return of(INT, numbers.low_bits(b, x))
            kind = next((each for each in shape if each.slot == slot_when_stored(x.kind)), None)
            if not kind or not (parts := _parts(kind)):
                return of(INT, sequences.length(b, x)) if kind else number(0)
            is_changing = isinstance(kind, Stored) and kind.is_unique
            named = [(s, v) for (_, s), v in zip(parts, _values_of_parts(b, x, kind), strict=True)]
            fixed = [
                (s, v) for s, v in named if is_changing and len(s) == 1 and isinstance(s[0], Atoms)
            ]
            found = ZERO
            for inner, part in fixed or named:
                found = code.op(
                    "add", code.op("mul", found, integer(17)), self.number(b, part, inner)
                )
            return of(INT, code.op("urem", found, integer(NAMES)))

        return b.split(value, case).word


def _is_scalar(kind: Kind) -> bool:
    return (
        len(kind.words if not isinstance(kind, Stored) else ()) == 1
        and kind.words != (POINTER,)
        and not isinstance(kind, Tuple)
    )


def _is_small(kind: Kind) -> bool:
    """Does its number, with those of its parts, say all?"""
    is_fixed = not getattr(kind, "is_unique", False) and bool(_parts(kind))
    return _is_scalar(kind) or (
        is_fixed and all(_is_scalar(x) for _, part in _parts(kind) for x in part)
    )


def _item_of(kind: Kind) -> Type | None:
    """Of a list, a set, or a tuple of any length."""
    if isinstance(kind, Frozen):
        return kind.item
    if isinstance(kind, Stored) and kind.holder in ("Set", "FrozenSet"):
        return _item_of(kind.parts[0][1][0])
    return kind.parts[0][1] if isinstance(kind, Stored) and kind.is_list else None


def _parts(kind: Kind) -> Sequence[tuple[str, Type]]:
    """Of a tuple, or an author's object."""
    if isinstance(kind, Tuple):
        return [(str(place), item) for place, item in enumerate(kind.items)]
    return kind.parts if isinstance(kind, Stored) and isinstance(kind.holder, int) else ()


def _values_of_parts(b: Builder, value: Value, kind: Kind) -> list[Value]:
    if isinstance(kind, Tuple):
        return items_of(value)
    return [get_attribute(b, value, name) for name, _ in _parts(kind)]


def _each(b: Builder, items: Value, step: Callable[[Value, Word], object]) -> None:
    b.code.count(
        ZERO, partial(sequences.length, b, items), lambda at: step(sequences.peek(b, items, at), at)
    )


def _store(b: Builder, word: Word, at: Word) -> None:
    b.code.store(b.code.cast("trunc", word, CELL), at)


def _append(b: Builder, pile: Word, room: int, word: Word) -> None:
    code = b.code
    longer = code.op("add", code.cast("zext", code.load(CELL, pile), I64), ONE)
    with code.only_if(code.compare("ule", longer, integer(room))):
        _store(b, word, code.at(pile, longer, CELL_BYTES))
        _store(b, longer, pile)


def atoms_in(shape: Type) -> Iterator[int]:
    for kind in shape:
        yield from kind.numbers if isinstance(kind, Atoms) else ()
        inner = (
            kind.parts if isinstance(kind, Stored) else _parts(kind) or [("", _item_of(kind) or ())]
        )
        for _, part in inner:
            yield from atoms_in(part)


class Summary:
    """`start` is the size of what it shares with a state. `cards` are the atoms that have print."""

    def __init__(
        self,
        schema: Schema,
        fields: Mapping[str, Field],
        places: Sequence[Place],
        cards: set[int],
        start: int,
    ) -> None:
        stored = sorted({0, *(n for shape in schema.objects.values() for n in atoms_in(shape))})
        names = {each: place for place, each in enumerate(stored)}
        self.start, self.shared, self.seat = start, Planner(names, cards), Planner(names, cards)
        self.shared.places = self.seat.places = {place.label: place.field for place in places}
        self.steps = [
            (
                name,
                fields[name].seated,
                (self.seat if fields[name].seated else self.shared).plan(name, shape),
            )
            for name, shape in schema.objects.items()
        ]

    def size(self, players: int) -> int:
        """In whole words."""
        return -(-(self.start + self.shared.size + players * self.seat.size) // 8) * 8

    def columns(self) -> list[Column]:
        first = self.start + self.shared.size
        return [replace(each, start=self.start + each.start) for each in self.shared.columns] + [
            replace(
                each, start=first + each.start, stride=self.seat.size, field=_seated(each.field)
            )
            for each in self.seat.columns
        ]

    def write(self, b: Builder, game: Value, s: Value, address: Value, attributes: Value) -> Value:
        code, players = b.code, records.fixed_size(b, s, "_players")
        summary, table = (
            code.cast("inttoptr", each.word, POINTER) for each in (address, attributes)
        )
        code.copy_bytes(summary, s.word, integer(self.start))
        shared, seats = (
            code.at(summary, self.start),
            code.at(summary, self.start + self.shared.size),
        )
        size = code.op(
            "add", code.op("mul", players, integer(self.seat.size)), integer(self.shared.size)
        )
        code.intrinsic("llvm.memset.p0.i64", "void", shared, "i8 0", size, FALSE)

        def by_seat(step: Write, item: Value, seat: Word) -> None:
            step(b, item, Target(code.at(seats, seat, self.seat.size), table))

        for name, is_seated, step in self.steps:
            if is_seated:
                _each(b, get_attribute(b, s, name), partial(by_seat, step))
            else:
                step(b, get_attribute(b, s, name), Target(shared, table))
        b.program.storage.forget(b, s)
        return number(0)


def _seated(field: Field) -> Field:
    return replace(field, shape=(SEATS, *field.shape), seated=True)
