from dataclasses import dataclass

import pyarrow as pa
import pytest
from matches import OneMove, finals, match, played

from playspace import pile
from playspace.engine.play.drawing import drawn
from playspace.engine.play.replay import replay


def frames(played_match, number):
    return replay(
        played_match, number, pa.table(played(played_match, range(number, number + 1), "moves"))
    )


@pytest.mark.parametrize("game", ["cardonomicon", "connect_four"])
def test_a_replay_ends_where_the_compiled_game_did(game):
    cards = match(game, rotate=True)
    for number, s in enumerate(finals(cards, 6)):
        shown = frames(cards, number)
        assert len(shown) == s.turn + 1 and shown[-1].position == cards.design.rules.draw(s)
        assert shown[-1].caption.endswith(f"Won by seat {s.reward.index(1)} (random).")


class Drawing(OneMove):
    move_limit = 2

    class State:
        deck = pile(2)

    def start(self, s, rng):
        s.deck = [7, 8]

    def draw(self, s):
        return s.deck.pop()

    def play(self, s, move, rng):
        self.draw(s)


def test_a_helper_called_draw_is_not_taken_for_a_picture():
    shown = frames(match(Drawing), 0)
    assert [frame.position for frame in shown] == ["deck: [7, 8]", "deck: [7]", "deck: []"]
    assert shown[-1].caption.endswith("unfinished.")


@dataclass(frozen=True)
class Card:
    name: str
    cost: int


class Purse:
    def __init__(self):
        self.goods, self.owner = {"wool", "clay", "ore"}, self


WITCH = Card("Witch", 5)


class Holding(OneMove):
    class State:
        hands = {"left": [WITCH], "right": (None, 2)}
        purse = Purse()

    def play(self, s, move, rng):
        s.tie()


def test_cards_are_drawn_by_their_names_and_sets_in_order():
    design = match(Holding).design
    hands, purse = drawn(design, design.blank()).splitlines()
    assert hands == "hands: {left: [Witch], right: (None, 2)}"
    assert purse.startswith("purse: Purse(goods={clay, ore, wool}, owner=Purse(")
