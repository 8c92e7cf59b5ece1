"""Rewrite the few idioms that numba lacks, in a copy of an author's function."""

import ast
import inspect
from collections.abc import Container
from enum import IntEnum
from typing import Any

from numba.core.errors import TypingError
from numba.extending import intrinsic

from ...errors import InputError
from ..language.notes import note_field, noted
from .alarm import check_alarm, deeper
from .fingerprint import is_versioned, names_in
from .jit import rule
from .values.views import View


@rule
def _any(values: Any) -> bool:
    for value in values:
        if value:
            return True
    return False


@rule
def _all(values: Any) -> bool:
    for value in values:
        if not value:
            return False
    return True


@rule
def _sum(values: Any, total: int = 0) -> Any:
    for value in values:
        total += value
    return total


@intrinsic
def _no_list(typer: Any, value: Any) -> Any:
    if isinstance(value, View):
        raise TypingError("assigning a pile copies its items: to swap two, wrap each in list()")
    return value(value), lambda c, b, sig, args: (c.nrt.incref(b, value, args[0]), args[0])[1]


TOOLS = {"any": _any, "all": _all, "sum": _sum, "_no_list": _no_list}
TOOLS |= {"_check_alarm": check_alarm, "_deeper": deeper}


def is_authors(value: Any) -> bool:
    """Is this a plain function or a module that is not a library's?"""
    if inspect.ismodule(value):
        return not is_versioned(value.__name__)
    return inspect.isfunction(value) and not is_versioned(value.__module__)


def is_recursive(function: Any) -> bool:
    reached: set[Any] = set()
    waiting = [function]
    while waiting:
        caller = waiting.pop()
        named = map(caller.__globals__.get, names_in(caller.__code__))
        called = {each for each in named if inspect.isfunction(each) and is_authors(each)}
        waiting += called - reached
        reached |= called
    return function in reached


