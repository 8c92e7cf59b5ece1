"""Find the parts of what is printed that may change something. Compiled code runs only those."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import Any

from ....language.chance import Chance
from ....language.state import BaseState
from ....loading.inventory import Inventory, is_own
from ....loading.source import tree_of
from ...operations.attributes import CHANGING

CHANGERS = {*CHANGING, *filter(lambda name: callable(getattr(BaseState, name)), vars(BaseState))}
CHANGERS |= {*vars(Chance), "setattr", "next", "insort", "heappush", "heappop", "heapify"}
WORDING = ("str", "repr", "format", "join")
NEW = (ast.List, ast.ListComp, ast.Dict, ast.DictComp, ast.JoinedStr, ast.Constant)


class Effects:
    """It goes by names alone, and so errs on the side of finding one."""

    def __init__(self, inventory: Inventory) -> None:
        atoms = inventory.atoms
        self.reads_insert = any(x is defaultdict or isinstance(x, defaultdict) for x in atoms)
        self.definitions: dict[str, list[Any]] = defaultdict(list)
        for function in filter(is_own, filter(inspect.isfunction, atoms)):
            self.definitions[function.__name__].append(tree_of(function.__code__) or ast.Pass())

    def parts(self, node: ast.AST, within: ast.AST) -> Iterator[ast.expr]:
        """The expressions to evaluate, in their order. `within` is the function that prints."""
        if not self._may_change(node, within, set()):
            return
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in WORDING:
                pass
            case ast.JoinedStr() | ast.FormattedValue() | ast.BinOp() | ast.Tuple() | ast.Starred():
                pass
            case ast.GeneratorExp():
                yield _as_list(node)
                return
            case ast.expr():
                yield node
                return
        for child in ast.iter_child_nodes(node):
            yield from self.parts(child, within)

    def _may_change(self, tree: ast.AST, within: ast.AST, seen: set[ast.AST]) -> bool:
        own = _made_in(tree)
        for node in ast.walk(tree):
            match node:
                case ast.Attribute(ast.Name(name)) if name in own:
                    pass
                case ast.Subscript(ast.Name(name)) if name in own:
                    pass
                case ast.AugAssign(ast.Name(name)) if name not in own:
                    return True
                case ast.NamedExpr() | ast.Nonlocal():
                    return True
                case ast.Subscript(ctx=ast.Load()) if self.reads_insert:
                    return True
                case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
                    return True
                case ast.Call(ast.Name(name)) if name in _variables(within) | _variables(tree):
                    return True
                case ast.Name(name) | ast.Attribute(_, name):
                    new = [each for each in self.definitions.get(name, ()) if each not in seen]
                    seen.update(new)
                    if name in CHANGERS or any(self._may_change(x, x, seen) for x in new):
                        return True
        return False


@cache
def _as_list(node: ast.GeneratorExp) -> ast.expr:
    return ast.copy_location(ast.ListComp(node.elt, node.generators), node)


def _made_in(tree: ast.AST) -> set[str]:
    """The variables of a function that only ever hold what it has made itself."""
    made: dict[str, bool] = {}
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Name(name)], value):
                made[name] = made.get(name, True) and isinstance(value, NEW)
            case ast.arg(name):
                made[name] = False
    return {name for name, is_made in made.items() if is_made}


def _variables(tree: ast.AST) -> set[str]:
    found = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                found.add(name)
            case ast.FunctionDef(name) if node is not tree:
                found.add(name)
    return found
