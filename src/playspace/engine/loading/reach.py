"""The source of the functions that a game's rules run: all but those for Python alone."""

import ast
import inspect
import linecache
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from .blame import is_authored

PLAYING_HOOKS = ("legal", "start", "play", "resolve", "score", "redeal", "random_move", "bot")


class Rule(NamedTuple):
    function: Any
    tree: ast.FunctionDef

    def place(self, node: Any = None) -> str:
        return f"{self.function.__code__.co_filename}, line {(node or self.tree).lineno}"

    def value(self, node: ast.AST) -> Any:
        """What a global name, or a member of a module, stands for."""
        if isinstance(node, ast.Name) and node.id not in self.function.__code__.co_varnames:
            return self.function.__globals__.get(node.id)
        if isinstance(node, ast.Attribute) and inspect.ismodule(owner := self.value(node.value)):
            return vars(owner).get(node.attr)
        return None


def reached(holder: type, hooks: Sequence[str] = PLAYING_HOOKS) -> Iterator[Rule]:
    """A method that only the Python ones call is theirs. One whose source is lost is left out."""
    methods = dict(inspect.getmembers(holder, inspect.isfunction))
    waiting, seen = [methods[name] for name in hooks if name in methods], set()
    for function in waiting:
        if function not in seen and (rule := rule_of(function)):
            seen.add(function)
            yield rule
            for node in ast.walk(rule.tree):
                callee = getattr(node, "func", None)
                named = [rule.value(node), methods.get(getattr(callee, "attr", ""))]
                waiting += filter(inspect.isfunction, named)


def marks_reactions(holder: type) -> bool:
    """A card game may well have a table or a helper of its own called `is_reaction`."""
    method = getattr(holder, "is_reaction", None)
    return inspect.isfunction(method) and [*inspect.signature(method).parameters][2:] == ["move"]


def rule_of(function: Any) -> Rule | None:
    code = function.__code__
    if not is_authored(code.co_filename):
        return None
    tree = _definitions("".join(linecache.getlines(code.co_filename))).get(code.co_firstlineno)
    return Rule(function, tree) if tree else None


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


@lru_cache(maxsize=64)
def _definitions(source: str) -> dict[int, ast.FunctionDef]:
    """By the line that each starts on."""
    try:
        nodes = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)]
    except SyntaxError:  # A notebook's cell may not be plain Python.
        return {}
    return {min([n.lineno, *(each.lineno for each in n.decorator_list)]): n for n in nodes}
