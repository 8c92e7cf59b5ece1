"""`playspace new NAME --like GAME` copies a built-in game, which plays on under its new name."""

import json
from pathlib import Path

import pytest
from running import playspace

from playspace.agents import agent_names, line_up
from playspace.cli.starter import start, start_like
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.engine.play.match import Match
from playspace.errors import InputError
from playspace.games import built_in, find_game

SLOW = ("ice", "lightup")  # Their generators are compiled even when the rules are not.
MODELS = [
    pytest.param(name, marks=pytest.mark.slow) if name in SLOW else name for name in built_in()
]


def opening_moves(game):
    design = Design(game, {"move_limit": 4})
    match = Match(design, line_up(design, ["random"]), seed=1, interpret=True)
    return next(match.play(range(1)))["moves"].select(["kind", "subject", "target"]).to_pylist()


@pytest.mark.parametrize("name", MODELS)
def test_a_copy_plays_as_its_model_does(tmp_path, name):
    copy, model = Game.load(start_like(str(tmp_path / "my-game"), name)), find_game(name)
    assert (copy.name, copy.authored.__name__) == ("my-game", "MyGame")
    assert agent_names(copy) == agent_names(model)
    assert opening_moves(copy) == opening_moves(model) != []
    assert not [*tmp_path.rglob("__pycache__")]


def test_a_copy_has_its_own_cards_and_agents(tmp_path):
    said = playspace("new", "realm", "--like", "dominion", cwd=tmp_path).stdout
    assert "playspace check realm\n" in said
    cards, agents = tmp_path / "realm/cards.csv", tmp_path / "realm/agents.py"
    cards.write_text(cards.read_text().replace("Smithy", "Forge"))
    agents.write_text(agents.read_text().replace("Smithy", "Forge"))
    words = ["replay", "realm", "kingdom=Forge", "--agents", "forge", "--interpret", "--json"]
    moves = json.loads(playspace(*words, cwd=tmp_path).stdout)["moves"]
    assert ("buy", "Forge") in {(move["kind"], move["subject"]) for move in moves}


@pytest.mark.parametrize(
    ("name", "model", "title"),
    [("kingdom", "dominion", "KingdomGame"), ("pig", "pig", "Pig"), ("7", "pig", "Game")],
)
def test_the_class_hides_no_other_name(tmp_path, name, model, title):
    assert Game.load(start_like(str(tmp_path / name), model)).authored.__name__ == title


@pytest.mark.parametrize(("name", "title"), [("card", "CardGame"), ("none", "NoneGame")])
def test_nor_does_the_starters(tmp_path, name, title):
    assert Game.load(start(str(tmp_path / name))[0]).authored.__name__ == title


@pytest.mark.parametrize(
    ("name", "model", "message"),
    [
        ("mine", "dominon", "there is no built-in game 'dominon'; did you mean 'dominion'?"),
        ("hanabi", "hanabi", "hanabi names a built-in game; choose another name"),
        ("my game", "hanabi", "a game's name takes letters"),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, name, model, message):
    done = playspace("new", name, "--like", model, cwd=tmp_path)
    assert done.returncode == 2 and message in done.stderr
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize(("model", "taken"), [("pig", "mine.py"), ("hanabi", "mine")])
@pytest.mark.parametrize("make", [Path.touch, Path.mkdir, lambda path: path.symlink_to("gone")])
def test_nothing_is_overwritten(tmp_path, model, taken, make):
    make(tmp_path / taken)
    with pytest.raises(InputError, match=f"{taken} already exists"):
        start_like(str(tmp_path / "mine"), model)
    assert [path.name for path in tmp_path.rglob("*")] == [taken]


def test_a_copy_that_fails_leaves_nothing(tmp_path, monkeypatch):
    def full_disk(path, data):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", full_disk)
    with pytest.raises(OSError, match="cannot write .*mine: No space"):
        start_like(str(tmp_path / "mine"), "hanabi")
    assert not [*tmp_path.iterdir()]
