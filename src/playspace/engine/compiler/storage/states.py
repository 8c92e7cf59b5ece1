"""The fields of State that are ordinary Python, and the door between agents and rules.

Between moves such a field lies packed in the state's record. A rule that asks for it gets real
lists and objects, in a *box* in the arena, and so they behave as Python's do. When the rule
returns, the boxes are packed again and the arena is emptied.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from ...language.fields import MOVE, Field
from ...language.hooks import Defaults, never
from ..library import rules
from ..operations import objects, records, sequences
from ..translation.builder import Builder, stride_of
from ..translation.cells import Cell, Refusal
from ..translation.code import FALSE, NULL, UNLIKELY, WORD_BYTES, Word, integer
from ..translation.kinds import CODE, I64, POINTER, Frozen, Record, Ref, View, inner_kinds
from ..translation.program import Program
from ..translation.runtime import at_runtime
from ..translation.values import NONE, Value, of
from . import saving
from .schema import OPEN, Schema, box_of

COPIED_WHOLE = 512  # Bytes of a field, up to which it is quicker not to ask how many are in use.
PASSING = (Defaults._own, Defaults._hash, never)  # They look at no state, and into no move.
ZERO, ONE = integer(0), integer(1)


class Storage:
    def __init__(self, program: Program, fields: Mapping[str, Field], schema: Schema) -> None:
        self.fields, self.schema, self.boxed = fields, schema, schema.boxed(fields)
        self.objects = {name: Cell(program.tracker) for name in schema.objects}

    def loosen(self, name: str) -> None:
        """Hear that a declared field would have to be an ordinary one."""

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
        value = objects.kept(b, value, self.objects[name])
        code.store_words(
            value.words, box := b.allocate(integer(stride_of(value.type))), f"box {name}"
        )
        code.store(box, records.place_of(b, s, box_of(name)), "boxes")
        code.store(ONE, records.place_of(b, s, OPEN), OPEN)

    def _box(self, b: Builder, s: Value, name: str) -> Word:
        return b.code.load(POINTER, records.place_of(b, s, box_of(name)), "boxes")

    def _rows(self, b: Builder, s: Value, names: list[str]) -> Word:
        seated = sum(self.fields[name].seated for name in names)
        rows = b.code.op("mul", records.fixed_number(b, s, "_players"), integer(seated))
        return b.code.op("add", rows, integer(len(names) - seated))

    def _row_offset(self, b: Builder, s: Value, row: Word) -> Word:
        size = b.code.op("add", records.fixed_number(b, s, "_room"), ONE)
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
            self.store_field(b, s, name, read(ZERO))
            return
        players = records.fixed_number(b, s, "_players")
        made = sequences.new_list(b, b.node(list), players)
        b.code.count(ZERO, lambda: players, lambda seat: sequences.poke(b, made, seat, read(seat)))
        sequences.resize(b, made, players)
        self.store_field(b, s, name, made)

    def _pack(self, name: str, b: Builder, s: Value) -> None:
        code = b.code
        value = b.load(self.objects[name].read(), self._box(b, s, name), f"box {name}")

        def write(seat: Word, item: Value) -> None:
            row, room = self._row(b, s, name, seat), records.fixed_number(b, s, "_room")
            start = code.at(row, WORD_BYTES)
            out = saving.Words(b, name, start, code.at(start, room, WORD_BYTES))
            saving.write(b, out, item, self.schema.objects[name])
            ends = [code.cast("ptrtoint", x, I64) for x in (code.load(POINTER, out.cursor), start)]
            code.store(
                code.op("udiv exact", code.op("sub", *ends), integer(WORD_BYTES)), row, "saved"
            )

        def write_seats(seats: Value) -> None:
            players, message = (
                records.fixed_number(b, s, "_players"),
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
        code, saves = b.code, at_runtime(b.code, "_saves")
        code.store(code.op("add", code.load(I64, saves, "_saves"), ONE), saves, "_saves")
        for name in self.boxed:
            if self.objects[name].read():
                with code.only_if(code.compare("ne", self._box(b, s, name), NULL)):
                    self._pack(name, b, s)

    def _is_open(self, b: Builder, s: Value) -> Word:
        if not self.boxed:
            return FALSE
        return b.code.compare("ne", b.code.load(I64, records.place_of(b, s, OPEN), OPEN), ZERO)

    def save(self, b: Builder, s: Value) -> None:
        if self.boxed:
            with b.code.only_if(self._is_open(b, s)):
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

        for name, field in layout.fields.items():
            kind, start = layout.record[name], layout.offset(name)
            if name == "_notes":
                copy_bytes(integer(done), integer(start - done))
                break
            if kind.itemsize <= COPIED_WHOLE or not (field.seated or field.grows):
                continue
            copy_bytes(integer(done), integer(start - done))
            rows = records.fixed_number(b, source, "_players") if field.seated else ONE
            row_bytes = integer(kind.itemsize // field.shape[0] if field.seated else kind.itemsize)
            if field.grows:
                code.count(
                    ZERO,
                    lambda: rows,
                    lambda at: copy_pile(
                        code.op("add", integer(start), code.op("mul", at, row_bytes)),
                        kind.base.itemsize,
                    ),
                )  # noqa: B023
            else:
                copy_bytes(integer(start), code.op("mul", rows, row_bytes))
            done = start + kind.itemsize
        if self.boxed:
            rows = self._rows(b, source, self.boxed)
            code.count(
                ZERO,
                lambda: rows,
                lambda at: copy_pile(self._row_offset(b, source, at), WORD_BYTES),
            )

    def enter_rules(
        self, b: Builder, function: Any, game: Value, given: list[Value], named: dict[str, Value]
    ) -> Value:
        """Call a game's method from outside. A state that the caller has open stays open."""
        code, holder = b.code, records.layout_of(game).holder
        if function in PASSING:
            return b.call(function, game, *given, **named)
        states = [
            each
            for each in given
            if isinstance(each.type[0], Record) and each.type[0].layout.family == "State"
        ]
        is_held = FALSE
        for s in states:
            is_held = code.either(is_held, self._is_open(b, s))
        mark = code.load(POINTER, at_runtime(code, "_top"), "_top")
        is_round = function is getattr(holder, "_resolve", None)
        result = b.call(function, game, *(_as_rules_see(b, x, is_round) for x in given), **named)
        gives_move = any(
            function is getattr(holder, x, None) for x in ("random_move", "bot", "_habit")
        )
        if gives_move and self.schema.moves.parts is None:
            result = of(CODE, self.encode(b, result))
        if function in (holder.play, holder.start, holder.redeal) or is_round:  # type: ignore[attr-defined]
            result = NONE
        if not _has_addresses([result, *given, *named.values()]):
            with code.only_if(code.negation(is_held)):
                for s in states:
                    self.close(b, s)
                _release(b, mark)
        return result


def _has_addresses(values: list[Value]) -> bool:
    return any(isinstance(kind, Ref | Frozen) for each in values for kind in inner_kinds(each.type))


def _as_rules_see(b: Builder, value: Value, is_round: bool) -> Value:
    if CODE in value.type:
        return b.split(value, lambda variant: variant)
    kind = value.type[0]
    if is_round and isinstance(kind, View) and kind.field.kind == MOVE:
        return b.call(rules.moves_in, value)
    return value


def _release(b: Builder, mark: Word) -> None:
    """What comes next may put other types there, so LLVM must move nothing across this."""
    code, top = b.code, at_runtime(b.code, "_top")
    with code.only_if(code.compare("ne", code.load(POINTER, top, "_top"), mark)):
        code.do('fence syncscope("singlethread") seq_cst')
        code.store(mark, top, "_top")
