import json
from enum import Enum
from typing import Literal

import pytest
from matches import OneMove, sample

from playspace import pile, private, secret
from playspace.cli.listing import describe
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.errors import InputError


class Tunable(OneMove):
    goal: int = 100
    rate: float = 1
    open_hands: bool = False
    costs: tuple = (1, 2, 3)
    deck: Literal["thin", "thick"] = "thin"

    def validate(self):
        return "goal must be positive" if self.goal <= 0 else None


def test_text_takes_the_type_of_the_default():
    given = {"goal": "1e3", "rate": "2", "open_hands": "Yes", "costs": "[4, 5]", "deck": "thick"}
    found = Design(sample(Tunable), given).parameters
    assert [repr(found[k]) for k in ("goal", "rate", "open_hands")] == ["1000", "2.0", "True"]
    assert (found["costs"].tolist(), found["deck"]) == ([4, 5], "thick")


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"goal": 1.5}, "goal must be a whole number, not 1.5"),
        ({"goal": "many"}, "goal must be a whole number, not 'many'"),
        ({"goal": 2**63}, "whole number"),
        ({"rate": "nan"}, "rate must be a number"),
        ({"open_hands": "2"}, "true or false"),
        ({"costs": "[1.5]"}, r"costs must be like \[1, 2, 3\]"),
        ({"players": 9}, "players must be from 1 to 8"),
        ({"gaol": 3}, "no parameter 'gaol'; did you mean 'goal'"),
        ({"deck": "thik"}, "did you mean 'thick'"),
        ({"goal": 0}, "goal must be positive"),
    ],
)
def test_bad_values_are_named(values, message):
    with pytest.raises(InputError, match=message):
        Design(sample(Tunable), values)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"State": type("State", (), {"xs": [secret([])]})}, "State.xs: .* around a whole field"),
        ({"State": type("State", (), {"turn": pile(3)})}, "every State has its own turn"),
        ({"State": type("State", (), {"hand": private([])})}, "needs per_player"),
        ({"name": "Pig"}, "calls name as a method"),
    ],
)
def test_bad_declarations_are_named(members, message):
    with pytest.raises(InputError, match=message):
        Game(type("G", (OneMove,), members))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\n", "has no class marked @game"),
        ("x = 1\ndef f(:\n", r"g.py, line 2: "),
        ("x = 1\nimport nothing_of_this_name\n", r"g.py, line 2: ModuleNotFoundError"),
        ("import playspace\n@playspace.game\nclass G: pass\n", "G needs State"),
    ],
)
def test_bad_files_are_named(tmp_path, source, message):
    (tmp_path / "g.py").write_text(source)
    with pytest.raises(InputError, match=message):
        Game.load(tmp_path / "g.py")


class Season(Enum):
    SPRING, WINTER = "spring", "winter"


class Worded(OneMove):
    suits = ("red", "blue")
    season = Season.SPRING
    prices = {Season.WINTER: {2, 1}}

    def play(self, s, move, rng):
        s.tie()


@pytest.mark.parametrize("text", ["green,gold", "[green, gold]", '["green", "gold"]'])
def test_a_list_of_words_is_set_as_people_write_it(text):
    assert Design(Game(Worded), {"suits": text}).parameters["suits"] == ("green", "gold")


def test_a_word_is_no_dict():
    with pytest.raises(InputError, match="prices must be like"):
        Design(Game(Worded), {"prices": "ox"})


def test_any_parameter_can_be_listed():
    about = json.loads(json.dumps(describe(Game(Worded))))
    assert about["choices"] == {"season": ["SPRING", "WINTER"]}
    assert about["parameters"]["prices"] == {"WINTER": [1, 2]}
