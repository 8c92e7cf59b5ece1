"""Work out a game's schema, by translating its rules and keeping only the types."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from ....errors import NotCompiled
from ...design import Design
from ...language.fields import declared
from ...language.state import BaseState
from ...loading.source import field_place
from ..operations import construction, objects
from ..operations.classes import class_of
from ..translation.builder import Builder
from ..translation.cells import ITEM, Cell, Refusal
from ..translation.code import Word, integer
from ..translation.kinds import (
    BITS,
    CODE,
    INT,
    PLAIN,
    Atoms,
    Frozen,
    Kind,
    Member,
    Ref,
    Tuple,
    Type,
    inner_kinds,
    is_whole,
    join_all,
)
from ..translation.program import Program
from ..translation.sources import Written
from ..translation.translator import Translator
from ..translation.values import Value
from .openings import Example
from .packing import MoveForm
from .schema import Schema
from .shapes import OURS, Shaper
from .states import Storage

ADVICE = "--interpret runs the rules as Python"
BUILT_IN = declared(BaseState)


class Inferring(Storage):
    """Its code is never run."""

    def __init__(self, program: Program, design: Design, loose: set[str]) -> None:
        fields = design.game.state
        names = [name for name, each in fields.items() if each.is_object or name in loose]
        super().__init__(program, fields, Schema((), dict.fromkeys(names, ()), (), MoveForm((), 0)))
        self.boxed, self.moves, self.loosened = [], Cell(program.tracker), set[str]()
        self.blurred: dict[str, set[Kind]] = {}
        self.tells_kinds_apart, self.has_names = False, hasattr(design.game.authored, "name")

    def blur(self, name: str, given: Kind) -> None:
        self.blurred.setdefault(name, set()).add(given)

    def tell_kinds_apart(self) -> None:
        self.tells_kinds_apart = True

    def shows(self, kinds: Iterable[Kind]) -> bool:
        """Could it be seen if these kinds of number were kept as ints? A move's name shows one."""
        names_numbers = not self.has_names and INT in inner_kinds(self.moves.type)
        return self.tells_kinds_apart or (names_numbers and any(type(x) is Member for x in kinds))

    def loosen(self, name: str) -> None:
        if name not in BUILT_IN:
            self.loosened.add(name)

    def load_field(self, b: Builder, s: Value, name: str) -> Value:
        return b.load(self.objects[name].read(), s.word, name)

    def store_field(self, b: Builder, s: Value, name: str, value: Value) -> None:
        objects.kept(b, value, self.objects[name])

    def encode(self, b: Builder, move: Value) -> Word:
        def case(variant: Value) -> None:
            for node in (x.node for x in inner_kinds(variant.type) if isinstance(x, Ref)):
                node.watch()
                if node.is_unique and node.holder not in OURS:
                    cause = f"a move cannot hold a {node.holder.__name__}, which is one of a kind"
                    raise Refusal(
                        f"{cause}; give its place or its name, or make it a frozen dataclass"
                    )
            if variant.kind != CODE:
                b.fitted(b.settled(variant), self.moves)
                self.moves.widen(_as_read_back(b, self.moves.type))

        b.split(move, case, raw=True)
        return integer(0)

    def decode(self, b: Builder, code: Word) -> Value:
        return b.load(self.moves.read(), "ptr null", "move")


def _as_read_back(b: Builder, whole: Type) -> Type:
    """Equal moves have one code, so one may come back as an equal value of another kind."""
    kinds: list[Kind] = []
    for kind in whole:
        if isinstance(kind, Frozen):
            plain = (x for x in whole if isinstance(x, Tuple) and x.holder == PLAIN)
            items = [kind.item, *(item for each in plain for item in each.items)]
            kind = replace(kind, item=_as_read_back(b, join_all(items)))
        elif isinstance(kind, Tuple):
            items = [_as_read_back(b, item) for item in kind.items]
            is_same = items == [*kind.items] and not any(_has_twins(b, item) for item in items)
            kind = kind if is_same else Tuple(tuple(items), kind.holder)
        kinds.append(kind)
    return tuple(kinds)


