"""Exact play, held to values that are known from elsewhere."""

from collections import defaultdict
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from matches import OneMove, match, played, reward
from scipy.optimize import linprog

from playspace import Chance, per_player, pile, private, secret
from playspace.agents.exact.matrix_games import MatrixGame, solve_matrix
from playspace.engine.compiler.kernels import kernel
from playspace.engine.language.state import copy_of
from playspace.engine.play.modes import check_modes
from playspace.engine.play.turns import begin, step
from playspace.errors import InputError


def solved(game, **values):
    return match(game, "perfect", **values).agents[0].training


@pytest.mark.parametrize(
    ("game", "values", "first"),
    [
        ("nim", {}, 1),
        ("nim", {"heap": 40}, 0),
        ("ttt", {}, 0.5),
        ("pig", {}, 0.5306),  # Neller and Presser.
        ("kuhn", {}, 0.5 - 1 / 18 / 4),
        ("leduc", {}, 0.5 - 0.0856 / 26),
        ("liars", {}, 0.5 - 7 / 258 / 2),
        ("tiny_hanabi", {}, 1),
    ],
)
def test_it_reports_the_known_value_and_plays_to_it(game, values, first):
    itself = match(game, "perfect", "perfect", **values)
    assert itself.agents[0].training["value"][0] == pytest.approx(first, abs=1e-4)
    assert reward(itself, 40_000) == pytest.approx(first, abs=0.008)


def test_it_mixes_simultaneous_moves():
    shares = played(match("rps", "perfect", "perfect"), 10_000, "moves").kind.value_counts(True)
    assert shares[["rock", "paper", "scissors"]].tolist() == pytest.approx(
        [1 / 7, 5 / 7, 1 / 7], abs=0.01
    )


def test_it_takes_a_sooner_win():
    assert set(played(match("finish", "perfect"), 50).moves) == {1}


def test_the_move_limit_counts_where_games_reach_it():
    """With two rolls and a goal of 11, only a 5 or a 6 and then enough will do."""
    found = solved("pig", players=1, goal=11, move_limit=2)
    assert found["value"][0] == pytest.approx(3 / 36, abs=1e-5) and "unfinished" in found["text"]


class Duel(OneMove):
    """Shoot in turn, and hit with a chance of 0.3, or on a miss roll a die until it is no 6."""

    def legal(self, s):
        yield 0

    def play(self, s, move, rng):
        if 0.2 <= rng.random() < 0.5:
            s.win(s.player)
        else:
            while rng.below(2) and rng.below(3) == 0:
                pass
        s.next_player()


def test_fractions_of_chance_and_cycles():
    assert solved(Duel)["value"] == pytest.approx([1 / 1.7, 0.7 / 1.7], abs=1e-5)


class Contest(OneMove):
    how = 0

    def play(self, s, move, rng):
        if self.how == 0:
            won = rng.random() < 0.5 and rng.randint(1, 6) != rng.randint(1, 6)
        elif self.how == 1:
            won = rng.below(10_000) % 2 == 0
        elif self.how == 2:
            won = rng.random() < 0.5 and rng.random() < 0.3
        elif self.how == 3:
            won = rng.random() > rng.random()
        else:
            won = int(1000 * rng.random()) % 5 == 0
        s.win(0 if won else 1)


@pytest.mark.parametrize(("how", "chance"), [(0, 5 / 12), (1, 0.5), (2, 0.15)])
def test_wide_draws_are_solved(how, chance):
    assert solved(Contest, how=how)["value"][0] == pytest.approx(chance, abs=1e-5)


@pytest.mark.parametrize("how", [3, 4])
def test_a_draw_that_it_cannot_cut_into_intervals_is_refused(how):
    with pytest.raises(InputError, match="depends on the exact value of a draw"):
        solved(Contest, how=how)


class Pennies(OneMove):
    """Matching on 0 wins for the first. On 1 it plays again, and any other pair loses."""

    class State:
        together = True

    def resolve(self, s, moves, rng):
        if moves[0] != moves[1]:
            s.win(1)
        elif moves[0] == 0 or rng.below(2):
            s.win(0)


