"""Natives for the engine's own code: states, moves, notes, and calls to code elsewhere."""

from ...language.moves import words
from ...language.state import BaseState
from ..library import primitives as p
from ..storage import entering
from ..translation.builder import Builder
from ..translation.code import UNLIKELY, WORD_BYTES, Word, integer, name_of
from ..translation.kinds import CODE, I64, INT, POINTER, Record
from ..translation.runtime import FAILED, at_runtime
from ..translation.values import NONE, Value, number, of
from . import copying as copying  # It adds natives.
from . import numbers, records, sequences, tables
from .attributes import get_attribute
from .natives import NATIVES as NATIVES
from .natives import native


@native(BaseState.note)
def _note(
    b: Builder, s: Value, event: Value, player: Value = NONE, amount: Value | None = None
) -> None:
    code, events = b.code, b.program.events
    place = tables.tabulate(b, lambda each: events.setdefault(words(each), len(events)), event)
    seat = b.by_class(player, lambda x: get_attribute(b, s, "player") if x.atom == 0 else x)
    at = sequences.checked_index(b, get_attribute(b, s, "out"), seat)
    times = numbers.whole(b, amount or number(1), "the amount of a note")
    if b.program.module != "match":
        return
    counts = code.load(POINTER, records.place_of(b, s, "_notes"), "State _notes")
    row = code.op("mul", place.word, records.fixed_size(b, s, "_players"))
    where = code.at(counts, code.op("add", row, at), WORD_BYTES)
    with code.only_if(code.compare("ne", counts, "ptr null")):
        code.store(code.op("add", code.load(I64, where, "note"), times), where, "note")


@native(BaseState.copy_from)
def _copy_from(b: Builder, target: Value, other: Value) -> None:
    b.program.storage.copy(b, target, other)


@native(p.close)
def _close(b: Builder, value: Value) -> None:
    layout = records.layout_of(value)
    names = [name for name, link in layout.links.items() if link.family == "State"]
    for s in [value] if layout.family == "State" else [get_attribute(b, value, x) for x in names]:
        b.program.storage.close(b, s)


@native(p.forget)
def _forget(b: Builder, s: Value) -> None:
    b.program.storage.forget(b, s)
    if b.program.storage.lingers:
        b.outlined("settle", entering.settle, s)


@native(p.enter_rules)
def _enter_rules(b: Builder, function: Value, game: Value, *given: Value) -> Value:
    inside = of(Record(records.layout_of(game)), game.word)
    return entering.enter_rules(b, b.atom_of(function), inside, [*given], {})


@native(p.code_of)
def _code_of(b: Builder, move: Value) -> Value:
    return of(INT, b.program.storage.encode(b, move))


@native(p.move_of)
def _move_of(b: Builder, code: Value) -> Value:
    return of(CODE, code.word)


@native(p.decoded)
def _decoded(b: Builder, move: Value) -> Value:
    return b.split(move, lambda variant: variant)


@native(p.nth)
def _nth(b: Builder, first: Value, index: Value) -> Value:
    layout = records.layout_of(first)
    is_state = layout.family == "State"
    size = b.program.storage.size(b, first) if is_state else integer(layout.record.itemsize)
    return of(first.kind, b.code.at(first.word, b.code.op("mul", numbers.whole(b, index), size)))


@native(p.address)
def _address(b: Builder, value: Value) -> Value:
    return of(INT, b.code.cast("ptrtoint", value.word, I64))


def _pointer(b: Builder, value: Value) -> Word:
    return b.code.cast("inttoptr", value.word, POINTER)


@native(p.copy_bytes)
def _copy_bytes(b: Builder, target: Value, source: Value, count: Value) -> None:
    b.code.copy_bytes(_pointer(b, target), _pointer(b, source), count.word)


@native(p.call_python)
def _call_python(b: Builder, where: Value, argument: Value) -> Value:
    callee = name_of(_pointer(b, where))
    return of(INT, b.code.emit(I64, f"call i64 {callee}({numbers.whole(b, argument)})"))


@native(p.call_at)
def _call_at(b: Builder, where: Value, *given: Value) -> Value:
    code, result, raised = b.code, b.code.variable(I64), b.code.variable(POINTER)
    taken = [x.word if isinstance(x.type[0], Record) else numbers.whole(b, x) for x in given]
    callee = name_of(_pointer(b, where))
    status = code.emit("i32", f"call i32 {callee}({', '.join([result, raised, *taken])})")
    with code.only_if(code.compare("sgt", status, "i32 0"), UNLIKELY):
        with code.only_if(code.compare("ne", status, f"i32 {FAILED}")):
            code.store(code.load(POINTER, raised), at_runtime(code, "_raised"), "_raised")
        code.jump(b.failed)
    return of(INT, code.load(I64, result))
