"""Compiled lists. A view is a bare pointer and a shape, so it is never reference-counted."""

import operator
from dataclasses import replace
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from ...language.fields import Field
from ..jit import primitive
from .bits import WORD
from .numbers import bare, fail_if, narrow, read, wide, write

LENGTH, ITEM = "list length", "list item"  # Roles; that of a lone number is its name.


class View(types.IterableType):
    """If it `grows`, the last axis is a capacity, and a length is stored before the items."""

    def __init__(self, field: Field) -> None:
        self.field, self.kind, self.depth = field, field.kind, len(field.shape)
        self.grows, self.frozen, self.checked = field.grows, field.frozen, field.checked
        inner = replace(field, shape=field.shape[1:])
        self.dtype = View(inner) if self.depth > 1 else wide(self.kind)
        words = ["list of"] * (self.depth - 1)
        if not self.checked:
            words.append("unchecked")
        if self.frozen:
            words.append("frozen")
        words.append("pile" if self.grows else "array")
        super().__init__(" ".join([*words, "of", self.kind]))

    @property
    def iterator_type(self) -> "Cursor":
        return Cursor(self)


class Cursor(types.SimpleIteratorType):
    def __init__(self, view: View) -> None:
        self.view = view
        super().__init__(f"cursor in {view}", view.dtype)


@register_model(View)
class _ViewModel(models.StructModel):
    def __init__(self, dmm: Any, view: View) -> None:
        sizes = [(f"size{axis}", types.int64) for axis in range(view.depth)]
        super().__init__(dmm, view, [("data", types.CPointer(narrow(view.kind))), *sizes])


@register_model(Cursor)
class _CursorModel(models.StructModel):
    def __init__(self, dmm: Any, cursor: Cursor) -> None:
        at = types.EphemeralPointer(types.int64)
        super().__init__(dmm, cursor, [("view", cursor.view), ("at", at)])


def make(context: Any, builder: Any, view: View, data: Any, shape: list[Any]) -> Any:
    layout = context.get_value_type(view)
    parts = [builder.bitcast(data, layout.elements[0]), *shape]
    return cgutils.make_anonymous_struct(builder, parts, layout)


def _length(context: Any, builder: Any, view: View, xs: Any) -> Any:
    if view.grows and view.depth == 1:
        return read(context, builder, builder.extract_value(xs, 0), bare(view.kind), LENGTH, False)
    return builder.extract_value(xs, 1)


def _address(builder: Any, view: View, xs: Any, index: Any) -> Any:
    data = builder.extract_value(xs, 0)
    if view.depth == 1:
        return builder.gep(data, [builder.add(index, WORD(int(view.grows)))], inbounds=True)
    for axis in range(2, view.depth + 1):
        header = WORD(int(view.grows and axis == view.depth))
        index = builder.mul(index, builder.add(builder.extract_value(xs, axis), header))
    return builder.gep(data, [index], inbounds=True)


def _item(context: Any, builder: Any, view: View, xs: Any, index: Any) -> Any:
    pointer = _address(builder, view, xs, index)
    if view.depth == 1:
        return read(context, builder, pointer, view.kind, ITEM, view.frozen)
    shape = [builder.extract_value(xs, axis) for axis in range(2, view.depth + 1)]
    return make(context, builder, view.dtype, pointer, shape)


def _store(context: Any, builder: Any, view: View, xs: Any, index: Any, value: Any) -> Any:
    pointer = _address(builder, view, xs, index)
    write(context, builder, pointer, view.kind, ITEM, value, view.checked)
    return context.get_dummy_value()


def _checked(context: Any, builder: Any, view: View, xs: Any, index: Any) -> Any:
    """Apply Python's rules for an index, at the price of one comparison for a usual one."""
    if not view.checked:
        return index
    length, slot = _length(context, builder, view, xs), cgutils.alloca_once_value(builder, index)
    with builder.if_then(builder.icmp_unsigned(">=", index, length), likely=False):
        wrapped = builder.add(index, length)
        outside = builder.icmp_unsigned(">=", wrapped, length)
        fail_if(context, builder, outside, IndexError, "list index out of range")
        builder.store(wrapped, slot)
    return builder.load(slot)


