"""Where types are kept while they grow. Whoever has read one is translated again when it does."""

from collections import deque
from itertools import count
from typing import Any

from .kinds import NEVER, Type, depth_of, join

ITEM = "item"  # The only cell of a list.
DEEPEST = 6  # Tuples within tuples.


class Refusal(Exception):
    """Something that does not compile. The message says what, and gives a way out."""


class Tracker:
    def __init__(self) -> None:
        self.reader: Any = None  # The function that is being translated.
        self.serials = count()


class Watched:
    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self.readers: dict[Any, None] = {}

    def watch(self) -> None:
        if self.tracker.reader:
            self.readers[self.tracker.reader] = None

    def announce(self) -> None:
        for reader in self.readers:
            reader.is_stale = True
        self.readers = {}


class Cell(Watched):
    """The type of a variable, an argument, a result, an attribute or a list's items."""

    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self.type = NEVER

    def read(self) -> Type:
        self.watch()
        return self.type

    def widen(self, other: Type) -> None:
        joined = join(self.type, other)
        joined = join(self.type, joined)  # Unifying may have come back to this cell.
        if joined != self.type:
            if depth_of(joined) > DEEPEST:
                raise Refusal("tuples nest here without end; keep their parts in a list")
            self.type = joined
            self.announce()


class Node(Watched):
    """The lists or objects made at one place. Those that can meet are unified, and lie alike."""

    def __init__(self, tracker: Tracker, holder: type) -> None:
        super().__init__(tracker)
        self.holder, self.serial = holder, next(tracker.serials)
        self.cells: dict[str, Cell] = {}
        # A copy would not do for it: rules change it, or it equals nothing but itself.
        has_equals = any("__eq__" in vars(base) for base in holder.__mro__[:-1])
        self.is_unique = not has_equals or holder.__name__ == "DefaultDict"
        self.is_stored = False  # It may have been unpacked from a state.
        self._parent = self
        if self.is_list:
            self.cell(ITEM)

    @property
    def is_list(self) -> bool:
        return self.holder in (list, deque)

    @property
    def root(self) -> "Node":
        node = self
        while node._parent is not node:
            node = node._parent
        return node

    def cell(self, name: str) -> Cell:
        if name not in self.cells:
            self.cells[name] = Cell(self.tracker)
            self.announce()
        return self.cells[name]

    def make_unique(self) -> None:
        if not self.is_unique:
            self.is_unique = True
            self.announce()

    def make_stored(self) -> None:
        if not self.is_stored:
            self.is_stored = True
            self.announce()

    def unify(self, other: "Node") -> None:
        if other is self:
            return
        kept, gone = (self, other) if self.serial < other.serial else (other, self)
        gone._parent = kept
        if gone.is_unique:
            kept.make_unique()
        if gone.is_stored:
            kept.make_stored()
        gone.announce()
        for name, cell in gone.cells.items():
            cell.announce()
            kept.root.cell(name).widen(cell.type)
