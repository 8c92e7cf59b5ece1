import pytest
from matches import OneMove, match, reward, sample

from playspace.engine.design import Design
from playspace.errors import InputError
from playspace.pipeline.executors.launch import plan_run
from playspace.studies.skills import derived_ladder, median_branching


def test_a_ladder_follows_the_papers_recipe():
    class Fifty(OneMove):
        def legal(self, s):
            yield from range(50)

        def play(self, s, move, rng):
            s.tie()

    ladder = derived_ladder(Design(sample(Fifty)))
    assert ladder == {"weak": "mcts:50", "moderate": "mcts:650", "strong": "mcts:1250"}


@pytest.mark.parametrize(("game", "branching"), [("connect_four", 7), ("pig", 2)])
def test_a_game_of_few_choices_still_gets_a_real_ladder(game, branching):
    design = Design(sample(game))
    assert median_branching(design) == branching
    weak, moderate, strong = derived_ladder(design).values()
    assert all(reward(match(game, a, weak, rotate=True), 400) > 0.55 for a in (moderate, strong))


@pytest.mark.parametrize(
    ("overrides", "rollouts"),
    [
        ([], {100, 2500, 5000}),
        (["agent=scrabble"], {50, 650, 1250}),
        (["agent.strong=mcts:9"], {100, 2500, 9}),
    ],
)
def test_a_study_gets_its_games_ladder_unless_the_run_chooses(
    tmp_path, monkeypatch, overrides, rollouts
):
    monkeypatch.chdir(tmp_path)
    jobs = plan_run(["study=cardonomicon", *overrides]).stage("simulate")
    seated = {spec for job in jobs for piece in job.spec.pieces for spec in piece.agents}
    assert seated == {f"mcts:{count}" for count in rollouts}


@pytest.mark.parametrize(
    ("override", "message"),
    [("agent=scrable", "did you mean 'scrabble'"), ("agent.weak=mcts:5000", "the same agent")],
)
def test_a_faulty_ladder(tmp_path, monkeypatch, override, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        plan_run(["study=cardonomicon", override])
