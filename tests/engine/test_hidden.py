"""What an agent can and cannot see."""

import pytest
from matches import OneMove, finals, match, played, reward

from playspace import Chance, per_player, pile, private, secret
from playspace.engine.game import Game
from playspace.engine.play.modes import check_modes
from playspace.engine.play.turns import imagine
from playspace.errors import InputError


class Guess(OneMove):
    """The first player wins by naming the rival's card: 1 in 2 without a leak."""

    class State:
        deck = secret(pile(3), pool="cards")
        hand = private(per_player(pile(1)), pool="cards")

    def start(self, s, rng):
        s.deck = [0, 1, 2]
        rng.shuffle(s.deck)
        for hand in s.hand:
            hand.append(s.deck.pop())

    def legal(self, s):
        yield from range(3)

    def play(self, s, move, rng):
        s.win(0 if move == s.hand[1][0] else 1)

    def bot(self, s):
        return s.hand[1][0]


class Roshambo(OneMove):
    class State:
        together = True

    def legal(self, s):
        for sign in range(3):
            yield sign, s.player

    def resolve(self, s, moves, rng):
        lead = (moves[0][0] - moves[1][0]) % 3
        s.highest_wins([lead == 1, lead == 2])

    def bot(self, s):
        return (s._chosen[0][0] + 1) % 3, s.player


def test_agents_see_their_own_card_and_no_other():
    assert reward(match(Guess, "bot"), 4000) == pytest.approx(0.5, abs=0.03)


def test_the_second_chooser_gains_nothing():
    peeking = match(Roshambo, "random", "bot")
    assert reward(peeking, 4000, entrant=1) == pytest.approx(0.5, abs=0.03)
    assert check_modes(peeking) == []
    assert set(played(peeking, 5).turns) == {1}


def test_the_default_redeal_does_not_depend_on_where_cards_lie():
    design, guesses = match(Guess).design, []
    for deck, rival in (([1], [2]), ([2], [1])):
        s, guess = design.blank(), design.blank()
        s.deck, s.hand = deck, [[0], rival]
        imagine(design.rules, guess, s, Chance(7))
        guesses.append(vars(guess))
    assert guesses[0] == guesses[1]


@pytest.mark.parametrize("declaration", [secret(0), private(per_player(pile(2)))])
def test_unsound_defaults_are_refused(declaration):
    with pytest.raises(InputError, match="redeal"):
        Game(type("G", (OneMove,), {"State": type("State", (), {"x": declaration})}))


class Logging(OneMove):
    move_limit = 6

    class State:
        log = pile(6)

    def legal(self, s):
        yield from range(20)

    def play(self, s, move, rng):
        s.log.append(move)
        s.next_player()


class Counting:
    class Memory:
        calls = 10

    def choose(self, game, s, moves, rng):
        s.log.clear()  # Only a copy.
        self.calls += 1
        return self.calls


def test_memory_is_per_seat_and_per_game():
    assert finals(match(Logging, Counting, Counting), 2)[1].log == [11, 11, 12, 12, 13, 13]
