"""Ratings and leads, on cases that can be worked by hand."""

import pandas as pd
import pytest

from playspace.analysis.metrics.matches.duels import Duel, ratings
from playspace.analysis.metrics.matches.leads import drama, standings
from playspace.analysis.statistics.intervals import Estimate


def test_ratings_recover_the_odds():
    def duel(agent, over, rivals, share):
        return Duel(agent, over, rivals, Estimate(share, 0, 1, 0), 10**6)

    found = ratings([duel("b", "a", 1, 10 / 11), duel("c", "b", 3, 10 / 13), duel("d", "c", 1, 1)])
    assert [found[k].value for k in "abc"] == pytest.approx([0, 400, 800], abs=0.1)
    assert 800 < found["d"].low < found["d"].high < 5000


def test_leads_are_noted_after_each_round():
    leaders = [0, 1, 0, 1, 0, None, 0, 0, 0, 0]
    moves = pd.DataFrame({"game": 0, "turn": range(1, 11), "seat": [0, 1] * 5, "leader": leaders})
    games = pd.DataFrame({"seat": [0, 1], "reward": [1, 0]})
    games = games.assign(game=0, deal=0, turns=10, ending="win")
    found = drama(standings(games, moves)).iloc[0].to_dict()
    assert found == {"lead_changes": 1, "comeback_rate": 1, "decided_at": 0.8}
