"""An answer within another player's turn starts no turn."""

import pyarrow as pa
import pytest
from matches import OneMove, finals, match, played, sample

from playspace.engine.game import Game
from playspace.engine.loading.mistakes import misspelt_hooks
from playspace.engine.play.replay import replay
from playspace.errors import InputError

ALL = 9
# Who moves, whether it is a reaction, and the turn that players would count.
SCRIPT = [
    (0, 1, 1),  # There is no turn to interrupt yet.
    (1, 1, 1),
    (2, 1, 1),
    (0, 0, 1),
    (1, 1, 1),
    (1, 0, 2),
    *[(ALL, 1, 2)] * 3,
    (1, 0, 2),
    *[(ALL, 0, 3)] * 3,
    (2, 1, 3),
    (1, 0, 4),
]


class Scripted(OneMove):
    players = 3
    move_limit = len(SCRIPT)
    movers = (*(mover for mover, _, _ in SCRIPT), 0)
    answers = tuple(answer for _, answer, _ in SCRIPT)

    def play(self, s, move, rng):
        s.together = self.movers[s.turn] == ALL
        s.player = self.movers[s.turn] % ALL

    def resolve(self, s, moves, rng):
        self.play(s, 0, rng)

    def is_reaction(self, s, move):
        return self.answers[s.turn]


@pytest.mark.parametrize("interpret", [True, False])
def test_a_reaction_belongs_to_the_turn_in_progress(interpret):
    scripted = match(Scripted, interpret=interpret)
    moves = played(scripted, 1, "moves")
    assert moves.turn.tolist() == [turn for _, _, turn in SCRIPT]
    assert set(played(scripted, 1).turns) == {4}
    assert replay(scripted, 0, pa.table(moves))[2].caption.startswith("Turn 1, seat 1")


def test_dominion_has_as_many_turns_as_its_rules_count():
    cards = match(
        "dominion.py", "favour:play", "favour:buy", players=3, move_limit=3000, interpret=True
    )
    moves = played(cards, 2, "moves")
    assert {"reveal", "discard"} <= set(moves.kind)
    assert moves.groupby("game").turn.max().tolist() == [sum(s.turns) for s in finals(cards, 2)]


def test_each_turn_in_tokyo_starts_with_the_dice():
    moves = played(match("tokyo", players=3, interpret=True), 5, "moves")
    assert {"stay", "flee"} <= set(moves.kind)
    for _, rows in moves.groupby("game"):
        first_rolls = (rows.kind == "keep") & (rows.kind.shift() != "keep")
        assert rows.turn.tolist() == first_rolls.cumsum().tolist()


class Alternating(OneMove):
    move_limit = 4

    def play(self, s, move, rng):
        s.next_player()


def of_a_card(self, s, card):
    return True


def misspelt(self, s, move):
    return True


@pytest.mark.parametrize(
    ("members", "warning"),
    [
        ({"prepare": lambda self: {"is_reaction": [True, True]}}, ""),
        ({"is_reaction": True}, ""),
        ({"is_reaction": of_a_card}, "only if its arguments are (self, s, move)"),
        ({"is_reacton": misspelt}, "did you mean is_reaction?"),
    ],
)
def test_anything_else_of_that_name_marks_nothing(members, warning):
    rules = type("G", (Alternating,), members)
    assert set(played(match(rules, interpret=True), 1).turns) == {4}
    said = misspelt_hooks(sample(rules).rules, sample(rules).source)
    assert warning in said[0] if warning else not said


def test_it_is_held_to_what_rules_may_do():
    class Forgetful(Alternating):
        def is_reaction(self, s, move):
            self.last = move

    with pytest.raises(InputError, match=r"rules cannot assign to self\.last"):
        Game(Forgetful)
