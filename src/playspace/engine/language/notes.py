"""Events that an author counts with `s.note("bust")`. Each is a field of the state."""

import ast
from collections.abc import Sequence
from typing import Any

from ..loading.reach import Rule


def note_field(event: str) -> str:
    return f"_note_{event.encode().hex()}"


def noted(node: Any) -> str | None:
    """The event, if this is a call such as `s.note("bust")`."""
    is_note = isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "note" and node.args
    event = getattr(node.args[0], "value", None) if is_note else None
    return event if isinstance(event, str) and ast.unparse(node.func) != "self.note" else None


def events_in(rules: Sequence[Rule]) -> list[str]:
    return sorted({event for rule in rules for n in ast.walk(rule.tree) if (event := noted(n))})
