"""The values in a state as parts of a page: counters, piles of cards, boards and groups of those.

A part is a dict for JSON, with a `type` and a `label`. `position.js` draws them.
"""

import re
from collections import Counter, deque
from enum import Enum
from math import isqrt
from typing import Any

from ..engine.language.bits import Bits
from ..engine.language.card_tables import Row
from ..engine.language.moves import own_name, words
from ..engine.language.ordering import attributes, in_order, never_changes
from ..engine.play.drawing import DEEPEST
from ..inputs.cards.naming import COPIES
from .sight import UNSEEN

Part = dict[str, Any]
SEQUENCES = (list, tuple, deque, set, frozenset)
BOARD_WORDS = re.compile("board|grid|cell|square|field|map")  # In the name of a flat list.
EMPTY_CELLS = (None, -1, ".", " ", 0)  # The first of these that a board starts with is empty.
OWNER_WORDS = ("owner", "player", "seat", "side", "team")  # A piece takes that seat's colour.
LONGEST_PILE = 12  # In a longer one, cards that are alike are stacked.
MOST_ITEMS = 2500  # Of one pile, board or group.
MOST_FACTS = 8


def part_of(label: str, value: Any, first: Any = None, depth: int = DEEPEST) -> Part:
    """`first` is the value before the game starts, which may show that it is no board."""
    label = label.replace("_", " ")
    if isinstance(value, Bits):
        value = [*value]
    if _is_plain(value) or not depth:
        return {"type": "value", "label": label, "text": _text(value) if depth else "…"}
    if _is_card(value):
        return _pile(label, [value])
    if board := board_of(label, value, first):
        return board
    if isinstance(value, Counter) or _counts_cards(value):
        return _counted(label, value)
    if isinstance(value, SEQUENCES) and all(map(_is_item, value)):
        return _pile(label, [*in_order(value)])
    members = _members(value)[:MOST_ITEMS]
    parts = [part_of(name, each, depth=depth - 1) for name, each in members]
    return {"type": "group", "label": label, "parts": parts}


def board_of(label: str, value: Any, first: Any = None) -> Part | None:
    rows = _rows(label, value, first)
    if not rows or len(rows) * len(rows[0]) > MOST_ITEMS:
        return None
    cells = [cell for row in rows for cell in row]
    if not all(_is_item(cell) or _is_piece(cell) for cell in cells):
        return None
    if not any(map(_is_plain, cells)) and not _is_rectangle(first):
        return None  # They are piles that happen to be of one size.
    starting = [cell for row in _rows(label, first, None) for cell in row] or cells
    empty = next((sign for sign in EMPTY_CELLS if sign in starting), None)
    texts = ["" if cell in (None, empty) else _cell_text(cell) for cell in cells]
    board = {"type": "board", "label": label, "columns": len(rows[0]), "cells": texts}
    top, left = map(min, zip(*value, strict=True)) if isinstance(value, dict) else (0, 0)
    board["down"] = [str(top + row) for row in range(len(rows))]
    board["across"] = [str(left + column) for column in range(len(rows[0]))]
    owners = [*map(_owner, cells)]
    return board | {"owners": owners} if any(owner is not None for owner in owners) else board


def _is_piece(value: Any) -> bool:
    """A record of plain values, such as an owner and some health."""
    is_record = not isinstance(value, (*SEQUENCES, dict)) and bool(attributes(value))
    return is_record and all(map(_is_item, attributes(value).values()))


def _cell_text(value: Any) -> str:
    """A name, and then a line for each fact."""
    if _is_plain(value) or isinstance(value, Row):
        return _name(value)
    if not own_name(value) and never_changes(value):
        return words(value)
    name = own_name(value) or type(value).__name__
    return "\n".join([name, *map(" ".join, _facts(value, name))])


def _owner(value: Any) -> int | None:
    cells = {} if _is_plain(value) else _cells(value)
    return next((cells[name] for name in OWNER_WORDS if type(cells.get(name)) is int), None)


def _rows(label: str, value: Any, first: Any) -> list[list[Any]]:
    if _is_rectangle(value):
        starts_as_piles = isinstance(first, list) and [] in first
        return [] if starts_as_piles else [*value]
    if (
        type(value) is list
        and BOARD_WORDS.search(label)
        and (not first or len(first) == len(value))
    ):
        side = isqrt(len(value))
        is_square = side > 2 and side**2 == len(value) and not any(map(_is_card, value))
        return [value[at : at + side] for at in range(0, len(value), side)] if is_square else []
    if isinstance(value, dict) and value and all(map(_is_point, value)):
        down, across = (range(min(each), max(each) + 1) for each in zip(*value, strict=True))
        if len(down) * len(across) <= MOST_ITEMS:
            return [[value.get((row, column)) for column in across] for row in down]
    return []


