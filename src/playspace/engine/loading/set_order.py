"""Make an author's loops over sets repeatable, and the same as when they are compiled.

Python leaves the order of a set open, and for words it differs from one process to the next. So the
code of each rule is replaced by a twin that sorts a set wherever it takes items from one.
"""

import ast
from copy import deepcopy
from types import CodeType
from typing import Any

from ..language.ordering import in_order
from .inventory import Inventory
from .reach import rules_in
from .source import names_in

IN_ORDER, POPPED = "_playspace_in_order", "_playspace_popped"
# Those that go through what they are given, and for which the order can matter.
FUNCTIONS = {"list", "tuple", "sorted", "min", "max", "sum", "any", "all", "iter", "enumerate"}
FUNCTIONS |= {"zip", "map", "filter", "dict", "Counter", "deque", "chain", "product"}
FUNCTIONS |= {"combinations", "combinations_with_replacement", "permutations", "accumulate"}
METHODS = {"extend", "join", "fromkeys", "update", "from_iterable", "sample", "choice", "choices"}


def order_sets(inventory: Inventory) -> bool:
    """For all the rules in an inventory, if any may meet a set. Has that changed one?"""
    rules, has_changed = rules_in(inventory), False
    nodes = (node for rule in rules for node in ast.walk(rule.tree))
    if not any(map(_is_set, inventory.atoms)) and not any(map(_makes_set, nodes)):
        return False
    for rule in rules:
        code = rule.function.__code__
        if not {IN_ORDER, POPPED} & {*names_in(code)}:
            rule.function.__globals__.update({IN_ORDER: in_order, POPPED: _popped})
            rule.function.__code__ = _compiled(_Sorter().visit(deepcopy(rule.tree)), code)
            has_changed |= bool({IN_ORDER, POPPED} & {*names_in(rule.function.__code__)})
    return has_changed


def _is_set(value: Any) -> bool:
    return value is set or value is frozenset or isinstance(value, set | frozenset)


def _makes_set(node: ast.AST) -> bool:
    match node:
        case ast.Set() | ast.SetComp() | ast.Name("set" | "frozenset"):
            return True
        case ast.BinOp(ast.Call(ast.Attribute(_, "keys" | "items"))):
            return True
    return False


def _compiled(tree: Any, old: CodeType) -> CodeType:
    """Inside a function that has its free variables, so that it fits the old closure."""
    outer: Any = ast.parse(f"def outer({', '.join(old.co_freevars)}): pass")
    tree.args.defaults, tree.args.kw_defaults = [], [None] * len(tree.args.kwonlyargs)
    if isinstance(tree, ast.FunctionDef):
        tree.name = "_twin"  # Its own name may be a global that it calls.
    outer.body[0].body = [tree if isinstance(tree, ast.stmt) else ast.Expr(tree)]
    code = compile(ast.fix_missing_locations(outer), old.co_filename, "exec", dont_inherit=True)
    for _ in range(2):
        code = [inner for inner in code.co_consts if isinstance(inner, CodeType)][-1]
    if code.co_freevars != old.co_freevars:  # Only `super()` has one that is not named.
        return old
    return code.replace(co_name=old.co_name, co_qualname=old.co_qualname)


def _popped(items: Any) -> Any:
    """`items.pop()`, which takes the first item of a set."""
    if not isinstance(items, set) or not items:
        return items.pop()
    items.remove(first := in_order(items)[0])
    return first


def _wrapped(node: ast.expr, name: str = IN_ORDER) -> ast.expr:
    if isinstance(node, ast.Starred | ast.Constant | ast.GeneratorExp) and name == IN_ORDER:
        return node
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), [node], []), node)


class _Sorter(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        match node:
            case ast.For() | ast.comprehension():
                node.iter = _wrapped(node.iter)
            case ast.YieldFrom() | ast.Starred(ctx=ast.Load()) | ast.AugAssign(op=ast.Add()):
                node.value = _wrapped(node.value)
            case ast.Assign(targets=[ast.Tuple() | ast.List()]):
                node.value = _wrapped(node.value)
            case ast.Call(ast.Attribute(owner, "pop"), [], []):
                return _wrapped(owner, POPPED)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in FUNCTIONS | METHODS:
                takes_one = name in ("min", "max", "sum", "iter") or name in METHODS
                if len(node.args) == 1 or not takes_one or name in ("sample", "fromkeys"):
                    node.args = [*map(_wrapped, node.args)]
        return node
