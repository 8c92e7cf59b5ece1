"""The fields of designs, states, agents and other records."""

import ast

from ...language.fields import Field
from ...language.parameters import choices
from ..blocks import Layout, essence
from ..translation.builder import Builder
from ..translation.cells import Refusal
from ..translation.code import INVARIANT, SIZE, WORD_BYTES, Word, integer
from ..translation.kinds import I64, POINTER, Record, View
from ..translation.values import Value, of
from . import sequences, tables
from .replacing import replace_list

FIXED_SIZE = INVARIANT + SIZE


def layout_of(value: Value) -> Layout:
    kind = value.kind
    assert isinstance(kind, Record)
    return kind.layout


def place_of(b: Builder, value: Value, name: str) -> Word:
    return b.code.at(value.word, layout_of(value).offset(name))


def fixed_size(b: Builder, value: Value, name: str) -> Word:
    """One that is the same for as long as the record lasts."""
    return b.code.load(I64, place_of(b, value, name), "", FIXED_SIZE)


def get_field(b: Builder, value: Value, name: str) -> Value | None:
    layout, storage = layout_of(value), b.program.storage
    b.touch((layout.family, name))
    if layout.family == "State" and name in storage.objects:
        return storage.load_field(b, value, name)
    if name in layout.links:
        linked = b.code.load(POINTER, place_of(b, value, name), "", INVARIANT)
        return of(Record(layout.links[name]), linked)
    if layout.owner is not None and (layout.owner, name) in b.program.inventory.members:
        return tables.member(b, layout.owner, name, choices(layout.holder, name))
    if not (field := layout.fields.get(name)):
        return None
    if field.shape:
        return _view(b, value, name, field)
    return sequences.load_number(b, field, place_of(b, value, name), layout.family, name)


def _view(b: Builder, value: Value, name: str, field: Field) -> Value:
    code, where = b.code, place_of(b, value, name)
    kind = View(essence(field), name, layout_of(value).family)
    if field.outside:
        sizes = code.load_words(
            [I64] * len(field.shape), code.at(where, WORD_BYTES), "", FIXED_SIZE
        )
        return of(kind, code.load(POINTER, where, "", INVARIANT), *sizes)
    shape = [*map(integer, field.shape)]
    if field.seated:
        shape[0] = fixed_size(b, value, "_players")
    return of(kind, where, *shape)


def set_field(b: Builder, value: Value, name: str, item: Value, source: ast.expr | None) -> None:
    layout, storage = layout_of(value), b.program.storage
    field = layout.fields.get(name)
    b.touch((layout.family, name), is_change=True)
    if layout.family == "State" and name in storage.objects:
        storage.store_field(b, value, name, item)
    elif layout.family == "State" and not field:
        raise Refusal(f"State has no field {name}; declare it there, with its first value")
    elif not field or field.frozen:
        where = "State" if layout.family == "Design" else "a class Memory"
        raise Refusal(f"self.{name} cannot be set; declare it in {where}")
    elif field.shape:
        replace_list(b, _view(b, value, name, field), item, source)
    else:
        sequences.store_number(b, field, place_of(b, value, name), layout.family, name, item)
