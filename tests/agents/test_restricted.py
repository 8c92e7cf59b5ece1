"""Experts that go without an action or insist on it, and those that start from another."""

import shutil

import pytest
from matches import match, played, sample
from running import GAMES

import playspace
from playspace.agents.training.trainer import Trainer
from playspace.analysis.statistics.estimates import Query, only
from playspace.engine.design import Design
from playspace.errors import InputError
from playspace.pipeline.runner import running
from playspace.studies.pieces import Denials
from playspace.studies.recipes.rounds import Round

UNSOLVED = {"fog": 100_000, "rounds": 3}


@pytest.mark.parametrize(
    ("heap", "agent", "losses"),
    [
        (9, "denied:1:take:3", [1, 0]),
        (8, "denied:1:take:3", [0, 1]),
        (2, "denied:1:take:1", [0, 0]),
        (2, "forced:1:take:1", [1, 0]),
    ],
)
def test_in_a_small_game_the_loss_is_exact(heap, agent, losses):
    assert match("nim", agent, heap=heap).agents[0].training["losses"] == pytest.approx(losses)


@pytest.mark.parametrize(
    ("agent", "subjects"),
    [("denied:0.02:play:gold:play:low", {"high"}), ("forced:0.02:play:low", {"low"})],
)
def test_in_a_large_game_the_learned_policy_keeps_to_its_rule(agent, subjects):
    moves = played(match("planted", agent, gold=True, **UNSOLVED), 20, "moves")
    assert {*moves.subject[moves.seat == 0]} == subjects


def test_a_rule_about_a_move_that_does_not_exist_is_refused():
    with pytest.raises(InputError, match="did you mean 'low'"):
        playspace.play(GAMES / "planted.py", agents="denied:1:play:lwo")


def test_a_warm_start_is_used_only_where_the_network_suits_the_design():
    parent = Trainer(Design(sample("planted"), UNSOLVED))

    def expert(**values):
        trainer = Trainer(Design(sample("planted"), UNSOLVED | values), parent=parent)
        return trainer.training(trainer.find("expert:0.02"))

    assert "another design's expert" in expert(edge=1).text
    assert "another design's expert" not in expert(players=3).text
    assert expert(fog=1).plays_as == "perfect"


def test_after_a_warm_start_an_action_that_is_new_can_be_denied_too():
    def actions(trainer):
        return trainer.training(trainer.find("adaptable:0.02")).arrays["actions"].tolist()

    parent = Trainer(Design(sample("planted"), UNSOLVED))
    edited = Trainer(Design(sample("planted"), UNSOLVED | {"junk": True}), parent=parent)
    assert actions(edited) == [*actions(parent), ["play", "junk"]]


def test_random_bans_show_the_worth_that_solving_does(tmp_path, monkeypatch):
    """With `fog` the game is the same, but for a number that means nothing."""
    monkeypatch.chdir(tmp_path)
    values = {"gold": True, "rounds": 1}
    exact = match("planted", "denied:1:play:gold", **values).agents[0].training["losses"]

    def trial():
        piece = Denials(UNSOLVED | values, 0, 100, ("adaptable:0.02",) * 2, size=200)
        return (yield Round([piece], 1, ["worth", "uses"])).estimates

    found = []
    for cores in (1, 2):
        shutil.rmtree("results", ignore_errors=True)
        with running(GAMES / "planted.py", cores=cores) as runner:
            found.append(runner.follow(trial()))
    gold, low = (
        only(found[0], Query(metric="worth", where={"subject": x})) for x in ("gold", "low")
    )
    assert gold.value == pytest.approx(sum(exact) / 2, abs=0.04) and abs(low.value) < 0.1
    assert found[0].equals(found[1])
