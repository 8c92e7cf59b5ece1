"""Read a function's source back."""

import ast
import inspect
import linecache
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from .blame import is_authored

Definition = ast.FunctionDef | ast.Lambda


class Rule(NamedTuple):
    function: Any
    tree: Definition

    def place(self, node: Any = None) -> str:
        return f"{self.function.__code__.co_filename}, line {(node or self.tree).lineno}"

    def value(self, node: ast.AST) -> Any:
        """What a global name, or a member of a module, stands for."""
        if isinstance(node, ast.Name) and node.id not in self.function.__code__.co_varnames:
            return self.function.__globals__.get(node.id)
        if isinstance(node, ast.Attribute) and inspect.ismodule(owner := self.value(node.value)):
            return vars(owner).get(node.attr)
        return None


def rule_of(function: Any) -> Rule | None:
    """Of an author's own function, unless its source is lost."""
    tree = is_authored(function.__code__.co_filename) and tree_of(function.__code__)
    return Rule(function, tree) if tree else None


def tree_of(code: CodeType) -> Definition | None:
    found = _definitions("".join(linecache.getlines(code.co_filename))).get(code.co_firstlineno, [])
    found = [each for each in found if getattr(each, "name", "<lambda>") == code.co_name]
    if len(found) > 1:  # Lambdas on one line: the innermost that has all of its instructions.
        spans = {(line, column) for line, _, column, end in code.co_positions() if column or end}
        found = [each for each in found if all(_has(each, *at) for at in spans)]
    return found[-1] if found else None


def _has(node: Any, line: int | None, column: int | None) -> bool:
    start, end = (node.body.lineno, node.body.col_offset), (node.end_lineno, node.end_col_offset)
    return start <= (line, column) <= end or (line, column) == (node.lineno, node.col_offset)


@lru_cache(maxsize=256)
def _definitions(source: str) -> dict[int, list[Definition]]:
    """By the line that each starts on, with the outer ones first."""
    found: dict[int, list[Definition]] = {}
    try:
        module = ast.parse(source)
    except SyntaxError:  # A notebook's cell may not be plain Python.
        return {}
    _spell_out_private_names(module)
    for node in (node for node in ast.walk(module) if isinstance(node, Definition)):
        lines = [node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))]
        found.setdefault(min(lines), []).append(node)
    return found


def _spell_out_private_names(module: ast.Module) -> None:
    """Within `class Deck`, Python reads `self.__top` as `self._Deck__top`."""
    classes = [node for node in ast.walk(module) if isinstance(node, ast.ClassDef)]
    for holder in reversed(classes):
        for node in ast.walk(holder):
            if isinstance(node, ast.Attribute) and node.attr[:2] == "__" != node.attr[-2:]:
                node.attr = f"_{holder.name.lstrip('_')}{node.attr}"


@lru_cache(maxsize=1 << 12)
def methods_called(tree: Definition | None) -> frozenset[str]:
    calls = (node.func for node in ast.walk(tree or ast.Pass()) if isinstance(node, ast.Call))
    return frozenset(each.attr for each in calls if isinstance(each, ast.Attribute))


def names_in(code: CodeType) -> tuple[str, ...]:
    inner = (names_in(const) for const in code.co_consts if isinstance(const, CodeType))
    return sum(inner, code.co_names)


def field_place(holder: type, name: str) -> str:
    """The file and line of `name = ...` in a class that stands inside a game, if it is known."""
    for _, function in inspect.getmembers(holder, inspect.isfunction):
        if rule_of(function):
            file = function.__code__.co_filename
            nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
            for each in (line for n in nodes if isinstance(n, ast.ClassDef) for line in n.body):
                targets = getattr(each, "targets", [getattr(each, "target", None)])
                if name in (getattr(target, "id", None) for target in targets):
                    return f"{file}, line {each.lineno}"
    return ""
