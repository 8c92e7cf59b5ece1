"""Seeds, seats, and the tables that a match records."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from matches import OneMove, finals, match, played
from scipy.stats import chisquare

from playspace import Chance, pile
from playspace.engine.compiler.matches.loop import ROOM
from playspace.engine.language.chance import streams
from playspace.engine.play.replay import replay
from playspace.errors import InputError
from playspace.limits import DETAILED_GAMES


def test_a_game_is_the_same_whichever_others_are_played():
    pig = match("pig", "bot", rotate=True)
    whole = played(pig, 40, "moves")
    alone = played(match("pig", "bot", rotate=True), range(17, 18), "moves")
    pd.testing.assert_frame_equal(whole[whole.game == 17].reset_index(drop=True), alone)
    assert not whole.equals(played(match("pig", "bot", rotate=True, seed=1), 40, "moves"))


def test_deals_are_shared_by_rotations_and_designs_but_not_by_matches():
    def hands(*agents, **values):
        opening = match("letters", *agents, rotate=True, move_limit=0, **values)
        return [s.deck[:5] for s in finals(opening, 2 * opening.design.players)]

    four, three = hands(), hands(players=3)
    assert four[:4] == [four[0]] * 4 and four[4:] == [four[4]] * 4 and four[0] != four[4]
    assert three[0] != four[0]  # Another line-up is another match.
    short, long = (match("pig", goal=goal).batch(range(9)) for goal in (10, 100))
    assert short.chance_seeds.tolist() == long.chance_seeds.tolist()


def test_agents_do_not_disturb_the_dice():
    class Dice(OneMove):
        move_limit = 8

        class State:
            rolls = pile(8)

        def play(self, s, move, rng):
            s.rolls.append(rng.below(1000))
            s.next_player()

    class Fidget:
        draws: int = 0

        def choose(self, game, s, moves, rng):
            for _ in range(self.draws):
                rng.below(2)
            return moves[0]

    restless = type("Fidget", (Fidget,), {"draws": 5})
    assert finals(match(Dice, Fidget), 1)[0].rolls == finals(match(Dice, restless), 1)[0].rolls


def test_seats_rotate():
    rows = played(match("pig", "bot", players=3, rotate=True), 6)
    assert rows[rows.agent == "bot"].seat.tolist() == [0, 1, 2, 0, 1, 2]
    assert rows[rows.agent == "bot"].deal.tolist() == [0, 0, 0, 1, 1, 1]
    assert set(played(match("pig", "bot", players=3), 6).query("agent == 'bot'").seat) == {0}


def test_the_move_limit_leaves_a_game_unfinished():
    rows = played(match("pig", goal=10**6, move_limit=50), 2)
    assert (set(rows.moves), set(rows.ending), set(rows.reward)) == ({50}, {"unfinished"}, {0})


class Endings(OneMove):
    how = 0

    def play(self, s, move, rng):
        if self.how == 0:
            s.tie()
        elif self.how == 1:
            s.lose()
        elif self.how == 2:
            for player in range(self.players):
                s.win(player)
        else:
            s.highest_wins([3, 3, 1])


@pytest.mark.parametrize(
    ("how", "ending", "rewards"),
    [
        (0, "draw", [1 / 3] * 3),
        (1, "loss", [0] * 3),
        (2, "win", [1] * 3),
        (3, "win", [0.5, 0.5, 0]),
    ],
)
def test_endings(how, ending, rewards):
    rows = played(match(Endings, players=3, how=how), 1)
    assert (set(rows.ending), rows.reward.tolist()) == ({ending}, rewards)


class Shared(OneMove):
    prize = 0.8

    def play(self, s, move, rng):
        s.over = True
        s.reward = [self.prize] * self.players


@pytest.mark.parametrize(
    ("players", "prize", "ending", "caption"),
    [
        (2, 0.8, "win", "and seat 1 (random), with a reward of 0.8."),
        (1, 0.25, "win", "Won by seat 0 (random), with a reward of 0.25."),
        (3, 0.5, "win", "with a reward of 0.5."),
        (2, 0.5, "draw", "It is a draw."),
    ],
)
def test_a_shared_reward_is_a_draw_only_if_it_is_that_of_a_tie(players, prize, ending, caption):
    team = match(Shared, players=players, prize=prize, interpret=True)
    (tables,) = team.play(range(1))
    assert tables["games"]["ending"].to_pylist() == [ending] * players
    assert replay(team, 0, tables["moves"])[-1].caption.endswith(caption)


def test_a_turn_lasts_until_another_player_is_to_move():
    cards = match("cardonomicon")
    moves, games = played(cards, 20, "moves"), played(cards, 20)
    for game, rows in moves.groupby("game"):
        assert rows.turn.tolist() == (rows.seat != rows.seat.shift()).cumsum().tolist()
        assert set(games[games.game == game].turns) == {rows.turn.max()}
    assert len(moves) > 2 * games.turns.sum() / 2


def test_offers_add_up_to_the_moves_even_when_the_log_fills():
    cards, games = match("cardonomicon"), 2500
    moves, offers = played(cards, games, "moves"), played(cards, games, "offers")
    assert moves.options.sum() > 2 * ROOM and moves.game.nunique() == games
    by_seat, by_action = ["game", "seat"], ["game", "seat", "kind", "subject", "target"]
    assert (offers.groupby(by_seat).available.sum() == moves.groupby(by_seat).options.sum()).all()
    taken = offers[offers.taken > 0].set_index(by_action).taken.sort_index()
    assert taken.equals(moves.groupby(by_action).size().astype(taken.dtype))


def test_choices_list_each_moves_options_by_action_in_the_first_games():
    games = range(DETAILED_GAMES - 20, DETAILED_GAMES + 20)
    moves, choices = (played(match("cardonomicon"), games, name) for name in ("moves", "choices"))
    moves, keys = (
        moves[moves.game < DETAILED_GAMES],
        ["game", "move", "turn", "seat", "kind", "subject"],
    )
    assert choices.loc[choices.taken, keys].values.tolist() == moves[keys].values.tolist()
    assert choices.groupby(["game", "move"]).options.sum().tolist() == moves.options.tolist()
    assert not choices.duplicated(keys).any() and choices.options.max() > 1


def test_the_generator_is_splitmix64():
    # The reference outputs for the seed 1234567 begin 6457827717110365317, 3203168211198807973.
    rng = Chance(1234567)
    assert [rng.below(2**32), rng.below(2**32)] == [
        6457827717110365317 >> 32,
        3203168211198807973 >> 32,
    ]


def test_neighbouring_streams_shuffle_evenly():
    orders = Counter()
    for seed in streams(0, "test", range(12_000)).tolist():
        cards = [0, 1, 2, 3]
        Chance(seed).shuffle(cards)
        orders[tuple(cards)] += 1
    assert len(orders) == 24 and chisquare(list(orders.values())).pvalue > 0.01
    assert not np.intersect1d(streams(0, "a", range(999)), streams(1, "a", range(999))).size


def test_a_tie_alone_is_a_draw_and_a_reward_out_of_range_is_refused():
    class ZeroSum(OneMove):
        def play(self, s, move, rng):
            s.win(0)
            s.reward[1] = -1

    assert played(match(Endings, players=1), 1).ending.tolist() == ["draw"]
    with pytest.raises(InputError, match=r"rewards run from 0 to 1, not \[1.0, -1.0\]"):
        played(match(ZeroSum, interpret=True), 1)
