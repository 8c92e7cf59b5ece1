import pandas as pd

from playspace.analysis.models.design_models import design_model
from playspace.analysis.models.responses import Model

DESIGNS = ["goal=1", "goal=2"]


def modelled(**changes):
    games = [
        (design, "a,a", game, game // 2, 5 + game % 7, "win")
        for design in DESIGNS
        for game in range(40)
    ]
    rows = pd.DataFrame(games, columns=["design", "match", "game", "deal", "turns", "ending"])
    for column, value in changes.items():
        rows.loc[70:, column] = value
    model = Model(formula="turns")
    return design_model(
        "length", model, model.parsed([], ["goal"]), rows.assign(count=rows.turns), DESIGNS
    )


def test_unfinished_games_are_counted_and_warned_of():
    estimates, (warning,) = modelled(ending="unfinished")
    assert estimates.query("metric == 'length.observed'").unknown.tolist() == [0, 10]
    assert warning.startswith("10 of 80 games reached the move limit")


def test_designs_with_different_agents_are_warned_of():
    assert modelled()[1] == modelled(match="a,a,a")[1] == []
    assert "different mixes of agents" in modelled(match="a,b")[1][0]
