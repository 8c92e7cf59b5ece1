"""A shape is a type as it is stored: plain data, in which lists and objects hold no addresses."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any

from ...loading.inventory import Inventory
from ..library import mappings, sets
from ..translation.kinds import (
    BITS,
    BOOL,
    FLOAT,
    INT,
    LONG,
    PLAIN,
    Atoms,
    Case,
    Frozen,
    Kind,
    Member,
    Ref,
    Slot,
    Tuple,
    Type,
    View,
    grouped,
    join_all,
)

OURS = [list, deque, sets.Set, sets.FrozenSet]
OURS += [mappings.Dict, mappings.Ordered, mappings.Tally, mappings.DefaultDict]
HOLDERS: dict[str, Any] = {holder.__name__: holder for holder in OURS}


@dataclass(frozen=True)
class Stored(Kind):
    """A list or an object. Its holder is a name in HOLDERS, or the atom of an author's class."""

    holder: str | int
    slot: Slot
    parts: tuple[tuple[str, Type], ...]
    is_unique: bool

    def holder_in(self, atoms: list[Any]) -> Any:
        return HOLDERS[self.holder] if isinstance(self.holder, str) else atoms[self.holder]

    @property
    def is_list(self) -> bool:
        return self.holder in ("list", "deque")


def slot_when_stored(kind: Kind) -> Slot:
    if isinstance(kind, View) and kind.field.frozen:
        return Frozen((), bool(kind.field.lists and kind.field.lists[-len(kind.field.shape)])).slot
    return kind.slot


@dataclass
class Shaper:
    """It leaves out the kinds that cannot be stored. Types are wide, so they may never come."""

    inventory: Inventory
    listed: int  # The atoms that every process knows. Of the others, only words can be stored.
    numbers: dict[int, int] = field(default_factory=dict)  # New ones for those words.
    words: set[str] = field(default_factory=set)
    views: set[str] = field(default_factory=set)  # The declared fields that were met.
    is_move: bool = False

    def shape(self, whole: Type, within: tuple[Any, ...] = ()) -> Type:
        kinds = [shaped for kind in whole if (shaped := self._kind(kind, within))]
        if self.is_move and any(kind.slot == Frozen(()).slot for kind in kinds):
            kinds = [_any_length(kind) for kind in kinds]  # So that one tuple has one code.
        return join_all((kind,) for kind in kinds)

    def _kind(self, kind: Kind, within: tuple[Any, ...]) -> Kind | None:
        match kind:
            case Atoms(numbers):
                new = {n: self.inventory.atoms[n] for n in numbers if n >= self.listed}
                self.words.update(each for each in new.values() if type(each) is str)
                kept = {
                    self.numbers.get(n, n) for n in numbers if n not in new or type(new[n]) is str
                }
                return Atoms(frozenset(kept)) if kept else None
            case Tuple(items, holder, cases) if holder >= PLAIN:
                shapes = tuple(self.shape(item, within) for item in items)
                return Tuple(shapes, holder, grouped([self._case(x, within) for x in cases]))
            case Frozen(item, is_list):
                return Frozen(self.shape(item, within), is_list)
            case View(declared, name, family):
                self.views.update([name] if family == "State" else [])
                return _table(declared) if declared.frozen else None
            case Ref() if kind.node not in within:
                return self._stored(kind, (*within, kind.node))
        is_number = kind in (BOOL, INT, LONG, FLOAT, BITS) or isinstance(kind, Member)
        return (INT if kind == LONG else kind) if is_number else None

    def _case(self, case: Case, within: tuple[Any, ...]) -> Case:
        tags = self._kind(Atoms(frozenset(case[0])), within)
        numbers = tuple(tags.numbers) if isinstance(tags, Atoms) else ()
        return numbers, tuple(self.shape(item, within) for item in case[1])

    def _stored(self, kind: Ref, within: tuple[Any, ...]) -> Kind | None:
        node = kind.node
        holder = node.holder.__name__ if node.holder in OURS else self.inventory.find(node.holder)
        if holder is None or (isinstance(holder, int) and holder >= self.listed):
            return None
        names = [name for name in sorted(node.cells) if not name.startswith("_index")]
        parts = tuple((name, self.shape(node.cells[name].type, within)) for name in names)
        return Stored(holder, kind.slot, parts, node.is_unique and not self.is_move)


def _any_length(kind: Kind) -> Kind:
    is_plain = isinstance(kind, Tuple) and kind.holder == PLAIN
    return Frozen(join_all(kind.items)) if is_plain else kind  # type: ignore[attr-defined]


def _table(declared: Any) -> Kind:
    kind: Kind = {"boo": BOOL, "flo": FLOAT, "bit": BITS}.get(declared.kind[:3], INT)
    for axis in range(1, len(declared.shape) + 1):
        kind = Frozen((kind,), bool(declared.lists and declared.lists[-axis]))
    return kind


def is_one_word(shape: Type) -> bool:
    return len(shape) == 1 and not isinstance(shape[0], Stored | Tuple | Frozen)
