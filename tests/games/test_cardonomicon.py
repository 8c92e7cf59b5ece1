from collections import Counter

import pytest
from matches import finals, match, played, sample
from scipy.stats import chisquare

from playspace import Chance
from playspace.engine.design import Design
from playspace.engine.language.moves import action
from playspace.engine.play.turns import begin, step
from playspace.errors import InputError


class Table:
    """A game whose moves are made by name."""

    def __init__(self, **values):
        design = Design(sample("cardonomicon"), values)
        self.rules, self.s, self.rng = design.rules, design.blank(), Chance(0)
        begin(self.rules, self.s, self.rng)

    @property
    def legal(self):
        return {str(action(self.rules, move)): move for move in self.rules.legal(self.s)}

    def play(self, *names):
        for name in names:
            step(self.rules, self.s, self.legal[name], self.rng)
        return self

    def board(self, seat):
        return self.rules.draw(self.s).splitlines()[1 + 3 * seat].removeprefix("  board:").strip()


def open_table(**values):
    return Table(opening_hand=20, empty_deck="nothing", **values)


def test_mana_starts_at_one_and_grows_to_ten():
    table, manas = open_table(), []
    assert set(table.legal) == {"end", "play boar", "play sergeant", "play chicken", "play imp"}
    assert set(table.play("play boar").legal) == {"end"}
    for _ in range(23):
        manas.append(table.play("end").s.mana)
    assert manas[::2] == [*range(1, 11), 10, 10] and manas[1::2] == [*range(2, 11), 10, 10]


def test_a_fight_wounds_both_minions_and_wounds_last():
    table = open_table(**{"cards.boar.health": 4, "cards.boar.attack": 2})
    table.play("play boar", "end", "play imp", "end", "attack boar imp")
    assert (table.board(0), table.board(1)) == ("boar 2/3", "")
    assert not any(name.startswith("attack") for name in table.legal)
    table.play("end", "end", "attack boar hero")
    assert (table.board(0), table.s.wounds) == ("boar 2/3", [0, 2])


def test_a_hero_falls():
    table = open_table(hero_health=1).play("play boar", "end", "end", "attack boar hero")
    assert table.s.over and table.s.reward == [1, 0]


def test_the_unstated_rules():
    assert "attack boar hero" in open_table(summoning_sickness="no").play("play boar").legal
    full = open_table(board_limit=1).play("play boar", "end", "end")
    assert set(full.legal) == {"end", "attack boar hero"}
    assert Table(opening_hand=20).play("end", "end", "end", "end").s.wounds == [1 + 2 + 3, 1 + 2]
    assert Table(opening_hand=19, empty_deck="lose").play("end", "end").s.reward == [0, 1]
    assert set(
        played(match("cardonomicon", empty_deck="nothing", hero_health=1000), 50).ending
    ) >= {"draw"}


def test_the_remedies_go_to_the_second_player():
    table = Table(extra_cards=2, extra_mana=3)
    assert [hand.bit_count() for hand in table.s.hand] == [4, 5]
    assert [table.s.mana, *(table.play("end").s.mana for _ in range(3))] == [1, 4, 2, 2]


def test_random_move_is_uniform_over_the_legal_moves():
    table = open_table().play("play boar", "end", "play imp", "end", "play chicken", "end", "end")
    drawn = Counter(table.rules.random_move(table.s, table.rng) for _ in range(8000))
    assert set(drawn) == set(table.legal.values()) and len(drawn) > 15
    assert chisquare(list(drawn.values())).pvalue > 0.01


def test_it_plays_like_the_version_with_shuffled_piles():
    sets = played(
        match("cardonomicon", opening_hand=4, empty_deck="nothing", board_limit=20), 20_000
    )
    piles = played(match("minions"), 20_000)
    for column in ("reward", "turns", "moves"):
        ours, theirs = (rows[rows.seat == 0][column] for rows in (sets, piles))
        assert ours.mean() == pytest.approx(theirs.mean(), abs=4 * ours.sem())


def test_the_cards_are_table_v():
    cards = [
        (c["name"], c["health"], c["cost"], c["attack"])
        for c in sample("cardonomicon").rules.cards.values()
    ]
    assert cards == list(sample("minions").rules.cards)


def test_designs_share_their_deals():
    usual, changed = (
        finals(match("cardonomicon", move_limit=0, **v), 5) for v in ({}, {"cards.boar.cost": 7})
    )
    assert [s.hand for s in usual] == [s.hand for s in changed]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"cards.boar.health": 0}, "cards.boar.health must be from 1 to 1000"),
        ({"opening_hand": 15, "extra_cards": 6}, "more than the deck's 20 cards"),
        ({"empty_deck": "fatige"}, "did you mean 'fatigue'"),
        ({"players": 3}, "for two players"),
    ],
)
def test_nonsense_is_refused(values, message):
    with pytest.raises(InputError, match=message):
        Design(sample("cardonomicon"), values)