def _is_rectangle(value: Any) -> bool:
    if type(value) is not list or len(value) < 2 or any(type(row) is not list for row in value):
        return False
    return len(value[0]) > 1 and len({*map(len, value)}) == 1


def _is_point(key: Any) -> bool:
    return isinstance(key, tuple) and len(key) == 2 and all(type(each) is int for each in key)


def _is_plain(value: Any) -> bool:
    return value is None or isinstance(value, int | float | str | Enum) or callable(value)


def _is_card(value: Any) -> bool:
    """Something with a name, or a record that cannot change. It holds no pile."""
    if _is_plain(value) or isinstance(value, list | deque | set):
        return False
    if isinstance(value, Row) or never_changes(value):
        return True
    return bool(own_name(value)) and not any(_holds_cards(x) for x in _cells(value).values())


def _holds_cards(value: Any) -> bool:
    return value is UNSEEN or isinstance(value, list | deque | dict)


def _is_item(value: Any) -> bool:
    return _is_plain(value) or _is_card(value)


def _counts_cards(value: Any) -> bool:
    if not isinstance(value, dict) or not value:
        return False
    return all(_is_card(card) and type(count) is int for card, count in value.items())


def _members(value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, dict):
        return [(_name(key), each) for key, each in value.items()]
    if isinstance(value, SEQUENCES):
        return [(str(place), each) for place, each in enumerate(in_order(value))]
    return [(name, each) for name, each in attributes(value).items() if name[0] != "_"]


def _pile(label: str, items: list[Any]) -> Part:
    """Cards that nobody can tell apart are one stack, unless their places tell something."""
    are_numbers = all(isinstance(item, int | float) for item in items)
    if all(item is UNSEEN for item in items):
        return {"type": "pile", "label": label, "cards": [], "unseen": len(items)}
    cards = [*map(_card, items[:MOST_ITEMS])]
    if len(cards) > LONGEST_PILE and not are_numbers:
        stacks: dict[str, Part] = {}
        for card in cards:
            stack = stacks.setdefault(repr(card), card | {"count": 0})
            stack["count"] += 1
        cards = [*stacks.values()]
    return {"type": "pile", "label": label, "cards": cards, "unseen": 0}


def _counted(label: str, counts: dict[Any, Any]) -> Part:
    kept = [pair for pair in counts.items() if pair[1] or not isinstance(counts, Counter)]
    cards = [_card(card) | {"count": count} for card, count in kept]
    return {"type": "pile", "label": label, "cards": cards, "unseen": 0}


def _card(value: Any) -> Part:
    if value is UNSEEN:
        return {"name": None}
    if _is_plain(value):
        return {"name": _text(value)}
    name = _name(value)
    return {"name": name, "facts": _facts(value, name) if own_name(value) else []}


def _facts(card: Any, name: str) -> list[list[str]]:
    """A sheet of cards is mostly blanks and zeros, but a record's zero may be a seat."""
    facts = [
        [heading.replace("_", " "), _text(cell)]
        for heading, cell in _cells(card).items()
        if cell or (type(cell) is int and not isinstance(card, Row))
        if heading[:1] != "_" and not COPIES.fullmatch(heading.lower()) and not callable(cell)
    ]
    return [fact for fact in facts if fact[1] != name][:MOST_FACTS]


def _cells(card: Any) -> dict[str, Any]:
    if isinstance(card, dict):
        return {str(heading): cell for heading, cell in card.items()}
    return card._asdict() if hasattr(card, "_asdict") else attributes(card)


def _name(value: Any) -> str:
    return _text(value) if _is_plain(value) else words(value)


def _text(value: Any) -> str:
    if value is UNSEEN:
        return "?"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.6g}"
    return "–" if value is None else getattr(value, "__name__", None) or words(value)


def has_cards(part: Part) -> bool:
    """Does it show a card by name, and not only numbers?"""
    named = (card for card in part.get("cards", ()) if "facts" in card)
    return any(named) or any(map(has_cards, part.get("parts", ())))
