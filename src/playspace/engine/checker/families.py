"""The names that moves made of words and cards could have, from the families that those are in.

A family is a card table, an enum, or a constant list or dict.
"""

import ast
from collections.abc import Iterator
from enum import EnumType

from ..design import Design
from ..language.moves import COLLECTIONS, Action, words
from ..loading.source import tree_of


def named_by_families(design: Design, seen: set[Action]) -> set[Action]:
    """Moves that name most of a family, and little else, could name any of it."""
    families, kinds = [*_families(design)], {name.kind for name in seen}
    found = set(seen)
    for kind in kinds:
        subjects = {name.subject for name in seen if name.kind == kind} - {""}
        for family in families:
            if 2 * len(family & subjects) >= max(len(family), len(subjects)):
                found |= {Action(kind, each) for each in family}
    if not hasattr(design.game.authored, "name"):
        found |= {*map(Action, _yielded_kinds(design))}
    return found


def _families(design: Design) -> Iterator[set[str]]:
    for each in design.inventory.atoms:
        if isinstance(each, (dict, EnumType, *COLLECTIONS)):
            names = {*map(words, each)}
            if names and all(name[:1].isalpha() for name in names):
                yield names


def _yielded_kinds(design: Design) -> Iterator[str]:
    """Those that `legal` spells out, as in `yield "sweep"` or `yield "buy", card`."""
    for node in ast.walk(tree_of(design.game.authored.legal.__code__) or ast.Pass()):
        match node:
            case ast.Yield(ast.Constant(str(kind)) | ast.Tuple([ast.Constant(str(kind)), *_])):
                yield kind
