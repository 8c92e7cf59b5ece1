"""Worked examples of Sushi Go's drafting and scoring."""

import pytest
from matches import finals, match, reward, sample

from playspace import Chance, step
from playspace.engine.design import Design
from playspace.engine.language.state import copy_of

NAMES = {name: f"{name} Nigiri" for name in ("Squid", "Salmon", "Egg")}
NAMES |= {f"Maki{rolls}": f"Maki {rolls}" for rolls in (1, 2, 3)}


def start(players, **values):
    design = Design(sample("sushi_go"), {"players": players, **values})
    design.rules.start(s := design.blank(), Chance(0))
    return design.rules, s


def cards(rules, text):
    return [rules.cards[NAMES.get(name, name)] for name in text.split()]


def final(*plates):
    """The end of a game of one round, in which each player took those cards in that order."""
    rules, s = start(len(plates), rounds=1)
    for player, plate in enumerate(plates):
        s.seats[player].hand = cards(rules, plate)
        for card in cards(rules, plate):
            rules.take(s, player, card)
    rules.end_round(s)
    return s


def points(*plates):
    return [diner.points for diner in final(*plates).seats]


@pytest.mark.parametrize(("players", "size"), [(2, 10), (3, 9), (4, 8), (5, 7)])
def test_a_whole_game(players, size):
    (s,) = finals(match("sushi_go", players=players, interpret=True), 1)
    assert (s.turn, len(s.deck)) == (3 * players * size, 108 - 3 * players * size)
    for player, diner in enumerate(s.seats):
        assert sum(n for (_, seat), n in s._notes.items() if seat == player) == diner.points


@pytest.mark.parametrize(
    ("plate", "expected"),
    [
        *((n * "Tempura ", x) for n, x in enumerate([0, 0, 5, 5, 10])),
        *((n * "Sashimi ", x) for n, x in enumerate([0, 0, 0, 10, 10, 10, 20])),
        *((n * "Dumpling ", x) for n, x in enumerate([0, 1, 3, 6, 10, 15, 15])),
        ("Squid Salmon Egg", 6),
        ("Wasabi Tempura Squid Squid", 9 + 3),
        ("Squid Wasabi Chopsticks", 3),
        ("Wasabi Wasabi Egg Salmon Squid", 3 + 6 + 3),
    ],
)
def test_a_plate(plate, expected):
    assert points(plate, "") == [expected, 0]


@pytest.mark.parametrize(
    ("plates", "expected"),
    [
        (["Maki3 Maki2", "Maki3", "Maki1 Maki2", "Maki2"], [6, 1, 1, 0]),
        (["Maki3", "Maki1 Maki2", "Maki2"], [3, 3, 0]),
        (["Maki1", "Maki1", "Maki1", "Maki1"], [1, 1, 1, 1]),
        (["Maki1", "", ""], [6, 0, 0]),
        (["Maki1", "Maki2"], [3, 6]),
    ],
)
def test_maki(plates, expected):
    assert points(*plates) == expected


@pytest.mark.parametrize(
    ("counts", "expected"),
    [
        ([4, 3, 0, 0], [6, 0, -3, -3]),
        ([2, 2, 1], [3, 3, -6]),
        ([1, 0, 0, 0, 0], [6, -1, -1, -1, -1]),
        ([2, 2, 2], [0, 0, 0]),
        ([2, 1], [6, 0]),
    ],
)
def test_pudding(counts, expected):
    assert points(*(count * "Pudding " for count in counts)) == expected


def test_puddings_break_a_tie():
    assert final("Squid Squid", "Pudding").reward == [0, 1]


def test_only_puddings_outlast_a_round():
    rules, s = start(2)
    me = s.seats[0]
    me.hand = cards(rules, "Wasabi Tempura Pudding")
    for card in [*me.hand]:
        rules.take(s, 0, card)
    rules.end_round(s)
    assert (me.plate, len(me.puddings), me.points) == ([], 1, 0)
    assert rules.worth(me, rules.cards["Squid Nigiri"]) == 3


def test_chopsticks_take_two_cards_and_are_passed_on():
    rules, s = start(2)
    chopsticks, wasabi, squid, egg = cards(rules, "Chopsticks Wasabi Squid Egg")
    s.seats[0].hand, s.seats[1].hand = [wasabi, squid, egg], [egg, egg, egg]
    assert len([*rules.legal(s)]) == 3
    s.seats[0].plate = [chopsticks]
    pairs = {move[1:] for move in rules.legal(s) if move[0] == "take two"}
    assert pairs == {(wasabi, squid), (squid, wasabi), (wasabi, egg), (egg, wasabi), (squid, egg)}
    step(rules, s, ("take two", wasabi, squid), Chance(0))
    step(rules, s, ("take", egg), Chance(0))
    assert (s.seats[0].points, s.seats[0].plate) == (9, [wasabi, squid])
    assert s.seats[1].hand == [egg, chopsticks]


def test_a_hand_that_has_been_seen_is_not_redealt():
    rules, s = start(4)
    for passes in range(4):
        rules.redeal(guess := copy_of(s), 3, Chance(1))
        kept = [ours.hand == real.hand for ours, real in zip(guess.seats, s.seats, strict=True)]
        assert kept == [passes > 0, passes > 1, passes > 2, True]
        left = s.seats[3].hand[1:]
        for diner in s.seats:
            step(rules, s, ("take", diner.hand[0]), Chance(0))
        assert s.seats[0].hand == left


def test_the_bot_beats_random_play():
    assert reward(match("sushi_go", "bot", rotate=True, interpret=True), 10) > 0.7
