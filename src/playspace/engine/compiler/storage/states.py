"""The fields of State that are ordinary Python.

Between moves such a field lies packed in the state's record. A rule that asks for it gets real
lists and objects, in a *box* in the arena, and so they behave as Python's do. When the rule
returns, the boxes are packed again and the arena is emptied.
"""

from collections.abc import Mapping
from functools import partial

import numpy as np

from ...language.fields import Field
from ..operations import objects, records, sequences
from ..translation.builder import Builder, stride_of
from ..translation.cells import Cell, Refusal
from ..translation.code import FALSE, NULL, UNLIKELY, WORD_BYTES, Word, integer
from ..translation.kinds import I64, POINTER, Kind, Ref
from ..translation.program import Program
from ..translation.runtime import at_runtime
from ..translation.values import Value
from . import saving
from .packing import CHUNK
from .schema import OPEN, Schema, box_of

COPIED_WHOLE = 512  # Bytes of a field, up to which it is quicker not to ask how many are in use.
ZERO, ONE = integer(0), integer(1)


class Storage:
    def __init__(self, program: Program, fields: Mapping[str, Field], schema: Schema) -> None:
        self.fields, self.schema, self.boxed = fields, schema, schema.boxed(fields)
        self.lingers = False  # See `entering.py`.
        self.objects = {name: Cell(program.tracker) for name in schema.objects}

    def loosen(self, name: str) -> None:
        """Hear that a declared field would have to be an ordinary one."""

    def blur(self, name: str, given: Kind) -> None:
        """Hear that a declared field is given a kind of number that it does not give back."""

    def tell_kinds_apart(self) -> None:
        """Hear that the rules can tell 1 from True, from 1.0 or from a member of an enum."""

    def encode(self, b: Builder, move: Value) -> Word:
        return saving.encode(b, move, self.schema.moves)

    def decode(self, b: Builder, code: Word) -> Value:
        return saving.decode(b, code, self.schema.moves)

    def load_field(self, b: Builder, s: Value, name: str) -> Value:
        code = b.code
        if name not in self.boxed:
            return b.load(self.schema.objects[name], records.place_of(b, s, name), f"State {name}")
        with code.only_if(code.compare("eq", self._box(b, s, name), NULL), UNLIKELY):
            b.outlined(("unpack", name), partial(self._unpack, name), s)
        return b.load(self.objects[name].read(), self._box(b, s, name), f"box {name}")

    def store_field(self, b: Builder, s: Value, name: str, value: Value) -> None:
        code = b.code
        if name not in self.boxed:
            word = saving.one_word(b, value, name, self.schema.objects[name][0])
            code.store_words([word], records.place_of(b, s, name), f"State {name}")
            return
        code.store(ONE, at_runtime(code, "_changed"), "_changed")
        self._put_in_box(b, s, name, value)

    def _put_in_box(self, b: Builder, s: Value, name: str, value: Value) -> None:
        code, value = b.code, objects.kept(b, value, self.objects[name])
        code.store_words(
            value.words, box := b.allocate(integer(stride_of(value.type))), f"box {name}"
        )
        code.store(box, records.place_of(b, s, box_of(name)), "boxes")
        code.store(ONE, records.place_of(b, s, OPEN), OPEN)

    def _box(self, b: Builder, s: Value, name: str) -> Word:
        return b.code.load(POINTER, records.place_of(b, s, box_of(name)), "boxes")

    def _rows(self, b: Builder, s: Value, names: list[str]) -> Word:
        seated = sum(self.fields[name].seated for name in names)
        rows = b.code.op("mul", records.fixed_size(b, s, "_players"), integer(seated))
        return b.code.op("add", rows, integer(len(names) - seated))

    def _row_offset(self, b: Builder, s: Value, row: Word) -> Word:
        size = b.code.op("add", records.fixed_size(b, s, "_room"), ONE)
        offset = b.code.op("mul", b.code.op("mul", row, size), integer(WORD_BYTES))
        return b.code.op("add", offset, integer(records.layout_of(s).offset(self.boxed[0])))

    def _row(self, b: Builder, s: Value, name: str, seat: Word) -> Word:
        """The address of its length, which its words follow."""
        before = self._rows(b, s, self.boxed[: self.boxed.index(name)])
        return b.code.at(s.word, self._row_offset(b, s, b.code.op("add", before, seat)))

    def size(self, b: Builder, s: Value) -> Word:
        if not self.boxed:
            return integer(records.layout_of(s).record.itemsize)
        return self._row_offset(b, s, self._rows(b, s, self.boxed))

    def _unpack(self, name: str, b: Builder, s: Value) -> None:
        def read(seat: Word) -> Value:
            source = saving.Words(b, name, b.code.at(self._row(b, s, name, seat), WORD_BYTES))
            with b.apart("seat"):
                return saving.read(b, source, self.schema.objects[name])

        if not self.fields[name].seated:
            self._put_in_box(b, s, name, read(ZERO))
            return
        players = records.fixed_size(b, s, "_players")
        (node := b.node(list)).make_stored()
        made = sequences.new_list(b, node, players)
        b.code.count(ZERO, lambda: players, lambda seat: sequences.poke(b, made, seat, read(seat)))
        sequences.resize(b, made, players)
        self._put_in_box(b, s, name, made)

    def _pack(self, name: str, b: Builder, s: Value) -> None:
        code = b.code
        value = b.load(self.objects[name].read(), self._box(b, s, name), f"box {name}")

        def write(seat: Word, item: Value) -> None:
            row, room = self._row(b, s, name, seat), records.fixed_size(b, s, "_room")
            start = code.at(row, WORD_BYTES)
            out = saving.Words(
                b, name, start, code.at(code.at(start, room, WORD_BYTES), -CHUNK, WORD_BYTES)
            )
            saving.write(b, out, item, self.schema.objects[name])
            ends = [code.cast("ptrtoint", x, I64) for x in (code.load(POINTER, out.cursor), start)]
            code.store(
                code.op("udiv exact", code.op("sub", *ends), integer(WORD_BYTES)), row, "saved"
            )

        def write_seats(seats: Value) -> None:
            players, message = (
                records.fixed_size(b, s, "_players"),
                f"{name} is per_player, so it must stay a list with an item for each",
            )
            if not (isinstance(seats.kind, Ref) and seats.kind.node.holder is list):
                raise b.fail(Refusal, message)
            b.require(code.compare("eq", sequences.length(b, seats), players), Refusal, message)
            if name in self.schema.changed:
                saving.require_one_place(b, seats, name)
            code.count(ZERO, lambda: players, lambda at: write(at, sequences.peek(b, seats, at)))

        if self.fields[name].seated:
            b.split(value, write_seats)
        else:
            write(ZERO, value)

    def _pack_all(self, b: Builder, s: Value) -> None:
        code = b.code
        objects.start_visits(b)
        for name in self.boxed:
            if self.objects[name].read():
                with code.only_if(code.compare("ne", self._box(b, s, name), NULL)), b.apart(name):
                    self._pack(name, b, s)

    def is_open(self, b: Builder, s: Value) -> Word:
        if not self.boxed:
            return FALSE
        return b.code.compare("ne", b.code.load(I64, records.place_of(b, s, OPEN), OPEN), ZERO)

    def save(self, b: Builder, s: Value) -> None:
        if self.boxed:
            with b.code.only_if(self.is_open(b, s)):
                b.outlined("pack", self._pack_all, s)

    def forget(self, b: Builder, s: Value) -> None:
        for name in self.boxed:
            b.code.store(NULL, records.place_of(b, s, box_of(name)), "boxes")
        if self.boxed:
            b.code.store(ZERO, records.place_of(b, s, OPEN), OPEN)

    def close(self, b: Builder, s: Value) -> None:
        self.save(b, s)
        self.forget(b, s)

    def copy(self, b: Builder, target: Value, source: Value) -> None:
        b.outlined("copy", self._copy, target, source)

    def _copy(self, b: Builder, target: Value, source: Value) -> None:
        """Of a large field, only the seats that are taken and the items that piles hold."""
        code, layout, done = b.code, records.layout_of(target), 0
        self.save(b, source)
        self.forget(b, target)

        def copy_bytes(start: Word, count: Word) -> None:
            code.copy_bytes(code.at(target.word, start), code.at(source.word, start), count)

        def copy_pile(start: Word, size: int) -> None:
            length = code.cast("zext", code.load(f"i{8 * size}", code.at(source.word, start)), I64)
            copy_bytes(start, code.op("mul", code.op("add", length, ONE), integer(size)))

        def copy_large(field: Field, kind: np.dtype, start: int) -> None:
            rows = records.fixed_size(b, source, "_players") if field.seated else ONE
            row_bytes = integer(kind.itemsize // field.shape[0] if field.seated else kind.itemsize)

            def copy_row(row: Word) -> None:
                offset = code.op("add", integer(start), code.op("mul", row, row_bytes))
                copy_pile(offset, kind.base.itemsize)

            if field.grows:
                code.count(ZERO, lambda: rows, copy_row)
            else:
                copy_bytes(integer(start), code.op("mul", rows, row_bytes))

        for name, field in layout.fields.items():
            kind, start = layout.record[name], layout.offset(name)
            if name == "_notes":
                copy_bytes(integer(done), integer(start - done))
                break
            if kind.itemsize <= COPIED_WHOLE or not (field.seated or field.grows):
                continue
            copy_bytes(integer(done), integer(start - done))
            copy_large(field, kind, start)
            done = start + kind.itemsize
        if self.boxed:
            rows = self._rows(b, source, self.boxed)
            code.count(
                ZERO,
                lambda: rows,
                lambda at: copy_pile(self._row_offset(b, source, at), WORD_BYTES),
            )
