"""Connect Four and Pig."""

import pytest
from matches import finals, match, played, sample

from playspace import Chance
from playspace.engine.design import Design
from playspace.engine.play.turns import begin, step
from playspace.errors import InputError
from playspace.games import built_in


def lines_of_four(picture):
    cells = {
        (r, c): x for r, row in enumerate(picture.split("\n")) for c, x in enumerate(row.split())
    }
    return {
        mark
        for (r, c), mark in cells.items()
        for dr, dc in ((0, 1), (1, 0), (1, 1), (1, -1))
        if mark != "." and all(cells.get((r + i * dr, c + i * dc)) == mark for i in range(4))
    }


@pytest.mark.parametrize("size", [{}, {"width": 4, "height": 4}, {"width": 8, "height": 7}])
def test_connect_four_ends_at_the_first_line_or_a_full_board(size):
    rules = Design(sample("connect_four"), size).rules
    for seed in range(150):
        s, rng = Design(sample("connect_four"), size).blank(), Chance(seed)
        begin(rules, s, rng)
        while not s.over:
            assert not lines_of_four(rules.draw(s))
            step(rules, s, rules.random_move(s, rng), rng)
        winners = {mark for mark, won in zip("XO", s.reward, strict=True) if won == 1}
        assert winners == lines_of_four(rules.draw(s)) and (winners or "." not in rules.draw(s))


def test_a_board_that_does_not_fit_is_refused():
    with pytest.raises(InputError, match="width"):
        Design(sample("connect_four"), {"width": 9, "height": 7})


def test_holding_at_20_scores_what_it_should():
    def worth(pot):
        return pot if pot >= 20 else sum(worth(pot + die) for die in range(2, 7)) / 6

    moves = played(match("pig", "bot", "bot", move_limit=12), 40_000, "moves")
    assert moves[moves.turn == 1].groupby("game").score.last().mean() == pytest.approx(
        worth(0), abs=0.15
    )
    assert all(max(s.scores) >= 100 > min(s.scores) for s in finals(match("pig"), 50))


@pytest.mark.parametrize("name", ["connect_four", "pig"])
def test_they_stay_small(name):
    assert len(built_in()[name].read_text().splitlines()) <= 50
