"""The variables of one function, lambda or comprehension.

A variable whose value is known where it is read needs no memory. Any other is stored in the type of
all that is ever assigned to it, and read as narrowly as the assignments that can reach it allow.
"""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from .code import Word
from .kinds import Type, join
from .values import Value

# What is known of a variable that is surely set: its value, a part of its type, or None.
Known = dict[str, Value | Type | None]
SCOPES = ast.FunctionDef | ast.Lambda | ast.ClassDef
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


class Loop(NamedTuple):
    leave: str  # The labels for `break`
    again: str  # and for `continue`.
    exits: list[Known]  # What is known on each way out.


@dataclass
class Frame:
    function: Any  # The Python function that has its globals.
    tree: Any
    path: tuple[Any, ...]  # It tells this from other uses of the same code in one function.
    parent: "Frame | None" = None  # The one whose variables it can see.
    caller: "Frame | None" = None
    node: Any = None  # The part that is being translated.
    marks: list[Any] = field(default_factory=list)  # See `Builder.apart`.
    known: Known = field(default_factory=dict)
    slots: dict[str, tuple[Type, list[Word]]] = field(default_factory=dict)
    flags: dict[str, Word] = field(default_factory=dict)  # Whether each variable is set.
    # Lists of one item, for the variables that an inner function changes as it calls itself.
    boxes: dict[str, Value] = field(default_factory=dict)
    # For a variable that branches give static values: all that it is given, and which it has.
    options: dict[str, tuple[list[Value], Word]] = field(default_factory=dict)
    poisoned: set[str] = field(default_factory=set)  # Set by statements that were refused.
    loops: list[Loop] = field(default_factory=list)
    depths: dict[str, int] = field(default_factory=dict)  # Of loops, where each generator was made.
    on_return: Callable[[Value], None] | None = None
    on_yield: Callable[[Value], object] | None = None
    sink: Value | None = None  # A list that takes what it yields.

    @property
    def scope(self) -> "Scope":
        return (
            scope_of(self.tree)
            if self.tree
            else Scope(Counter([*self.known]), Counter(), set(), False)
        )

    def owner_of(self, name: str) -> "Frame | None":
        frame: Frame | None = self
        while frame and name not in frame.scope.assigned:
            frame = frame.parent
        return frame

    def callers(self) -> Iterator["Frame"]:
        frame: Frame | None = self
        while frame:
            yield frame
            frame = frame.caller

    def enter_loop(self, statements: Iterable[ast.AST]) -> None:
        """Forget the values of the variables that these statements change."""
        for name in self.known.keys() & assigned_in(statements).keys():
            self.known[name] = None


class Scope(NamedTuple):
    assigned: Counter[str]  # How often each of its own variables is.
    reads: Counter[str]
    volatile: set[str]  # They may change in the middle of an expression.
    yields: bool


@cache
def scope_of(tree: Any) -> Scope:
    nodes = [*ast.walk(tree)]
    reads = Counter(x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Load))
    if isinstance(tree, COMPREHENSIONS):
        return Scope(assigned_in(each.target for each in tree.generators), reads, set(), False)
    body = tree.body if isinstance(tree.body, list) else [tree.body]
    assigned = assigned_in(body) + Counter(x.arg for x in ast.walk(tree.args) if type(x) is ast.arg)
    own = [node for each in body for node in _own_nodes(each)]
    for name in (name for x in own if isinstance(x, ast.Nonlocal) for name in x.names):
        del assigned[name]
    volatile = {x.target.id for x in nodes if isinstance(x, ast.NamedExpr)}
    volatile |= {name for x in nodes if isinstance(x, ast.Nonlocal) for name in x.names}
    return Scope(
        assigned, reads, volatile, any(isinstance(x, ast.Yield | ast.YieldFrom) for x in own)
    )


def assigned_in(nodes: Iterable[ast.AST]) -> Counter[str]:
    found: Counter[str] = Counter()
    for node in (node for each in nodes for node in _own_nodes(each)):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                found[name] += 1
            case ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
                found[name] += 1
    return found


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Those that belong to the same scope. Of a comprehension, only what `:=` sets does."""
    yield node
    if isinstance(node, COMPREHENSIONS):
        yield from (x.target for x in ast.walk(node) if isinstance(x, ast.NamedExpr))
    elif not isinstance(node, SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _own_nodes(child)


def merged(branches: list[Known]) -> Known:
    """What is known where branches meet."""
    found: Known = {}
    for name, first in branches[0].items():
        if all(name in other for other in branches):
            entries = [other[name] for other in branches]
            found[name] = first if all(each is first for each in entries) else _joined(entries)
    return found


def _joined(entries: list[Value | Type | None]) -> Type | None:
    whole: Type = ()
    for entry in entries:
        if entry is None:
            return None
        whole = join(whole, entry.type if isinstance(entry, Value) else entry)
    return whole
