"""All the functions that some entries reach, each translated until no type grows any more."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from ....errors import NotCompiled
from ...loading.inventory import Inventory
from .accesses import INTERLEAVED, Accesses, RunAhead
from .cells import Cell, Node, Refusal, Tracker, Watched
from .code import METADATA
from .constants import Constants
from .kinds import Atoms, Frozen, Kind, Ref, Tuple, Type
from .sources import Source, Written
from .values import Value

if TYPE_CHECKING:
    from ..storage.states import Storage
    from .builder import Builder, Site

MOST_TRANSLATIONS = 20_000
DEEPEST_TRANSLATION = 6  # Of functions within the translation of their callers.


@dataclass(eq=False)
class Function:
    """One of Python's, for one combination of its arguments' kinds."""

    source: Source | Written
    name: str
    arguments: list[Cell]
    result: Cell
    verdict: Watched  # It announces a change of `refusal`.
    creator: "Function | None"
    is_stale: bool = True
    is_running: bool = False
    cells: dict[Hashable, Cell] = field(default_factory=dict)
    nodes: dict[Hashable, Node] = field(default_factory=dict)
    stored: set[Hashable] = field(default_factory=set)  # The variables that need memory.
    # Of its last translation:
    body: str = ""
    size: int = 0
    callees: dict["Function", int] = field(default_factory=dict)  # With how often each is called.
    refusal: Refusal | None = None  # Of the engine's own function, which its caller answers for.
    refusals: dict[tuple[str, int], str] = field(default_factory=dict)  # By file and line.
    holds: set[str] = field(default_factory=set)  # The declared lists that it has a name for,
    replaces: set[str] = field(default_factory=set)  # and those that it assigns to.
    accesses: Accesses = field(default_factory=Accesses)
    runs_ahead: list[RunAhead] = field(default_factory=list)

    def creators(self) -> Iterator["Function"]:
        function: Function | None = self
        while function:
            yield function
            function = function.creator


class Translator(Protocol):
    def translate(self, program: "Program", function: Function) -> None: ...

    def call_constant(
        self, builder: "Builder", callee: Any, arguments: list[Value], named: dict[str, Value]
    ) -> Value: ...

    def call(
        self, builder: "Builder", callee: Value, arguments: list[Value], named: dict[str, Value]
    ) -> Value: ...

    def call_source(self, builder: "Builder", source: Any, arguments: list[Value]) -> Value: ...

    def run(self, builder: "Builder") -> None:
        """Translate the body of the builder's frame."""


class Program:
    storage: "Storage"

    def __init__(self, inventory: Inventory, translator: Translator) -> None:
        self.inventory, self.translator = inventory.copy(), translator
        self.listed = len(inventory.atoms)  # The others are added by the translation.
        self.constants, self.tracker = Constants(self.inventory), Tracker()
        self.functions: dict[Hashable, Function] = {}
        self.entries: list[Function] = []
        self.inlined: set[Any] = set()  # The sources that give a generator.
        self.events: dict[str, int] = {}  # The place of each that the rules may note.
        self.module = ""  # What it is for: see `MODULES` in `matches/designs.py`.
        self.sites: dict[Site, int] = {}
        self.declarations: dict[str, None] = {}
        self.roles: dict[str, str] = {}
        self._depth = self._translations = 0

    def role(self, name: str) -> str:
        if name not in self.roles:
            self.roles[name] = f", !tbaa !{len(METADATA) + 2 + 2 * len(self.roles)}"
        return self.roles[name]

    def declare(self, text: str) -> None:
        self.declarations[text] = None

    def function(self, source: Source | Written, types: Sequence[Type], name: str) -> Function:
        """One that calls itself, however far round, has only the one form."""
        key, caller = (source, *map(self.signature, types)), self.tracker.reader
        found = self.functions.get(key)
        if not found and caller and source.may_recur:
            found = next((x for x in caller.creators() if x.source == source), None)
        if not found:
            name = f"{''.join(filter(str.isalnum, name.encode('ascii', 'ignore').decode()))}"
            cells = [Cell(self.tracker) for _ in range(len(types) + 1)]
            label, verdict = f"f{len(self.functions)}_{name}", Watched(self.tracker)
            found = self.functions[key] = Function(
                source, label, cells[1:], cells[0], verdict, caller
            )
        for cell, each in zip(found.arguments, types, strict=True):
            cell.widen(each)
        if found.is_stale and not found.is_running and self._depth < DEEPEST_TRANSLATION:
            self._translate(found)
        return found

    def signature(self, whole: Type) -> Hashable:
        return tuple(map(self._signature, whole))

    def _signature(self, kind: Kind) -> Hashable:
        if isinstance(kind, Ref):
            kind.node.watch()
            return kind.node.serial
        if isinstance(kind, Tuple):
            return kind.slot, *map(self.signature, kind.items)
        if isinstance(kind, Frozen):
            return kind.slot, self.signature(kind.item)
        if isinstance(kind, Atoms) and len(kind.numbers) == 1:
            only = self.inventory.atoms[min(kind.numbers)]
            return kind.numbers if only is None or callable(only) else kind.slot
        return kind.slot, kind.words

    def _translate(self, function: Function) -> None:
        outer, self.tracker.reader = self.tracker.reader, function
        self._depth, function.is_running = self._depth + 1, True
        try:
            while function.is_stale:
                self._translations += 1
                if self._translations > MOST_TRANSLATIONS:
                    raise NotCompiled(["the types of these rules' values never settle"])
                function.is_stale = False
                function.callees, function.holds, function.replaces = {}, set(), set()
                function.accesses, function.runs_ahead = Accesses(), []
                self.translator.translate(self, function)
        finally:
            self.tracker.reader, function.is_running = outer, False
            self._depth -= 1

    def settle(self) -> None:
        while stale := [each for each in self.reached() if each.is_stale]:
            for function in reversed(stale):
                self._translate(function)

    def reached(self, start: Sequence[Function] | None = None) -> list[Function]:
        found = dict.fromkeys(self.entries if start is None else start)
        waiting = [*found]
        for function in waiting:
            new = [callee for callee in function.callees if callee not in found]
            found |= dict.fromkeys(new)
            waiting += new
        return waiting

    def _with_callees(self, own: Accesses) -> Accesses:
        return own.with_those_of([each.accesses for each in self.reached([*own.callees])])

    def refusals(self) -> list[str]:
        """Each with its place, in the order of the source."""
        found = {place: text for each in self.reached() for place, text in each.refusals.items()}
        for each in (each for function in self.reached() for each in function.runs_ahead):
            if each.shows(self._with_callees(each.generator), self._with_callees(each.loop)):
                found.setdefault(each.line, INTERLEAVED)
        lines = [f"{file}, line {line}: {found[file, line]}" for file, line in sorted(found)]
        return lines + [*filter(None, {str(each.refusal or "") for each in self.entries})]
