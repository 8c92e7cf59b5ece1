"""Findings that an author accepts are no part of a design."""

import pytest
from matches import OneMove

from playspace import read_rows
from playspace.engine.compiler.matches.designs import design_key
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.errors import InputError

SOURCE = """from playspace import game

@game
class Coin:
    accepted = {}

    class State:
        pass

    def legal(self, s):
        yield 0

    def play(self, s, move, rng):
        s.tie()

    def title(self):
        return Coin.__name__
"""


def having(accepted, **members):
    return Game(type("G", (OneMove,), {"accepted": accepted, **members}))


def test_a_dict_of_reasons_is_no_parameter():
    game = having({"luck": "It is a children's game"})
    assert game.accepted == {"luck": "It is a children's game"} and Game(OneMove).accepted == {}
    assert Design(game).parameters.keys() == {"players", "move_limit"}
    with pytest.raises(InputError, match="no parameter 'accepted'"):
        Design(game, {"accepted": "{}"})


def test_an_edit_to_it_keeps_the_design_key(tmp_path):
    def key(source):
        (tmp_path / "coin.py").write_text(source)
        return design_key(Design(Game.load(tmp_path / "coin.py")))

    assert key(SOURCE) == key(SOURCE.replace("{}", '{\n"luck": "It is a coin"}'))
    assert key(SOURCE) == key(SOURCE.replace("    accepted = {}\n", ""))
    assert key(SOURCE) != key(SOURCE.replace("{}", "3"))


def test_a_parameter_of_that_name_stays_one(tmp_path):
    def prepare(self):
        return {"count": len(self.accepted)}

    (tmp_path / "rows.csv").write_text("name,cost\nboar,3\n")
    games = [*map(having, [3, True, "all", (1, 2), read_rows(tmp_path / "rows.csv")])]
    for game in [*games, having(["gold", "silver"], prepare=prepare)]:
        assert game.accepted == {} and "accepted" in Design(game).parameters


@pytest.mark.parametrize("findings", [["luck"], ("luck",), {"luck"}, {"luck": True}])
def test_findings_without_reasons_are_shown_the_form(findings):
    with pytest.raises(InputError, match=r'a reason in words, as in accepted = \{"luck": "It is'):
        having(findings)
