"""Worked examples of Can't Stop's rolls and turns."""

from itertools import combinations, product

import pytest
from matches import finals, match, reward, sample

from playspace import Chance, step
from playspace.engine.design import Design


class Loaded(Chance):
    def __init__(self, *dice):
        self.dice = [*dice]

    def randint(self, low, high):
        return self.dice.pop()


def position(runners=(), owners=(), **values):
    design = Design(sample("cant_stop"), values)
    s = design.blank()
    s.runners, s.owners = dict(runners), dict(owners)
    return design.rules, s


@pytest.mark.parametrize(
    ("dice", "runners", "owners", "climbs"),
    [
        ([1, 4, 5, 6], {}, {}, {(5, 11), (6, 10), (7, 9)}),
        ([3, 3, 4, 4], {}, {}, {(6, 8), (7, 7)}),
        ([2, 4, 5, 5], {3: 1, 6: 1}, {}, {(6, 10), (7,), (9,)}),  # One runner is left.
        ([3, 3, 4, 4], {2: 1, 3: 1}, {}, {(6,), (8,), (7, 7)}),
        ([2, 4, 5, 5], {3: 1, 6: 1, 8: 1}, {}, {(6,)}),
        ([3, 3, 4, 4], {}, {6: 1, 7: 0}, {(8,)}),
        ([1, 1, 1, 1], {2: 2}, {}, {(2,)}),  # One step is left.
        ([1, 1, 1, 1], {2: 3}, {}, set()),
    ],
)
def test_the_ways_to_use_a_roll(dice, runners, owners, climbs):
    rules, s = position(runners, owners)
    s.dice = dice
    assert sorted(move[1:] for move in rules.legal(s)) == sorted(climbs)


@pytest.mark.parametrize("columns", [(6, 7, 8), (2, 3, 12)])
def test_with_every_runner_out_two_dice_must_make_one_of_their_sums(columns):
    rules, s = position(dict.fromkeys(columns, 1))
    for dice in product(range(1, 7), repeat=4):
        s.dice = [*dice]
        assert bool(rules.legal(s)) == any(a + b in columns for a, b in combinations(dice, 2))


def test_a_bust_loses_only_this_turns_progress():
    rules, s = position({7: 5, 8: 1, 9: 1})
    s.camps[0][7] = 3
    step(rules, s, ("roll",), Loaded(1, 1, 2, 2))
    assert (s.player, s.runners, s.camps[0], rules.legal(s)) == (1, {}, {7: 3}, [("roll",)])


def test_a_runner_starts_from_the_camp_and_a_column_is_won_by_stopping():
    rules, s = position(owners={3: 0, 4: 0})
    s.camps[0][2] = 1
    step(rules, s, ("roll",), Loaded(1, 1, 1, 1))
    step(rules, s, ("climb", 2, 2), Loaded())
    assert s.runners == {2: 3} and not s.over
    step(rules, s, ("stop",), Loaded())
    assert (s.over, s.reward) == (True, [1, 0])


def test_a_height_can_be_tuned():
    rules, s = position({7: 2}, **{"columns.7.height": 2})
    step(rules, s, ("stop",), Loaded())
    assert s.owners == {7: 0}


def test_a_game_in_which_nobody_stops_ends():
    stubborn = match("cant_stop", "shun:stop", "shun:stop", most_turns=5, interpret=True)
    (s,) = finals(stubborn, 1)
    assert (s.turns, s.reward) == (10, [0.5, 0.5])


def test_the_bot_beats_random_play():
    assert reward(match("cant_stop", "bot", rotate=True, interpret=True), 10) > 0.7
