"""An edit to anything that rules reach takes effect. One to a card's number needs no compile."""

import pytest

from playspace.agents import find_agent
from playspace.engine.compiler import machine
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.engine.play.match import Match

CARDS = "name,cost,kind\nore,1,good\nwool,2,good\n"
RULES = """
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from functools import partial
from pathlib import Path
from typing import NamedTuple

from playspace import game, read_rows

BONUS = 1
MOONS = 1
COSTS = {"ore": {"coins": 1}}
RARE = {"ore"}

def helper(x, step=1):
    return x + step + 1

boosted = partial(helper, step=3)

@dataclass
class Player:
    coins: int = 1
    hand: list = field(default_factory=lambda: [1])
    most = 1

    @property
    def worth(self):
        return self.coins + sum(self.hand) + self.most

class Spot(NamedTuple):
    row: int = 1

class Rank(IntEnum):
    LOW = 1

class Planet(Enum):
    MARS = "red"

    def __init__(self, colour):
        self.moons = len(colour) + MOONS

class Effect:
    def __init__(self, size):
        self.size = size

    def __call__(self):
        return self.size

EFFECT = Effect(1)

@game
class Edited:
    cards = read_rows(Path(__file__).parent / "cards.csv")

    class State:
        values = []

    def legal(self, s):
        yield 0

    def play(self, s, move, rng):
        s.values = [BONUS, COSTS["ore"]["coins"], len(RARE), helper(0), boosted(0), Player().worth]
        s.values += [Spot().row, Rank.LOW + 0, Planet.MARS.moons, EFFECT()]
        s.values += [card.cost + len(card.kind) for card in self.cards.values()]
        s.tie()
"""
USUAL_EDITS = {
    "step + 1": "step + 2",
    "BONUS = 1": "BONUS = 2",
    '{"ore": {"coins": 1}}': '{"ore": {"coins": 2}}',
    "coins: int = 1": "coins: int = 2",
}
RARER_EDITS = {
    '{"ore"}': '{"ore", "gold"}',
    "step=1": "step=2",
    "step=3": "step=4",
    "lambda: [1]": "lambda: [2]",
    "most = 1": "most = 2",
    "+ self.most": "- self.most",
    "row: int = 1": "row: int = 2",
    "LOW = 1": "LOW = 2",
    "MOONS = 1": "MOONS = 2",
    "Effect(1)": "Effect(2)",
    "return self.size": "return -self.size",
    "2,good": "2,better",
}


def design_in(folder, old="", new=""):
    (folder / "cards.csv").write_text(CARDS.replace(old, new))
    (folder / "edited.py").write_text(RULES.replace(old, new))
    return Design(Game.load(folder / "edited.py"))


def values_of(design, interpret=False):
    match = Match(design, [find_agent(design.game, "random")] * 2, interpret=interpret)
    return match.finals(range(1))[0].values


@pytest.mark.parametrize("old", USUAL_EDITS)
def test_an_edit_never_runs_the_old_code(tmp_path, old):
    before, edited = values_of(design_in(tmp_path)), design_in(tmp_path, old, USUAL_EDITS[old])
    assert before != values_of(edited) == values_of(edited, interpret=True)


@pytest.mark.parametrize("old", RARER_EDITS)
def test_an_edit_changes_the_key_of_the_code(tmp_path, old):
    key = design_in(tmp_path).inventory.key
    assert design_in(tmp_path).inventory.key == key
    assert design_in(tmp_path, old, RARER_EDITS[old]).inventory.key != key


def test_a_number_in_a_table_of_cards_needs_no_compile(tmp_path, monkeypatch):
    before = values_of(design_in(tmp_path))
    monkeypatch.delattr(machine, "machine_code")
    assert values_of(design_in(tmp_path, "wool,2", "wool,7")) == [*before[:-1], before[-1] + 5]
