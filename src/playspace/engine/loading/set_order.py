"""Make an author's loops over sets repeatable, and the same as when they are compiled.

Python leaves the order of a set open, and for words it differs from one process to the next. So the
code of each rule is replaced by a twin that sorts a set wherever it takes items from one.
"""

import ast
import itertools
import sys
from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from types import CodeType
from typing import Any
from weakref import WeakSet

from ..language.ordering import in_order
from .blame import is_authored
from .inventory import Inventory
from .reach import rules_in
from .source import Rule, names_in

PREFIX = "_playspace"  # Of the names by which a twin knows the functions here.
# Those that go through what they are given, and for which the order can matter.
TAKING_ALL = {"list", "tuple", "sorted", "any", "all", "iter", "enumerate", "zip", "map", "filter"}
TAKING_ALL |= {"dict", "Counter", "deque", "OrderedDict", "nlargest", "nsmallest"}
TAKING_ALL |= {name for name in vars(itertools) if name[0] != "_"} - {"count", "repeat"}
TAKING_ALL |= {"extend", "extendleft", "join", "update", "subtract", "sample", "highest_wins"}
TAKING_FIRST = {"sum", "prod", "fromkeys", "min", "max"}
TAKERS = {*TAKING_ALL, *TAKING_FIRST, "reduce", "from_iterable"}
Shape = tuple[Any, ...] | str | None  # Of a target: those of its parts, a star, or None.
_NEEDING_NO_TWIN = WeakSet[CodeType]()  # Every agent of every match asks again.


def order_sets(inventory: Inventory) -> bool:
    """For all the rules in an inventory. Has that changed one?"""
    helpers = (in_order, _popped, _taking_in_order, _unpacked, _each_unpacked)
    has_changed = False
    for rule in rules_in(inventory):
        code = rule.function.__code__
        if code in _NEEDING_NO_TWIN or _is_twin(code):
            continue
        if _is_twin(twin := _compiled(_Sorter(rule).visit(deepcopy(rule.tree)), code)):
            rule.function.__globals__.update({PREFIX + each.__name__: each for each in helpers})
            rule.function.__code__, has_changed = twin, True
        else:
            _NEEDING_NO_TWIN.add(code)
    return has_changed


def _is_twin(code: CodeType) -> bool:
    return any(name.startswith(PREFIX) for name in names_in(code))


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


def _taking_in_order(function: Any) -> Any:
    """The function, but with the sets that it goes through put in order."""
    name, code = getattr(function, "__name__", ""), getattr(function, "__code__", None)
    if name not in TAKERS or (code and is_authored(code.co_filename)):
        return function
    if isinstance(function, type) and function.__module__ not in sys.stdlib_module_names:
        return function
    return partial(_call_in_order, function)


def _call_in_order(function: Any, /, *given: Any, **named: Any) -> Any:
    name, arguments = function.__name__, [*given]
    if name in TAKING_ALL:
        arguments = [*map(in_order, given)]
    elif name == "from_iterable":
        arguments = [map(in_order, in_order(each)) for each in given]
    elif name == "reduce":
        arguments[1:2] = map(in_order, given[1:2])
    elif len(given) == 1 or name not in ("min", "max"):
        arguments[:1] = map(in_order, given[:1])
    if name == "map":
        arguments[:1] = map(_taking_in_order, given[:1])
    if "key" in named and name in ("sorted", "min", "max", "groupby"):
        named["key"] = _taking_in_order(named["key"])
    return function(*arguments, **named)


def _shape(target: ast.expr) -> Shape:
    if isinstance(target, ast.Tuple | ast.List):
        return tuple(map(_shape, target.elts))
    return "*" if isinstance(target, ast.Starred) else None


def _unpacked(value: Any, shape: Shape) -> Any:
    """With the sets that a target of that shape takes apart in order."""
    if not isinstance(shape, tuple):
        return value
    if not any(isinstance(part, tuple) for part in shape):
        return in_order(value)
    items, parts = [*in_order(value)], [*shape]
    if "*" in parts:
        star = parts.index("*")
        parts[star : star + 1] = [None] * (len(items) - len(parts) + 1)
    return [*map(_unpacked, items, parts)] if len(items) == len(parts) else items


def _each_unpacked(values: Any, shape: Shape) -> Iterator[Any]:
    return map(_unpacked, in_order(values), itertools.repeat(shape))


def _call(function: Callable[..., Any], node: ast.expr, *constants: Any) -> ast.expr:
    name = ast.Name(PREFIX + function.__name__, ast.Load())
    return ast.copy_location(ast.Call(name, [node, *map(ast.Constant, constants)], []), node)


class _Sorter(ast.NodeTransformer):
    def __init__(self, rule: Rule) -> None:
        self.rule = rule

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        match node:
            case ast.For() | ast.comprehension() if shape := _shape(node.target):
                node.iter = _call(_each_unpacked, node.iter, shape)
            case ast.For() | ast.comprehension():
                node.iter = _call(in_order, node.iter)
            case ast.YieldFrom() | ast.Starred(ctx=ast.Load()) | ast.AugAssign(op=ast.Add()):
                node.value = _call(in_order, node.value)
            case ast.Assign([ast.Subscript(_, ast.Slice())]):
                node.value = _call(in_order, node.value)
            case ast.Assign([target]) if shape := _shape(target):
                node.value = _call(_unpacked, node.value, shape)
            case ast.Call(ast.Attribute(owner, "pop"), [], []):
                return _call(_popped, owner)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
                if getattr(self.rule.value(node.func), "__name__", name) in TAKERS:
                    node.func = _call(_taking_in_order, node.func)
        return node
