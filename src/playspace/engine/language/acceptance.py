"""The findings that an author accepts, as a class attribute: `accepted = {finding: reason}`."""

import ast
import inspect
from typing import Any

from ...errors import InputError
from ..loading.source import field_place, rule_of
from .card_tables import Rows

NAME = "accepted"
FORM = """accepted = {"luck": "It is a children's game"}"""


def is_acceptance(name: str, value: Any) -> bool:
    """Is this class attribute a dict of findings and reasons, and so no part of the design?"""
    is_dict = name == NAME and isinstance(value, dict)
    return is_dict and all(isinstance(text, str) for pair in value.items() for text in pair)


def accepted_in(authored: type) -> dict[str, str]:
    value: Any = getattr(authored, NAME, None)
    if is_acceptance(NAME, value):
        return dict(value)
    if _lists_findings(value) and not _is_read(authored):
        place = field_place(authored, NAME) or authored.__name__
        raise InputError(f"{place}: give each accepted finding a reason in words, as in {FORM}")
    return {}


def _lists_findings(value: Any) -> bool:
    if isinstance(value, Rows) or not isinstance(value, dict | set | frozenset | list | tuple):
        return False
    return any(isinstance(each, str) for each in value)


def _is_read(authored: type) -> bool:
    """A list of words that the game's own methods use is a parameter like any other."""
    methods = (method for _, method in inspect.getmembers(authored, inspect.isfunction))
    nodes = (node for rule in filter(None, map(rule_of, methods)) for node in ast.walk(rule.tree))
    return any(isinstance(x, ast.Attribute) and ast.unparse(x) == f"self.{NAME}" for x in nodes)
