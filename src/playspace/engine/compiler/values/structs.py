"""A Block in a kernel, which is one pointer to its record."""

from collections.abc import Mapping
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.errors import TypingError
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AttributeTemplate
from numba.extending import NativeValue, infer_getattr, intrinsic, models, register_model, unbox

from ...language.fields import Field
from ..blocks import Block, forms_of, record_of
from ..fingerprint import fingerprint
from ..jit import method
from . import lists  # noqa: F401 (registers the methods of views)
from .bits import WORD
from .numbers import narrow, read, wide, write
from .views import View, make

# Compiled methods by family. They stay out of the type, which is pickled into the cache.
METHODS: dict[str, dict[str, Any]] = {}


class Struct(types.Type):
    """`fields` hold numbers and lists, and `links` point to other structs."""

    def __init__(
        self, family: str, fields: Mapping[str, Field], links: Mapping[str, "Struct"] | None = None
    ) -> None:
        self.family, self.fields = family, forms_of(fields)
        self.links = dict(links or {})
        self.record = record_of(fields, self.links)
        super().__init__(f"{family}_{fingerprint(repr((self.fields, self.links)))[:16]}")


def struct_of(block: Block) -> Struct:
    from . import chance  # noqa: F401 (registers the generator's methods)

    links = {name: block.kept[name]._numba_type_ for name in block.layout.links}
    return Struct(block.layout.family, block.layout.fields, links)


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
