import pytest
from matches import OneMove, match, played, reward, sample
from scipy.stats import chisquare

from playspace import Chance, pile, secret
from playspace.agents import find_agent
from playspace.engine.design import Design
from playspace.engine.play.interpreter import Interpreter
from playspace.engine.play.turns import begin, imagine

# Chance, several moves in a turn, simultaneous choices, and hidden hands for four.
GAMES = ["connect_four", "pig", "cardonomicon", "bids", "letters"]


@pytest.mark.parametrize("game", GAMES)
def test_search_beats_random(game):
    searching = match(game, "mcts:200", rotate=True)
    assert reward(searching, 400) > 1.4 / searching.design.players


@pytest.mark.parametrize("game", GAMES)
def test_both_modes_choose_alike(game):
    agents = ["mcts:12", "greedy"]
    compiled, plain = (
        match(game, *agents, rotate=True, interpret=x, move_limit=40) for x in (0, 1)
    )
    assert next(compiled.play(range(2))) == next(plain.play(range(2)))


@pytest.mark.parametrize("players", [1, 3, 8])
def test_any_number_of_players(players):
    searching, idle = (
        match("pig", a, players=players, goal=30, rotate=True) for a in ("mcts:50", "random")
    )
    if players == 1:  # Alone it always wins, and with a move limit it has to hurry.
        searching, idle = (
            match("pig", a, players=1, goal=30, move_limit=12) for a in ("mcts:50", "random")
        )
    assert reward(searching, 480) > 1.3 * reward(idle, 480)


@pytest.mark.parametrize("players", [2, 8])
def test_simultaneous_bids_show_no_seat_advantage(players):
    rows = played(match("bids", *["mcts:30"] * players, players=players, cards=4), 20_000)
    by_seat = rows.groupby("seat").reward
    assert (by_seat.mean() - 1 / players).abs().max() < 3 * by_seat.sem().max()


class Puzzle(OneMove):
    """Each `how` has one right answer, which a fault in the search would miss."""

    how = 0
    move_limit = 20

    class State:
        depth = 0

    def legal(self, s):
        yield from range(3 if self.how < 4 else 3000)

    def play(self, s, move, rng):
        s.depth += 1
        if self.how == 0:  # All moves are as good.
            s.tie()
        elif self.how == 1:  # A draw is better than one chance in four, and than never ending.
            if s.depth == 1 and move == 0:
                s.win(int(rng.below(4) > 0))
            elif s.depth == 1 and move == 1:
                s.tie()
        elif self.how == 2:  # Two moves in one turn win. Random play would rather take the draw.
            if s.depth == 2:
                s.win(int(move != 2))
            elif move != 2:
                s.tie()
        elif self.how == 3:  # Most replies to 0 lose, but the rival will find the one that wins.
            if s.depth == 2:
                s.win(int(move == 0))
            elif move != 0:
                s.tie()
            s.player = 1
        else:  # More moves than the tree has room to list.
            s.win(int(move % 10 != 7))

    def resolve(self, s, moves, rng):
        s.tie()


def openings(agent, how, games=200):
    moves = played(match(Puzzle, agent, how=how), games, "moves")
    return moves[moves.move == 1].choice


@pytest.mark.parametrize(("how", "right"), [(1, {1}), (2, {2}), (3, {1, 2})])
def test_it_weighs_chance_draws_the_move_limit_and_whose_move_it_is(how, right):
    assert set(openings("mcts:1000", how)) == right


def test_a_position_with_very_many_moves():
    assert set(openings("mcts:150", 4) % 10) == {7}


@pytest.mark.parametrize("agent", ["mcts:2", "mcts:30", "mcts:31", "greedy"])
def test_ties_are_broken_at_random(agent):
    counts = openings(agent, 0, 3000).value_counts()
    assert len(counts) == 3 and chisquare(counts).pvalue > 0.001


def test_greedy_takes_a_win_and_otherwise_the_most_points():
    assert reward(match("connect_four", "greedy", rotate=True), 1000) > 0.7
    moves = played(match("pig", "greedy"), 20, "moves").query(
        "seat == 0 and options == 2 and score < 90"
    )
    assert set(moves.kind) == {"hold"}


