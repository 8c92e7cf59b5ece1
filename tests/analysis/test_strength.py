"""Outliers among made-up cards, and clusters among made-up players."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

from playspace.analysis.findings.strength import appraisals
from playspace.analysis.metrics.actions.profiles import avoided, clusters
from playspace.analysis.metrics.cost_curves import STRAY, Card
from playspace.analysis.metrics.matches.payoffs import Payoffs
from playspace.analysis.statistics.estimates import frame, row
from playspace.analysis.statistics.intervals import exact


def outliers(cards, more=()):
    """Each card is a name, a cost, a worth, its uses in a game and a type."""
    actions = [("buy", name, worth, uses, 5) for name, _, worth, uses, _ in cards] + [*more]
    worths = frame(
        row(metric, "share", "", {"kind": kind, "subject": name}, exact(value, 100))
        for kind, name, worth, uses, first in actions
        for metric, value in {"worth": worth, "uses": uses, "wanted": 1, "first_use": first}.items()
    )
    printed = {name: Card(cost, sort) for name, cost, _, _, sort in cards}
    found = appraisals(worths, printed, Payoffs("wins", 2))
    return {each.action.name for each in found if each.worth.value > each.limit}


def priced(rng, count=30):
    """Their worths rise with their costs, and scatter."""
    costs = 1 + np.arange(count) % 7
    worths = (0.1 + 0.05 * costs + rng.normal(0, 0.04, count)) ** 2
    return [(f"card {k}", costs[k], worths[k], 1, "") for k in range(count)]


def test_cards_that_only_scatter_seldom_have_an_outlier():
    rng = np.random.default_rng(1)
    assert sum(bool(outliers(priced(rng))) for _ in range(100)) <= binom.ppf(0.95, 100, STRAY)


@pytest.mark.parametrize("count", [30, 300])
def test_cheap_cards_with_the_worth_of_dear_ones_do_not_hide_each_other(count):
    cheap = [(name, 1, 0.2, 1, "") for name in ("Ogre", "Troll")]
    assert outliers([*priced(np.random.default_rng(2), count), *cheap]) == {"buy Ogre", "buy Troll"}


def test_a_staple_is_judged_by_each_use_and_a_card_by_the_move_that_gets_it():
    cards = [*priced(np.random.default_rng(3)), ("Silver", 3, 0.4, 7, "")]
    assert outliers(cards, [("play", "card 0", 0.4, 1, 20)]).isdisjoint(
        ["buy Silver", "play card 0"]
    )


def test_a_card_is_set_beside_its_own_type():
    spells = [(f"spell {k}", 3, 0.01 + k / 1000, 1, "Spell") for k in range(9)]
    heroes = [(f"hero {k}", 3, 0.15 + k / 100, 1, "Hero") for k in range(9)]
    assert outliers([*spells, *heroes, ("Doom", 3, 0.15, 1, "Spell-Attack")]) == {"buy Doom"}


def test_players_fall_into_clusters_only_where_they_differ_in_kind():
    rng = np.random.default_rng(4)
    mixes = {"farm": [0.8, 0.02, 0.18], "raid": [0.02, 0.8, 0.18]}
    players = np.vstack([rng.multinomial(20, mix, 150) for mix in mixes.values()])
    ways = clusters(pd.DataFrame(players, columns=["farm", "raid", "rest"]))
    assert sorted(avoided(way, ways) for way in ways) == [["farm"], ["raid"]]
    assert clusters(pd.DataFrame(rng.multinomial(20, [1 / 8] * 8, 300))) == []