def test_simultaneous_rounds_that_repeat():
    # With w = (1 + v) / 2 for matching on 1, v = w / (1 + w).
    assert solved(Pennies)["value"][0] == pytest.approx(2**0.5 - 1, abs=1e-5)


def test_partners_whom_random_play_never_shows_winning():
    class Ladder(OneMove):
        move_limit = 40

        class State:
            together = True
            rung = 0

        def legal(self, s):
            yield from range(4)

        def resolve(self, s, moves, rng):
            s.rung = s.rung + 1 if moves[0] == moves[1] == s.rung % 4 else 0
            for player in range(2 if s.rung == 8 else 0):
                s.win(player)

    assert solved(Ladder)["value"] == [1, 1]


def test_a_negative_score_is_no_reason_to_stall():
    class Toll(OneMove):
        players, move_limit = 1, 50

        class State:
            paid = 0

        def legal(self, s):
            yield from range(3)

        def play(self, s, move, rng):
            s.paid = move
            if move:
                s.lose()

        def score(self, s, player):
            return -s.paid

    assert set(played(match(Toll, "perfect"), 20).score) == {-1}


def test_a_player_who_cannot_win_prefers_an_endless_game_to_a_loss():
    class Standoff(OneMove):
        move_limit = 50

        def play(self, s, move, rng):
            s.next_player()
            if move:
                s.win(s.player)

    assert set(played(match(Standoff, "perfect", "perfect"), 20).ending) == {"unfinished"}


class Guess(OneMove):
    """Guess the rival's card. Its redeal shuffles without sorting, so one seed would show it."""

    class State:
        deck = secret(pile(4), pool="cards")
        hand = private(per_player(pile(1)), pool="cards")

    def start(self, s, rng):
        s.deck = [0, 1, 2, 3]
        rng.shuffle(s.deck)
        for player in range(2):
            s.hand[player].append(s.deck.pop())

    def redeal(self, s, me, rng):
        s.deck.append(s.hand[1 - me].pop())
        rng.shuffle(s.deck)
        s.hand[1 - me].append(s.deck.pop())

    def legal(self, s):
        yield from range(4)

    def play(self, s, move, rng):
        s.win(int(move != s.hand[1][0]))


def test_a_redeal_that_does_not_sort_shows_nothing():
    assert solved(Guess)["value"][0] == pytest.approx(1 / 3, abs=1e-4)


@pytest.mark.parametrize("game", [Guess, Pennies])
def test_a_move_that_is_listed_twice_counts_once(game):
    class Repeating(game):
        options = 4 if game is Guess else 2

        def legal(self, s):
            yield from (1, 1)
            yield from range(self.options)

    assert solved(Repeating)["value"] == pytest.approx(solved(game)["value"], abs=1e-4)
    found = match(Repeating, "exploiter:perfect", "perfect", rotate=True)
    assert reward(found, 20_000) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("game", ["liars", "rps"])
def test_both_modes_play_alike(game):
    assert check_modes(match(game, "perfect", "perfect"), 10) == []


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("cardonomicon", r"perfect: the game is too large to solve: .* some [\d,]{10,} positions"),
        ("shoals", "at most 2 players, not 3"),
        ("boxoff", "each challenge of a puzzle"),
    ],
)
def test_a_game_that_it_cannot_solve_is_refused(game, message):
    with pytest.raises(InputError, match=message):
        solved(game)


def test_a_game_whose_size_shows_only_when_it_is_listed():
    with pytest.raises(InputError, match="too large to solve: .* positions"):
        solved("pig", players=3)


@kernel
def solve(game, rows, columns):
    return solve_matrix(game, rows, columns)