class Dare(OneMove):
    """The second player may take a tie, or call a round in which their sign always wins."""

    class State:
        player = 1

    def legal(self, s):
        for sign in range(3):
            yield sign, s.player

    def play(self, s, move, rng):
        s.together = move[0] == 2
        if not s.together:
            s.tie()

    def resolve(self, s, moves, rng):
        s.win(1 if moves[1] == (1, 1) else 0)


def test_search_sees_through_a_simultaneous_round():
    assert reward(match(Dare, "random", "mcts:500"), 50, entrant=1) == 1


class Shells(OneMove):
    """Guess the top card, which is 0 two times in five, or else take a draw."""

    class State:
        deck = secret(pile(5))

    def start(self, s, rng):
        s.deck = [0, 0, 1, 2, 3]
        rng.shuffle(s.deck)

    def play(self, s, move, rng):
        if move == 0:
            s.win(int(s.deck[0] != 0))
        else:
            s.tie()


def test_it_searches_over_many_deals_and_not_over_one_guess():
    assert set(played(match(Shells, "mcts:3000"), 100).ending) == {"draw"}


@pytest.mark.parametrize("agent", ["random", "greedy", "mcts:15"])
@pytest.mark.parametrize("game", ["letters", "minions", "bids"])
def test_no_choice_changes_when_only_what_is_hidden_does(game, agent):
    design = Design(sample(game))
    rules, mind = design.rules, Interpreter(design, [find_agent(design.game, agent)]).minds[0]
    for seed in range(6):
        s, twin, guess = design.blank(), design.blank(), design.blank()
        begin(rules, s, Chance(seed))
        imagine(rules, twin, s, Chance(99))  # The player cannot tell this from `s`.
        assert vars(twin) != vars(s)
        choices = []
        for real in (s, twin):
            rng = Chance(seed)
            imagine(rules, guess, real, rng)
            choices.append((mind.choose(rules, guess, tuple(rules.legal(real)), rng), rng.splitmix))
        assert choices[0] == choices[1]


@pytest.mark.parametrize("agent", ["mcts:15", "mcts:1000", "guided:50", "greedy", "astar"])
def test_a_sooner_win_is_taken(agent):
    class Dawdle(OneMove):
        """The first player may win at any time, or gain a point. The other can only wait."""

        class State:
            points = 0

        def legal(self, s):
            yield from range(1 if s.player else 10)

        def play(self, s, move, rng):
            s.points += move > 0
            if s.player == 0 and move == 0:
                s.win(0)
            s.next_player()

        def score(self, s, player):
            return s.points * (player == 0)

        def bot(self, s):
            return 0

    assert set(played(match(Dawdle, agent), 50).moves) == {1}


class Digits(OneMove):
    """All win, whatever they do. The score counts the moves that match the number of the turn."""

    class State:
        points = 0

    def legal(self, s):
        yield from range(4)

    def play(self, s, move, rng):
        s.points += move == s.turn % 4
        s.next_player()
        for player in range(self.players if s.turn == 6 else 0):
            s.win(player)

    def score(self, s, player):
        return s.points


@pytest.mark.parametrize("agent", ["mcts:300", "greedy"])
@pytest.mark.parametrize("players", [1, 3])
def test_alone_or_in_cooperation_it_plays_for_score(agent, players):
    assert set(played(match(Digits, *[agent] * players, players=players), 20).score) == {6}


def test_a_shared_reward_comes_before_the_score():
    class Greed(OneMove):
        players = 1

        class State:
            points = 0

        def play(self, s, move, rng):
            s.points, s.over = 1 + 99 * move, True
            s.reward[0] = 0.6 - 0.3 * move

        def score(self, s, player):
            return s.points

    assert set(played(match(Greed, "mcts:200"), 20).score) == {1}


def test_no_score_is_so_large_as_to_outweigh_a_win():
    class Jackpot(OneMove):
        players = 1

        class State:
            money = 0

        def play(self, s, move, rng):
            s.money, s.over = 5000 * move, True
            s.reward[0] = 1 - move

        def score(self, s, player):
            return s.money

    assert reward(match(Jackpot, "mcts:100"), 50) == 1
