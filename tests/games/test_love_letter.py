"""Worked examples of Love Letter's cards and rounds."""

from collections import Counter

import pytest
from matches import finals, match, reward, sample

from playspace import Chance, step
from playspace.engine.design import Design
from playspace.engine.language.state import copy_of


class Round:
    """Seat 0 is to play. The deck is written from the top down, and a Guard lies face down."""

    def __init__(self, *hands, deck="Guard Guard Guard Guard"):
        design = Design(sample("love_letter"), {"players": len(hands)})
        self.rules, self.s = design.rules, design.blank()
        self.rules.start(self.s, Chance(0))
        self.s.deck, self.s.face_down = self.cards(deck)[::-1], self.cards("Guard")
        for seat, hand in zip(self.s.seats, hands, strict=True):
            seat.hand = self.cards(hand)

    def cards(self, text):
        return [self.rules.cards[name] for name in text.split()]

    def legal(self):
        return {" ".join(map(str, move[1:])): move for move in self.rules.legal(self.s)}

    def do(self, *moves):
        for move in moves:
            step(self.rules, self.s, self.legal()[move], Chance(0))
        return self

    def tokens(self):
        return [seat.tokens for seat in self.s.seats]

    def guesses(self, me, seat):
        """The cards that `me` thinks a seat may hold."""
        found = set()
        for seed in range(30):
            self.rules.redeal(guess := copy_of(self.s), me, Chance(seed))
            found.add(guess.seats[seat].hand[0].name)
        return found


@pytest.mark.parametrize(("players", "face_up", "deck"), [(2, 3, 9), (3, 0, 11), (4, 0, 10)])
def test_the_deal(players, face_up, deck):
    design = Design(sample("love_letter"), {"players": players})
    design.rules.start(s := design.blank(), Chance(0))
    assert (len(s.face_up), len(s.face_down), len(s.deck)) == (face_up, 1, deck)
    ranks = Counter(card.rank for card in design.rules.cards.deck())
    assert ranks == {1: 5, 2: 2, 3: 2, 4: 2, 5: 2, 6: 1, 7: 1, 8: 1}


@pytest.mark.parametrize(
    ("mine", "theirs", "move", "left"),
    [
        ("Guard King", "Priest", "Guard 1 Priest", [0, 2]),
        ("Guard King", "Priest", "Guard 1 Baron", [0, 1, 2]),
        ("Baron King", "Prince", "Baron 1", [0, 2]),
        ("Baron Priest", "Prince", "Baron 1", [1, 2]),
        ("Baron Prince", "Prince", "Baron 1", [0, 1, 2]),
        ("Prince Guard", "Princess", "Prince 1", [0, 2]),
        ("Prince Princess", "Guard", "Prince 0", [1, 2]),
        ("Prince Guard", "King", "Prince 1", [0, 1, 2]),
        ("Princess Guard", "King", "Princess", [1, 2]),
    ],
)
def test_who_is_knocked_out(mine, theirs, move, left):
    game = Round(mine, theirs, "Handmaid").do(move)
    assert game.rules.still_in(game.s) == left
    assert game.s.player == min({*left} - {0})


def test_a_guard_names_any_card_but_a_guard():
    assert len(Round("Guard Guard", "King").legal()) == 7
    assert "Guard 1 Guard" not in Round("Guard Guard", "King").legal()


def test_the_countess():
    assert [*Round("Countess King", "Guard").legal()] == ["Countess"]
    assert [*Round("Prince Countess", "Guard").legal()] == ["Countess"]
    assert [*Round("Countess Baron", "Guard").legal()] == ["Baron 1", "Countess"]


def test_the_handmaid_protects_for_one_turn():
    game = Round("Handmaid Priest", "Prince", deck="King Guard Baron Guard").do("Handmaid")
    assert [*game.legal()] == ["Prince 1", "King"]
    assert "Prince 0" in game.do("King", "Priest 1").legal()


def test_a_prince_at_the_end_hands_over_the_face_down_card():
    assert Round("Prince Priest", "King", deck="").do("Prince 1").tokens() == [1, 0]


def test_the_highest_card_wins_and_then_the_discards():
    game = Round("Handmaid Priest", "King", deck="").do("Handmaid")
    assert (game.tokens(), game.s.player) == ([0, 1], 1)
    assert Round("Handmaid Priest", "Priest", deck="").do("Handmaid").tokens() == [1, 0]


def test_a_priest_is_remembered_until_that_card_is_played():
    deck = "Countess Handmaid Handmaid Guard Guard Princess"
    game = Round("Priest Baron", "Priest", "King", deck=deck).do("Priest 1")
    assert len(game.guesses(2, 1)) > 1
    assert game.do("Countess").guesses(0, 1) == {"Priest"}
    game = Round("Priest Baron", "Priest", "King", deck=deck).do("Priest 1", "Priest 2")
    assert len(game.guesses(0, 1)) > 1


def test_a_card_is_followed_through_a_kings_swap():
    game = Round("Priest Baron", "King", "Princess", deck="Prince Guard Guard Handmaid")
    game.do("Priest 2", "King 2")
    assert game.guesses(0, 1) == game.guesses(2, 1) == {"Princess"}
    assert game.guesses(1, 2) == {"Prince"} and len(game.guesses(0, 2)) > 1


def test_a_tied_baron_shows_both_cards():
    game = Round("Baron Prince", "Prince", "King").do("Baron 1")
    assert game.guesses(1, 0) == {"Prince"}


@pytest.mark.parametrize(
    ("values", "needed"), [({}, 7), ({"players": 3}, 5), ({"players": 4}, 4), ({"tokens": 2}, 2)]
)
def test_the_tokens_needed(values, needed):
    for s in finals(match("love_letter", interpret=True, **values), 2):
        assert max(seat.tokens for seat in s.seats) == needed


def test_the_bot_beats_random_play():
    assert reward(match("love_letter", "bot", rotate=True, interpret=True), 10) > 0.7