def _has_twins(b: Builder, whole: Type) -> bool:
    """Has it both constants and objects of one class?"""
    atoms = b.program.inventory.atoms
    listed = {type(atoms[n]) for kind in whole if isinstance(kind, Atoms) for n in kind.numbers}
    return any(isinstance(kind, Ref) and class_of(b, kind) in listed for kind in whole)


def infer(
    design: Design, add_entries: Callable[[Program, Schema], None], parsed: Sequence[Example]
) -> Schema:
    """`add_entries` adds a function for each of the things that the engine asks of rules."""
    loose: set[str] = set()
    while True:
        program = Program(design.inventory, Translator())
        program.storage = storage = Inferring(program, design, loose)
        first = Written("first", lambda b: _start_fields(b, design, parsed))
        program.entries.append(program.function(first, [], "first"))
        add_entries(program, storage.schema)
        program.settle()
        shaper = Shaper(program.inventory, program.listed)
        _shapes(design, storage, shaper)
        blurred = {name for name, kinds in storage.blurred.items() if storage.shows(kinds)}
        more = storage.loosened | blurred | shaper.views | _aliased(program)
        more -= loose | BUILT_IN.keys()
        if not more:
            break
        loose |= more
    require_compiled(program)
    words = sorted(shaper.words)
    numbers = {program.inventory.number(word): program.listed + at for at, word in enumerate(words)}
    return replace(_shapes(design, storage, replace(shaper, numbers=numbers)), words=tuple(words))


def require_compiled(program: Program, advice: str = ADVICE) -> None:
    if refusals := program.refusals():
        raise NotCompiled(refusals, advice)


def _start_fields(b: Builder, design: Design, parsed: Sequence[Example]) -> None:
    blank, storage = design.blank(), b.program.storage
    firsts = [(name, vars(blank)[name]) for name in storage.objects]
    distinct = {(name, id(value)): (name, value) for name, value in parsed}
    for name, value in [*firsts, *distinct.values()]:
        try:
            with b.apart(name):
                storage.store_field(b, Value(()), name, construction.built(b, value))
        except Refusal as refusal:
            raise Refusal(f"{field_place(design.game.rules, name)}: {refusal}") from None


def _aliased(program: Program) -> set[str]:
    """The declared lists that are assigned to while something else may have a name for them."""
    found = set()
    for function in program.reached():
        if function.holds:
            found |= function.holds & {
                x for each in program.reached([function]) for x in each.replaces
            }
    return found


def _shapes(design: Design, storage: Inferring, shaper: Shaper) -> Schema:
    shapes, changed = {}, []
    for name, cell in storage.objects.items():
        whole = cell.type
        if design.game.state[name].seated:
            nodes = [
                kind.node for kind in whole if isinstance(kind, Ref) and kind.node.holder is list
            ]
            whole = join_all(node.cells[ITEM].type for node in nodes)
            changed += [name] if any(node.is_unique for node in nodes) else []
        shapes[name] = shaper.shape(whole)
        if not design.game.state[name].seated and not storage.shows(shapes[name]):
            shapes[name] = _as_int(shapes[name])
    moves = replace(shaper, is_move=True).shape(storage.moves.type)
    is_blurred = storage.has_names and not storage.tells_kinds_apart
    return Schema((), shapes, tuple(changed), _move_form(moves, is_blurred))


def _as_int(shape: Type) -> Type:
    """Whole numbers of several kinds are quicker as one, which equals each."""
    return (INT,) if len(shape) > 1 and all(map(is_whole, shape)) and BITS not in shape else shape


def _move_form(shape: Type, is_blurred: bool) -> MoveForm:
    """`is_blurred` says that nothing can tell the kinds of number in moves apart."""

    def number(part: Type) -> Type | None:
        part = _as_int(part) if is_blurred else part
        return part if len(part) == 1 and is_whole(part[0]) else None

    if only := number(shape):
        return MoveForm(only, 0)
    match shape:
        case (Tuple(items, holder),) if items and all(map(number, items)):
            return MoveForm((Tuple(tuple(number(x) or () for x in items), holder),), len(items))
    return MoveForm(shape, None)
