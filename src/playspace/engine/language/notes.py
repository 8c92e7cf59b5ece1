"""The events that an author counts with `s.note("bust")`, as far as the source shows them."""

import ast
from collections.abc import Iterator, Sequence

from ..loading.source import Rule


def events_in(rules: Sequence[Rule]) -> list[str]:
    """Those that are spelt out in the call."""
    return sorted({str(x.value) for x in _noted(rules) if isinstance(x, ast.Constant)})


def computes_events(rules: Sequence[Rule]) -> bool:
    return not all(isinstance(each, ast.Constant) for each in _noted(rules))


def _noted(rules: Sequence[Rule]) -> Iterator[ast.expr]:
    for node in (node for rule in rules for node in ast.walk(rule.tree)):
        match node:
            case ast.Call(ast.Attribute(owner, "note"), given, named) if given or named:
                if ast.unparse(owner) != "self":
                    yield [*given, *(each.value for each in named)][0]
