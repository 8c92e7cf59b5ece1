"""Read and assign names."""

import builtins

from ...library import lists
from ..builder import ONE_GENERATOR, Builder
from ..cells import Refusal
from ..code import FALSE, TRUE, Unreachable, Word, integer
from ..frames import Frame
from ..kinds import I1, I64, Atoms, Type, View, inner_kinds, is_static, words_of
from ..origins import is_library
from ..sources import is_generator
from ..values import Value

FLAG, BOX, STATIC, CHOSEN = "is set", "box of ", "static", "chosen"  # What a variable needs.


class Poisoned(Refusal):
    """It follows from something that has been refused already."""


def open_frame(b: Builder, frame: Frame, given: dict[str, Value]) -> None:
    """Start a frame's variables. Call it from within the frame."""
    for name in frame.scope.assigned:
        if (frame.path, name, FLAG) in b.function.stored:
            frame.flags[name] = b.code.variable(I1)
            b.code.store(FALSE, frame.flags[name])
        if (frame.path, name, CHOSEN) in b.function.stored:
            frame.options[name] = [], b.code.variable(I64)
        if (frame.path, name, BOX) in b.function.stored:
            with b.apart(name):
                frame.boxes[name] = b.call(lists.new_list)
    for name, value in given.items():
        assign(b, name, value, frame)


def assign(b: Builder, name: str, value: Value, frame: Frame | None = None) -> None:
    frame = frame or b.frame.owner_of(name) or b.frame
    scope, key = frame.scope, (frame.path, name)
    if not value.type:
        raise Unreachable
    if not is_library(frame.function):
        note_views(b, value.type)
    if name in frame.boxes:
        b.touch(frame.boxes[name].kind, is_change=True)
        b.call(lists.hold_only, frame.boxes[name], value)
        return
    if name in frame.options:
        options, place = frame.options[name]
        b.code.store(integer(len(options)), place)
        options.append(value)
    if is_static(value.type):
        if scope.assigned[name] > 1:
            _need(b, *key, STATIC)
        b.function.stored.add((*key, STATIC))
        if is_generator(value) and not is_library(frame.function):
            if scope.reads[name] > 1:
                raise Refusal(f"{name} is a generator, which gives its items once; make it a list")
            frame.depths[name] = len(frame.loops)
        frame.known[name] = value
        return
    if scope.assigned[name] > 1 or name in scope.volatile:
        b.function.stored.add(key)
    if key in b.function.stored:
        stored = b.fitted(value, b.cell(*key))
        for word, slot in zip(stored.words, _slots(b, frame, name, stored.type), strict=True):
            b.code.store(word, slot)
        if name in frame.flags:
            b.code.store(TRUE, frame.flags[name])
    if name not in scope.volatile:
        frame.known[name] = value


def note_views(b: Builder, whole: Type) -> None:
    views = (kind for kind in inner_kinds(whole) if isinstance(kind, View))
    b.function.holds.update(view.name for view in views if view.family == "State")


def read(b: Builder, name: str) -> Value:
    if not (frame := b.frame.owner_of(name)):
        return _global(b, name)
    if name in frame.poisoned:
        raise Poisoned
    if name in frame.boxes:
        return b.call(lists.only_item, frame.boxes[name])
    known = frame.known.get(name)
    if known and not isinstance(known, Value) and is_static(known):
        known = _chosen(b, frame, name)
    if isinstance(known, Value):
        is_repeated = frame is not b.frame or len(frame.loops) > frame.depths.get(name, 0)
        if name in frame.depths and is_generator(known) and is_repeated:
            raise Refusal(f"{name} is a generator, which gives its items once; make it a list")
        return known
    if not known and (frame.path, name, STATIC) in b.function.stored:
        raise Refusal(ONE_GENERATOR)
    _need(b, frame.path, name)
    if name not in frame.known and not is_library(frame.function):
        _need(b, frame.path, name, FLAG)
        is_set = b.code.load(I1, frame.flags[name]) if name in frame.flags else TRUE
        b.require(is_set, UnboundLocalError, f"{name} is read before it is set")
    if not (whole := b.cell(frame.path, name).read()):
        raise Unreachable
    slots = zip(words_of(whole), _slots(b, frame, name, whole), strict=True)
    value = Value(whole, tuple(b.code.load(kind, slot) for kind, slot in slots))
    return _narrowed(b, value, known) if known else value


def _chosen(b: Builder, frame: Frame, name: str) -> Value:
    _need(b, frame.path, name, CHOSEN)
    if name not in frame.options:
        raise Unreachable
    options, place = frame.options[name]
    return b.choice(b.code.load(I64, place), [*options])


def box_of(b: Builder, frame: Frame, name: str) -> Value:
    _need(b, frame.path, name, BOX)
    if name not in frame.boxes:
        raise Unreachable
    return frame.boxes[name]


def _need(b: Builder, *key: object) -> None:
    if key not in b.function.stored:
        b.function.stored.add(key)
        b.function.is_stale = True


def _slots(b: Builder, frame: Frame, name: str, whole: Type) -> list[Word]:
    if name not in frame.slots or words_of(frame.slots[name][0]) != words_of(whole):
        frame.slots[name] = whole, [*map(b.code.variable, words_of(whole))]
    return frame.slots[name][1]


def _narrowed(b: Builder, value: Value, known: Type) -> Value:
    kinds = {kind.slot: kind for kind in known}
    kept = (kind for kind in value.type if kind.slot in kinds)
    return b.convert(value, tuple(kinds[x.slot] if isinstance(x, Atoms) else x for x in kept))


def _global(b: Builder, name: str) -> Value:
    function = b.frame.function
    if name in function.__code__.co_freevars:
        cell = function.__closure__[function.__code__.co_freevars.index(name)]
        return b.constant(cell.cell_contents)
    for names in (function.__globals__, vars(builtins)):
        if name in names:
            return b.constant(names[name])
    raise b.fail(NameError, f"name {name!r} is not defined")
