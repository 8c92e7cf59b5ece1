"""Names that a game has for moves which are never legal."""

from functools import partial

import pytest
from matches import OneMove, sample

from playspace.agents import find_agent
from playspace.engine.checker import hunt as hunting
from playspace.engine.checker.hunt import Hunt
from playspace.engine.design import Design
from playspace.engine.game import Game

SHOP = """from pathlib import Path
from typing import Literal

from goods import RELICS

from playspace import game, read_rows

SAVE, BUY, SELL, SWEEP, PRAY = range(5)

@game
class Shop:
    cards = read_rows(Path(__file__).parent / "cards.csv")
    sweep_price = 1
    shrines = 1
    season: Literal["summer", "winter"] = "summer"

    class State:
        coins = 0

    def prepare(self):
        columns = {name: self.cards.column(name) for name in ("cost", "supply")}
        return columns | {"is_open": self.season == "summer"}

    def legal(self, s):
        yield SAVE, 0
        for card in range(3):
            if self.supply[card] and self.cost[card] <= s.coins:
                yield BUY, card
        if self.is_open:
            yield SELL, 0
        if self.sweep_price <= s.coins:
            yield SWEEP, 0
        for relic in range(2 * self.shrines):
            yield PRAY, relic

    def play(self, s, move, rng):
        s.coins = s.coins + 1 if move[0] == SAVE else 0
        if s.turn == 12:
            s.tie()

    def name(self, move):
        verb, what = move
        if verb in (BUY, SELL):
            return "buy" if verb == BUY else "sell", list(self.cards)[what]
        return ("pray", RELICS[what]) if verb == PRAY else {SAVE: "save", SWEEP: "sweep"}[verb]
"""


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    monkeypatch.setattr(hunting, "OFFER_GAMES", 80)


@pytest.fixture
def shop(tmp_path):
    (tmp_path / "cards.csv").write_text("name,cost,supply\nImp,1,5\nOgre,2,5\nDragon,11,5\n")
    (tmp_path / "goods.py").write_text('RELICS = "bone bell".split()\n')
    (tmp_path / "shop.py").write_text(SHOP)
    return Game.load(tmp_path / "shop.py")


def unreachable(game, values=None, offered=(), compiled=None, games=20):
    hunt = Hunt(Design(game, values), partial(find_agent, game), seed=1, patience=1)
    list(hunt.faults(range(games), (), compiled))
    return hunt.unreachable(offered)


@pytest.mark.parametrize(
    ("values", "names", "switched_off"),
    [
        ({}, [], []),  # Only a hoarder can buy a Dragon, and nobody can sell one.
        ({"cards.Dragon.cost": 99}, ["Dragon"], []),
        ({"sweep_price": 99}, ["sweep"], []),
        ({"cards.Ogre.supply": 0, "sweep_price": 99}, ["sweep"], ["Ogre"]),
        ({"season": "winter"}, [], ["sell"]),
        ({"shrines": 0}, [], ["pray"]),
    ],
)
def test_what_is_never_legal_is_named(shop, values, names, switched_off):
    assert unreachable(shop, values)[:2] == (names, switched_off)


def test_names_in_a_neighbouring_file_count(shop, tmp_path):
    (tmp_path / "goods.py").write_text('RELICS = "bone bell grail".split()\n')
    assert unreachable(Game.load(tmp_path / "shop.py")).names == ["grail"]


STALL = """from dataclasses import dataclass

from playspace import game

@dataclass(frozen=True)
class Card:
    name: str
    cost: int

CARDS = [Card("Imp", 1), Card("Ogre", 2), Card("Elf", 1), Card("Dragon", 99)]

@game
class Stall:
    banned = ""

    class State:
        coins = 0

    def legal(self, s):
        yield "save"
        if s.coins > 99:
            yield "retire"
        for card in CARDS:
            if card.cost <= s.coins and card.name != self.banned:
                yield "buy", card

    def play(self, s, move, rng):
        s.coins = s.coins + 1 if move == "save" else 0
        if s.turn == 12:
            s.tie()
"""


def test_moves_made_of_words_and_cards(tmp_path):
    (tmp_path / "stall.py").write_text(STALL)
    game = Game.load(tmp_path / "stall.py")
    assert unreachable(game)[:2] == (["Dragon", "retire"], [])
    assert unreachable(game, {"banned": "Elf"})[:2] == (["Dragon", "retire"], ["Elf"])


def test_offers_in_other_games_count(shop):
    found = unreachable(shop, {"cards.Dragon.cost": 99}, offered=[("buy", "Dragon")])
    assert found == ([], [], 20)


def test_compiled_games_look_too():
    assert unreachable(sample("planted"), compiled=20) == ([], ["gold", "junk"], 100)
    assert unreachable(sample("planted"), {"junk": True}, compiled=20).switched_off == ["gold"]


class Numbered(OneMove):
    def play(self, s, move, rng):
        s.tie()


def spinning(self, move):
    while move > 1:
        pass
    return "go"


def crash(self, s, move, rng):
    s.next_player()
    s.over = 1 // (2 - s.turn) == 0


@pytest.mark.parametrize(
    "members",
    [
        {"name": lambda self, move: ("take", "4" if move == 4 else move)},
        {"name": lambda self, move: ("place", "a7" if move == 7 else f"a{move}")},
        {"name": lambda self, move: ("early", "soon", "late")[move], "play": crash},
    ],
)
def test_numbers_coordinates_and_broken_games_raise_no_alarm(members):
    assert unreachable(Game(type("G", (Numbered,), members)))[:2] == ([], [])


class Paying(Numbered):
    def legal(self, s):
        yield from [(0, 0), (0, 1), (1, 1)]

    def name(self, move):
        colour, count = move
        return "pay", "nothing" if move == (1, 0) else ("red", "blue", "green")[colour], count


def test_a_special_wording_for_a_thing_that_is_on_offer_is_no_action():
    assert unreachable(Game(Paying)).names == ["green"]


def test_a_name_that_never_returns_for_a_stray_move_is_stopped():
    game = Game(type("G", (Numbered,), {"name": spinning}))
    hunt = Hunt(Design(game), partial(find_agent, game), seed=1, patience=0.04)
    hunt.inspector.inspect(hunt.match(("random", "random")), 0, patience=5)
    assert hunt.unreachable([]).names == []
