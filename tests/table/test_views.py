from collections import Counter
from dataclasses import dataclass
from enum import Enum

import pytest
from running import ROOT

from playspace.table.course import Course
from playspace.table.editions import Origin
from playspace.views.clicks import clicks_for
from playspace.views.drawings import common_text, drawing_parts
from playspace.views.parts import part_of


@dataclass(frozen=True)
class Card:
    name: str
    cost: int
    poison: int = 0


@dataclass
class Minion:
    name: str
    life: int


@dataclass
class Unit:
    owner: int
    life: int


class Stone(Enum):
    BLACK = 1


FOX = Card("Fox", 3)
FOX_DRAWN = {"name": "Fox", "facts": [["cost", "3"], ["poison", "0"]]}


@pytest.mark.parametrize(
    "label, value, first, wanted",
    [
        ("gold", 3, 0, {"type": "value", "text": "3"}),
        ("hand", [FOX], [], {"type": "pile", "cards": [FOX_DRAWN]}),
        ("discards", [FOX] * 20, [], {"cards": [FOX_DRAWN | {"count": 20}]}),
        ("supply", {FOX: 8}, {}, {"cards": [FOX_DRAWN | {"count": 8}]}),
        ("goods", Counter(wool=2, ore=0), {}, {"cards": [{"name": "wool", "count": 2}]}),
        ("row", [Minion("Imp", 2)], [], {"cards": [{"name": "Imp", "facts": [["life", "2"]]}]}),
        ("trick", [("red", 5)], [], {"cards": [{"name": "red 5", "facts": []}]}),
        ("area", [[0, 1], [2, 0]], [], {"columns": 2, "cells": ["", "1", "2", ""]}),
        ("area", [[0, 1], [0, -1]], [[-1] * 2] * 2, {"cells": ["0", "1", "0", ""]}),
        ("area", [[None, 0], [1, 1]], [[None] * 2] * 2, {"cells": ["", "0", "1", "1"]}),
        ("board", [0] * 8 + [1], [0] * 9, {"type": "board", "columns": 3}),
        ("area", {(0, 0): Stone.BLACK, (1, -1): 2}, {}, {"cells": ["", "BLACK", "2", ""]}),
        ("area", [[None, Unit(0, 2)], [Unit(1, 2), None]], [], {"owners": [None, 0, 1, None]}),
        ("area", [[None, Minion("Imp", 2)]] * 2, [], {"cells": ["", "Imp\nlife 2"] * 2}),
        ("hands", [[1, 2], [3, 4]], [[], []], {"type": "group"}),
        ("rows", [[FOX, FOX], [FOX, FOX]], [], {"type": "group"}),
    ],
)
def test_a_field_is_drawn_as_what_it_holds(label, value, first, wanted):
    part = part_of(label, value, first)
    assert {key: part.get(key) for key in wanted} == wanted


@pytest.mark.parametrize(
    "text",
    [
        "X . .\n. O .\n. . .",
        "X..\n.O.\n...",
        "X to move\n1 2 3\nX . .\n. O .\n. . .",
        "  a b c\n3 X . .\n2 . O .\n1 . . .",
        " X |   |   \n---+---+---\n   | O |   \n---+---+---\n   |   |   ",
        "+-+-+-+\n|X| | |\n| |O| |\n| | | |\n+-+-+-+",
    ],
)
def test_a_grid_in_a_drawing_becomes_a_board(text):
    (board,) = [part for part in drawing_parts(text) if part["type"] == "board"]
    assert (board["columns"], board["cells"]) == (3, ["X", "", "", "", "O", "", "", "", ""])


@pytest.mark.parametrize(
    "text",
    ["pot 3\nbet 1\nturn 2", "X . .\n . O .\n  . . .", "a:1\nb:2\nc:3", "hp 10 12\nmp 0 3\nxp 5 -"],
)
def test_other_drawings_stay_text(text):
    assert drawing_parts(text) == [{"type": "text", "text": text}]


def test_drawings_keep_only_what_they_agree_on():
    texts = ["3 coins, hand [Fox, Owl]\nbag: a\nend", "3 coins, hand [Fox, Elk]\nbag: b and c\nend"]
    assert common_text(texts) == "3 coins, hand [Fox, ?]\nbag: ?\nend"


def clicks(game, *choices):
    course = Course(Origin(str(game), "").load(), 1).follow(choices)
    moves = course.options(seat := course.s.player)
    return clicks_for(course.design, course.s, seat, moves, course.names(moves))


def test_a_stone_is_dropped_by_its_column_and_a_pawn_is_moved_by_two_cells():
    assert clicks("connect_four", 0)[0] == {"board": "", "cells": [28], "is_column": True}
    pawns = clicks(ROOT / "benchmarks/games/hexapawn.py")
    assert [each["cells"] for each in pawns] == [[0, 3], [1, 4], [2, 5]]