class Rewriter(ast.NodeTransformer):
    """If `emits`, the function gains an argument, `_moves`, which takes what it yields.

    If it is recursive, it gains `_depth`.
    """

    def __init__(self, function: Any, emits: bool, rules: type, lists: Container[str]) -> None:
        self.function, self.emits, self.rules, self.lists = function, emits, rules, lists
        self.names: dict[str, tuple[Any, bool]] = {}  # Each global used, and whether it emits.
        self.delegates: set[str] = set()  # Methods that follow `yield from`.
        self.parts = 0  # The length of the tuples that it yields.
        self.recurses = is_recursive(function)
        defaults = list(function.__defaults__ or ())
        if emits and defaults:  # `_moves` follows arguments that have defaults, so it needs one.
            defaults.append(None)
        if self.recurses:
            defaults.append(0)
        self.defaults = tuple(defaults) or None

    def rewritten(self) -> ast.Module:
        code = self.function.__code__  # Given the function, inspect would skip its decorators.
        if code.co_name == "<lambda>":
            place = f"{code.co_filename}, line {code.co_firstlineno}"
            raise InputError(f"{place}: rules cannot call a lambda; write it with def")
        lines, first = inspect.getsourcelines(code)
        if lines[0][0].isspace():  # An indented function parses only inside a block.
            lines, first = ["if 1:\n", *lines], first - 1
        tree = ast.parse("".join(lines))
        node = next(n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef))
        ast.increment_lineno(node, first - 1)
        node.decorator_list, node.returns, node.args.defaults = [], None, []
        arguments = [each.arg for each in node.args.args]
        if self.emits:
            arguments.append("_moves")
        if self.recurses:
            arguments.append("_depth")
        node.args.args = [*map(ast.arg, arguments)]
        return ast.fix_missing_locations(ast.Module([self.visit(node)], []))

    def lookup(self, node: ast.AST) -> Any:
        """The value of a global, or of a member of an enum or of an author's module."""
        code = self.function.__code__
        if isinstance(node, ast.Name) and node.id in code.co_freevars:
            return self.function.__closure__[code.co_freevars.index(node.id)].cell_contents
        if isinstance(node, ast.Name) and node.id not in code.co_varnames + code.co_cellvars:
            return self.function.__globals__.get(node.id)
        if isinstance(node, ast.Attribute):
            owner = self.lookup(node.value)
            if is_authors(owner) or (inspect.isclass(owner) and issubclass(owner, IntEnum)):
                return getattr(owner, node.attr)
        return None

    def refer(self, node: ast.expr, emits: bool = False) -> ast.expr | None:
        value = self.lookup(node)
        if isinstance(value, IntEnum):
            return ast.copy_location(ast.Constant(int(value)), node)
        if value is not None:
            name = ast.unparse(node).replace(".", "_dot_")
            if emits:
                name = f"_emit_{name}"
            self.names[name] = value, emits
            return ast.copy_location(ast.Name(name, ast.Load()), node)
        return None

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return (isinstance(node.ctx, ast.Load) and self.refer(node)) or node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.ctx, ast.Store) and node.attr in self.lists:
            node.ctx = ast.Load()  # `s.deck = cards` becomes `s.deck[None] = cards`.
            self.generic_visit(node)
            whole = ast.Subscript(node, ast.Constant(None), ast.Store())
            return ast.copy_location(whole, node)
        return self.refer(node) or self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        target, value = node.targets[0], node.value
        if isinstance(target, ast.Subscript) and isinstance(value, ast.List) and not value.elts:
            node.value = _call("range", ast.Constant(0))  # numba cannot type an empty list.
        targets = target.elts if isinstance(target, ast.Tuple) else []
        if isinstance(value, ast.Tuple) and any(isinstance(t, ast.Subscript) for t in targets):
            value.elts = [_call("_no_list", part) for part in value.elts]
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        bare = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        return self.visit(ast.copy_location(bare, node))

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        if isinstance(node.op, ast.Add) and getattr(node.target, "attr", None) in self.lists:
            node.target.ctx = ast.Load()
            extend = ast.Call(ast.Attribute(node.target, "extend", ast.Load()), [node.value], [])
            return self.generic_visit(ast.copy_location(ast.Expr(extend), node))
        return self.generic_visit(node)

    def visit_While(self, node: ast.While) -> ast.AST:
        self.generic_visit(node)
        node.body.insert(0, ast.copy_location(ast.Expr(_call("_check_alarm")), node))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        callee = self.lookup(node.func)
        self.generic_visit(node)
        if inspect.isfunction(callee) and is_recursive(callee):
            depth = ast.Name("_depth", ast.Load()) if self.recurses else ast.Constant(0)
            node.keywords.append(ast.keyword("_depth", _call("_deeper", depth)))
        return node

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        self.generic_visit(node)
        return ast.copy_location(ast.ListComp(node.elt, node.generators), node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if event := noted(node.value):
            return self.visit(ast.copy_location(_count(node.value, event), node))
        if not self.emits or not isinstance(node.value, ast.Yield | ast.YieldFrom):
            return self.generic_visit(node)
        value: Any = node.value.value
        if isinstance(node.value, ast.Yield):
            if isinstance(value, ast.Tuple):
                self.parts = len(value.elts)
            return ast.copy_location(_emit(self.visit(value)), node)
        if not (callee := self.delegate(getattr(value, "func", None))):
            item, each = ast.Name("_move", ast.Store()), _emit(ast.Name("_move", ast.Load()))
            return ast.copy_location(ast.For(item, self.visit(value), [each], []), node)
        self.visit_Call(value)
        value.func = callee
        value.keywords.append(ast.keyword("_moves", ast.Name("_moves", ast.Load())))
        return ast.copy_location(ast.Expr(value), node)

    def delegate(self, callee: Any) -> ast.expr | None:
        """The emitting twin of a generator that follows `yield from`."""
        if inspect.isgeneratorfunction(self.lookup(callee)):
            return self.refer(callee, emits=True)
        if inspect.isgeneratorfunction(getattr(self.rules, getattr(callee, "attr", ""), None)):
            self.delegates.add(callee.attr)
            return ast.Attribute(callee.value, f"_emit_{callee.attr}", ast.Load())
        return None


def _call(name: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), [*arguments], [])


def _count(call: Any, event: str) -> ast.AugAssign:
    """`s.note("bust")` adds 1 to the player's item of a field."""
    s, given = call.func.value, [*call.args[1:], *(keyword.value for keyword in call.keywords)]
    player = given[0] if given else ast.Attribute(s, "player", ast.Load())
    counts = ast.Attribute(s, note_field(event), ast.Load())
    return ast.AugAssign(ast.Subscript(counts, player, ast.Store()), ast.Add(), ast.Constant(1))


def _emit(move: ast.expr) -> ast.Expr:
    append = ast.Attribute(ast.Name("_moves", ast.Load()), "append", ast.Load())
    return ast.Expr(ast.Call(append, [move], []))
