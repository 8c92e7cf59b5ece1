"""Assign a whole list to a declared pile, array or row, which lies in a fixed place.

Its items are copied there. That is what Python does only if nothing else has either list. Where
something may, the field becomes an ordinary list, which is slower.
"""

import ast
from typing import Any

from ..library import lists
from ..translation.builder import Builder
from ..translation.frames import Frame
from ..translation.kinds import View
from ..translation.values import Value
from .classes import class_of
from .sequences import misfit

MAKERS = ("list", "sorted", "sample", "choices", "copy", "column")
HARMLESS = ("len", "sum", "min", "max", "any", "all", "enumerate", "zip", "shuffle", "choice")


def replace_list(b: Builder, target: Value, value: Value, source: ast.expr | None) -> None:
    view = target.kind
    assert isinstance(view, View)
    depth = len(view.field.shape)

    def case(variant: Value) -> None:
        holder = class_of(b, variant.kind)
        if not issubclass(holder, list | tuple | range):
            raise misfit(b, view.family, view.name, "it is given something that is no list")
        is_new = source is not None and _new_levels(b.frame, source) >= depth
        if not (is_new or view.name == "reward" or (depth == 1 and holder is not list)):
            raise misfit(b, view.family, view.name, "it is given a list that has another name")
        if view.family == "State":
            b.function.replaces.add(view.name)
        b.call(lists.overwrite, target, variant)

    b.by_class(value, case)


def _new_levels(frame: Frame, node: Any) -> int:
    """To what depth the lists that an expression gives are surely new."""
    match node:
        case ast.List(items):
            return 1 + min((_new_levels(frame, item) for item in items), default=0)
        case ast.ListComp(item):
            return 1 + (0 if isinstance(item, ast.Name) else _new_levels(frame, item))
        case ast.BinOp() | ast.Subscript(slice=ast.Slice()):
            return 1
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return int(name in MAKERS)
        case ast.IfExp(_, yes, no):
            return min(_new_levels(frame, yes), _new_levels(frame, no))
        case ast.Name():
            return int(_is_handed_over(frame, node))
    return 0


def _is_handed_over(frame: Frame, last: ast.Name) -> bool:
    """Is this a variable's last use, where it is made and then only filled, in one block?"""
    for block in (getattr(node, "body", None) for node in ast.walk(frame.tree)):
        for place, statement in enumerate(block if isinstance(block, list) else ()):
            if isinstance(statement, ast.Assign) and statement.value is last:
                uses = _uses(ast.Module(block[:place], []), last.id)  # type: ignore[index]
                if len(uses) + 1 != len(_uses(frame.tree, last.id)) or not uses:
                    return False
                (first, _), *others = uses
                is_made = isinstance(first, ast.Assign) and first in block  # type: ignore[operator]
                is_new = is_made and len(first.targets) == 1 and _new_levels(frame, first.value)
                return bool(is_new) and all(_keeps_nothing(*use) for use in others)
    return False


def _uses(tree: ast.AST, name: str) -> list[tuple[Any, ast.Name]]:
    """Each with the node that holds it, in the order of the source."""
    pairs = ((node, x) for node in ast.walk(tree) for x in ast.iter_child_nodes(node))
    found = [(node, x) for node, x in pairs if isinstance(x, ast.Name) and x.id == name]
    return sorted(found, key=lambda pair: (pair[1].lineno, pair[1].col_offset))


def _keeps_nothing(holder: ast.AST, use: ast.Name) -> bool:
    match holder:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name in (*HARMLESS, *MAKERS)
        case ast.Attribute() | ast.Subscript() | ast.Compare() | ast.AugAssign() | ast.While():
            return True
    return False