def _type_get(xs: Any, index: Any) -> Any:
    if isinstance(xs, View) and isinstance(index, types.Integer | types.Boolean):
        return xs.dtype(xs, types.int64)


def _type_set(xs: Any, index: Any, value: Any) -> Any:
    cut = isinstance(value, types.Float) and not isinstance(getattr(xs, "dtype", 0), types.Float)
    if _type_get(xs, index) and xs.depth == 1 and not xs.frozen and not cut:
        return types.none(xs, types.int64, xs.dtype)


def _type_test(xs: Any) -> Any:
    return types.boolean(xs) if isinstance(xs, View) else None


@primitive(len, lambda xs: types.int64(xs) if isinstance(xs, View) else None, View)
def _len(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _length(context, builder, sig.args[0], args[0])


@primitive(bool, _type_test, View)
def _bool(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return cgutils.is_not_null(builder, _length(context, builder, sig.args[0], args[0]))


@primitive(operator.not_, _type_test, View)
def _not(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return cgutils.is_null(builder, _length(context, builder, sig.args[0], args[0]))


@primitive(operator.getitem, _type_get, View, types.Integer)
def _getitem(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    index = _checked(context, builder, sig.args[0], *args)
    return _item(context, builder, sig.args[0], args[0], index)


@primitive(operator.setitem, _type_set, View, types.Integer, types.Any)
def _setitem(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    view, (xs, index, value) = sig.args[0], args
    return _store(context, builder, view, xs, _checked(context, builder, view, xs, index), value)


@lower_builtin("getiter", View)
def _getiter(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    cursor = context.make_helper(builder, sig.return_type)
    cursor.view, cursor.at = args[0], cgutils.alloca_once_value(builder, WORD(0))
    return cursor._getvalue()


@lower_builtin("iternext", Cursor)
@iternext_impl(RefType.UNTRACKED)
def _iternext(context: Any, builder: Any, sig: Any, args: Any, result: Any) -> None:
    view, cursor = sig.args[0].view, context.make_helper(builder, sig.args[0], args[0])
    at = builder.load(cursor.at)
    more = builder.icmp_signed("<", at, _length(context, builder, view, cursor.view))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(_item(context, builder, view, cursor.view, at))
        builder.store(builder.add(at, WORD(1)), cursor.at)


@intrinsic
def capacity(typer: Any, xs: View) -> Any:
    return types.int64(xs), lambda c, b, sig, args: b.extract_value(args[0], 1)


@intrinsic
def peek(typer: Any, xs: View, index: Any) -> Any:
    """`xs[index]` with no check on the index."""
    return _type_get(xs, index), lambda c, b, sig, args: _item(c, b, xs, *args)


@intrinsic
def poke(typer: Any, xs: View, index: Any, value: Any) -> Any:
    """`xs[index] = value` with no check on the index."""
    return _type_set(xs, index, value), lambda c, b, sig, args: _store(c, b, xs, *args)


@intrinsic
def resize(typer: Any, xs: View, length: Any) -> Any:
    """Set a pile's length, unchecked. An array must already have it."""

    def emit(context: Any, builder: Any, sig: Any, args: Any) -> None:
        if xs.grows:
            pointer = builder.extract_value(args[0], 0)
            write(context, builder, pointer, bare(xs.kind), LENGTH, args[1], False)
        else:
            wrong = builder.icmp_signed("!=", args[1], builder.extract_value(args[0], 1))
            fail_if(context, builder, wrong, ValueError, "an array cannot change its length")

    return None if xs.frozen else (types.none(xs, types.int64), emit)
