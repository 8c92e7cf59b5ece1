"""Compiled objects. A design, state, agent or generator is one pointer to a record."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, intrinsic, models, register_model, unbox

from ...language.fields import Field, storage
from ..fingerprint import fingerprint
from ..jit import method
from . import lists  # noqa: F401 (registers the methods of views)
from .bits import WORD
from .numbers import narrow, read, wide, write
from .views import View, make

# Compiled methods by family. They stay out of the type, which is pickled into the cache.
METHODS: dict[str, dict[str, Any]] = {}
COPIED_WHOLE = 512  # Bytes of a field, up to which it is quicker not to ask how many are in use.


class Struct(types.Type):
    """`fields` hold numbers and lists, and `links` point to other structs."""

    def __init__(
        self, family: str, fields: Mapping[str, Field], links: Mapping[str, "Struct"] | None = None
    ) -> None:
        self.family, self.fields = family, {k: _essence(v) for k, v in fields.items()}
        self.links = dict(links or {})
        slots = [(k, *_slot(v)) for k, v in fields.items()] + [(k, "i8") for k in self.links]
        self.record = np.dtype(slots, align=True)
        super().__init__(f"{family}_{fingerprint(repr((self.fields, self.links)))[:16]}")


def _essence(field: Field) -> Field:
    """Drop all that the machine code does not depend on."""
    shape = (0,) * len(field.shape) if field.outside else field.shape
    return replace(field, fill=0, hidden="", pool="", is_public=False, shape=shape)


def _slot(field: Field) -> tuple[np.dtype, tuple[int, ...]]:
    """An outside field is stored as its address and shape."""
    if field.outside:
        return np.dtype(np.int64), (1 + len(field.shape),)
    return storage(field.kind), field.room


class Block:
    """Records in a row. A kernel receives the first, and reaches the others with `nth`."""

    def __init__(
        self,
        family: str,
        fields: Mapping[str, Field],
        values: Mapping[str, Any] | None = None,
        count: int = 1,
    ) -> None:
        """`values` has an array for each outside field, blocks to link to, and first values."""
        self.kept = dict(values or {})  # Keeps alive what the records point to.
        links = {k: v for k, v in self.kept.items() if isinstance(v, Block)}
        self._numba_type_: Struct = Struct(
            family, fields, {name: link._numba_type_ for name, link in links.items()}
        )
        self.records = np.zeros(count, self._numba_type_.record)
        self.address: int = self.records.ctypes.data
        for name, field in fields.items():
            if name in self.kept or field.fill:  # Zeros take no memory until they are written to.
                value = self.kept.get(name, field.fill)
                self.records[name] = (value.ctypes.data, *field.shape) if field.outside else value
        for name, link in links.items():
            self.records[name] = link.address

    def __reduce__(self) -> Any:
        raise TypeError("a compiled object holds addresses, so it cannot be copied or pickled")


register_model(Struct)(models.OpaqueModel)


@unbox(Struct)
def _unbox(struct: Struct, block: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(block, "address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


@infer_getattr
class _Attributes(AttributeTemplate):
    key = Struct

    def generic_resolve(self, struct: Struct, name: str) -> Any:
        if field := struct.fields.get(name):
            return View(field) if field.shape else wide(field.kind)
        dispatcher = METHODS.get(struct.family, {}).get(name)
        return struct.links.get(name) or (dispatcher and method(struct, dispatcher))


def _pointer(context: Any, builder: Any, struct: Struct, base: Any, name: str, kind: str) -> Any:
    layout: Any = struct.record.fields
    start = builder.gep(base, [WORD(layout[name][1])], inbounds=True)
    return builder.bitcast(start, context.get_value_type(narrow(kind)).as_pointer())


@lower_getattr_generic(Struct)
def _get(context: Any, builder: Any, struct: Struct, base: Any, name: str) -> Any:
    field = struct.fields.get(name)
    if field is None or field.outside:
        first = _pointer(context, builder, struct, base, name, "int64")
        words = [
            builder.gep(first, [WORD(i)]) for i in range(1 + len(field.shape if field else ()))
        ]
        address, *shape = (read(context, builder, word, "int64", name, True) for word in words)
        pointer = builder.inttoptr(address, cgutils.voidptr_t)
        return make(context, builder, View(field), pointer, shape) if field else pointer
    pointer = _pointer(context, builder, struct, base, name, field.kind)
    if not field.shape:
        return read(context, builder, pointer, field.kind, name, field.frozen)
    shape = [*map(WORD, field.shape)]
    if field.seated:
        shape[0] = _get(context, builder, struct, base, "_players")
    return make(context, builder, View(field), pointer, shape)


@lower_setattr_generic(Struct)
def _set(context: Any, builder: Any, sig: Any, args: Any, name: str) -> None:
    struct, field = sig.args[0], sig.args[0].fields.get(name)
    if field is None or field.frozen or field.shape:
        raise TypingError(f"rules cannot assign to {name}")
    pointer = _pointer(context, builder, struct, args[0], name, field.kind)
    write(context, builder, pointer, field.kind, name, args[1], field.checked)


@intrinsic
def nth(typer: Any, first: Struct, index: Any) -> Any:
    def emit(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return builder.gep(args[0], [builder.mul(args[1], WORD(first.record.itemsize))])

    return first(first, types.int64), emit


@intrinsic
def copy(typer: Any, target: Struct, source: Struct) -> Any:
    """Of a large field, only the seats that are taken and the items that piles hold."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        layout: Any = target.record.fields
        done = 0
        for name, field in target.fields.items():
            kind, start = layout[name]
            if kind.itemsize > COPIED_WHOLE and (field.seated or field.grows):
                _copy_bytes(builder, args, WORD(done), WORD(start - done))
                _copy_used(context, builder, target, args, name)
                done = start + kind.itemsize
        _copy_bytes(builder, args, WORD(done), WORD(target.record.itemsize - done))

    return types.none(target, target), emit


def _copy_bytes(builder: Any, records: Any, start: Any, count: Any) -> None:
    cgutils.raw_memcpy(builder, *(builder.gep(each, [start]) for each in records), count, 1)


def _copy_used(context: Any, builder: Any, struct: Struct, records: Any, name: str) -> None:
    layout: Any = struct.record.fields
    field, (kind, start) = struct.fields[name], layout[name]
    rows = _get(context, builder, struct, records[1], "_players") if field.seated else WORD(1)
    row_bytes = WORD(kind.itemsize // field.shape[0] if field.seated else kind.itemsize)
    if not field.grows:
        _copy_bytes(builder, records, WORD(start), builder.mul(rows, row_bytes))
        return
    item = context.get_value_type(narrow(field.kind))
    with cgutils.for_range(builder, rows) as loop:
        row = builder.add(WORD(start), builder.mul(loop.index, row_bytes))
        length = builder.load(builder.bitcast(builder.gep(records[1], [row]), item.as_pointer()))
        stored = builder.add(builder.zext(length, WORD), WORD(1))
        _copy_bytes(builder, records, row, builder.mul(stored, WORD(kind.base.itemsize)))