@pytest.mark.parametrize("noise", [0, 1e-12, 1e-9, 1e-6])
def test_matrix_games_against_a_linear_programme(noise):
    rng, game = np.random.default_rng(1), MatrixGame.sized(20)
    for _ in range(100):
        rows, columns = rng.integers(1, 21, 2)
        payoffs = np.sort(rng.integers(-1, 2, (rows, columns)), axis=rng.integers(2))  # Many ties.
        payoffs = np.roll(payoffs, 1, 0) + noise * rng.integers(-3, 4, (rows, columns))
        game.payoffs[:rows, :columns] = payoffs
        assert solve(game, rows, columns)
        value = 1 / linprog(np.ones(rows), -(payoffs + 2).T, -np.ones(columns)).fun - 2
        assert (game.row_mix[:rows] @ payoffs).min() == pytest.approx(value, abs=1e-6)
        assert (payoffs @ game.column_mix[:columns]).max() == pytest.approx(value, abs=1e-6)


class OshiZumo:
    """Both bid and pay, and the higher bid pushes the token."""

    first = second = 10

    class State:
        together = True
        purse = per_player(0)
        at = 0

    def start(self, s, rng):
        s.purse[0], s.purse[1] = self.first, self.second

    def legal(self, s):
        yield from range(min(1, s.purse[s.player]), s.purse[s.player] + 1)

    def resolve(self, s, moves, rng):
        s.purse[0] -= moves[0]
        s.purse[1] -= moves[1]
        s.at += (moves[0] > moves[1]) - (moves[0] < moves[1])
        is_spent = s.purse[0] + s.purse[1] == 0
        if is_spent and s.at == 0:
            s.tie()
        elif is_spent or abs(s.at) == 2:
            s.win(int(s.at < 0))


@cache
def oshi_zumo_value(first, second, at=0):
    if abs(at) == 2 or first + second == 0:
        return (1 + np.sign(at)) / 2
    rows, columns = (range(min(1, purse), purse + 1) for purse in (first, second))
    after = [
        [oshi_zumo_value(first - a, second - b, at + (a > b) - (a < b)) for b in columns]
        for a in rows
    ]
    return 1 / linprog(np.ones(len(rows)), -(np.array(after) + 1).T, -np.ones(len(columns))).fun - 1


@pytest.mark.parametrize(("first", "second"), [(10, 10), (12, 11), (20, 18)])
def test_many_rounds_of_bids_against_linear_programmes(first, second):
    found = match(OshiZumo, "exploiter:perfect", "perfect", first=first, second=second)
    gained, solution = (agent.training for agent in found.agents)
    value = oshi_zumo_value(first, second)
    assert solution["value"] == pytest.approx([value, 1 - value], abs=1e-5)
    assert gained["reward"] == pytest.approx(0.5, abs=1e-5)


def best_response_to_random(design, seat):
    """Leduc, the slow way: the deals that look alike to `seat` go down the tree together."""
    rules = design.rules

    def value(deals):
        s = deals[0][0]
        if s.over:
            return sum(chance * each.reward[seat] for each, chance in deals)
        moves, worths = [*rules.legal(s)], []
        for move in moves:
            alike = defaultdict(list)
            for each, chance in deals:
                step(rules, after := copy_of(each), move, Chance(0))
                alike[after.board].append((after, chance))
            worths.append(sum(map(value, alike.values())))
        return max(worths) if s.player == seat else np.mean(worths)

    by_own_card = defaultdict(list)
    for cards in permutations([0, 0, 1, 1, 2, 2], 3):
        begin(rules, s := design.blank(), Chance(0))
        s.hand, s.deck = [[cards[0]], [cards[1]]], [cards[2]]
        by_own_card[cards[seat]].append((s, 1 / 120))
    return sum(map(value, by_own_card.values()))


def test_the_exploiter_of_random_play_in_leduc_is_a_best_response():
    exploiting = match("leduc", "exploiter:0.02:random", "random", rotate=True)
    best = np.mean([best_response_to_random(exploiting.design, seat) for seat in range(2)])
    assert 26 * (best - 0.5) == pytest.approx(2.3736, abs=1e-4)  # As OpenSpiel has it.
    assert reward(exploiting, 40_000) == pytest.approx(best, abs=0.004)


@pytest.mark.parametrize(("game", "even"), [("leduc", 0.5), ("rps", 0.5), ("ttt", 0.5)])
def test_nothing_is_gained_against_perfect(game, even):
    found = match(game, "exploiter:perfect", "perfect").agents[0].training
    assert found["reward"] == pytest.approx(even, abs=1e-4)
