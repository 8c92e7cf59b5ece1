"""The printed rules. Seven of these are bugs that other implementations have had."""

import pytest
from matches import finals, match, sample
from tabletop import Tabletop, counts

from playspace.engine.checker.inspection import Inspector
from playspace.engine.design import Design
from playspace.engine.play.modes import differences
from playspace.errors import InputError
from playspace.games.ticket_to_ride.cards import SUPPLY
from playspace.games.ticket_to_ride.variants import VARIANTS

EVERY_CARD = dict.fromkeys(
    ["black", "blue", "green", "orange", "pink", "red", "white", "yellow"], 12
)
EVERY_CARD["locomotive"] = 14


@pytest.mark.parametrize(("players", "rival_may"), [(2, False), (3, False), (4, True)])
def test_the_other_track_of_a_double(players, rival_may):
    table = Tabletop({"red": 1}, {"red": 1}, players=players).own(0, "Dallas", "Houston")
    assert not table.moves("claim Dallas–Houston")
    table.s.player = 1
    assert bool(table.moves("claim Dallas–Houston")) == rival_may


def test_cards_spent_when_none_is_left_can_be_drawn_again():
    table = Tabletop({"red": 3}, EVERY_CARD | {"red": 9}, face_up={})
    assert not table.moves("draw")
    table.play("claim Chicago–Duluth red", "pay red", "draw red", "draw red", "draw red")
    assert sum(map(sum, table.s.hand)) == sum(SUPPLY) == 110


def test_the_last_card_ends_the_turn():
    table = Tabletop({}, EVERY_CARD | {"red": 11}, face_up={}).play("draw deck")
    assert table.hand(0) == {"red": 1} and table.s.player == 1


def test_whoever_starts_the_last_round_plays_once_more():
    table = Tabletop({"red": 3}, trains=5).play("claim Chicago–Duluth red", "pay red")
    assert not table.play("draw deck", "draw deck").s.over and table.s.player == 0
    assert table.play("draw deck", "draw deck").s.over


def test_a_later_claim_does_not_restart_the_last_round():
    table = Tabletop({"red": 3}, {"green": 3}, trains=5)
    table.play("claim Chicago–Duluth red", "pay red", "claim Calgary–Vancouver grey", "pay green")
    assert table.play("draw deck", "draw deck").s.over


def test_three_locomotives_are_replaced_as_often_as_it_takes():
    table = Tabletop(face_up={"locomotive": 2, "red": 3})
    table.next_cards = ["locomotive", *["locomotive"] * 3, "blue", "blue", *["pink"] * 5]
    table.play("draw red")
    assert table.s.face_up == counts({"pink": 5}) and sum(table.s.discards) == 10


@pytest.mark.parametrize(("variant", "is_dear"), [("usa", True), ("nordic", False)])
def test_a_face_up_locomotive(variant, is_dear):
    row = {"locomotive": 1, "red": 4}
    assert Tabletop(face_up=row, variant=variant).play("draw locomotive").s.player == is_dear
    second = Tabletop(face_up=row, variant=variant).play("draw red")
    assert bool(second.moves("draw locomotive")) != is_dear


def test_every_way_to_pay_for_a_grey_route():
    table = Tabletop({"red": 2, "blue": 1, "locomotive": 2}).play("claim Atlanta–Charleston grey")
    with_one = ["pay blue with 1 locomotive", "pay red with 1 locomotive"]
    assert [*table.moves()] == ["pay red", *with_one, "pay locomotive"]
    assert table.play("pay red").s.points == [2, 0] and table.s.trains == [43, 45]


def test_a_ferry_needs_its_locomotives():
    assert not Tabletop({"red": 4}, variant="europe").moves("claim Palermo–Roma")
    table = Tabletop({"red": 4, "locomotive": 1}, variant="europe").play("claim Palermo–Roma grey")
    assert [*table.moves()] == ["pay red with 1 locomotive"]


@pytest.mark.parametrize(
    ("payment", "revealed", "then"),
    [
        ("pay red", ["red", "blue", "pink"], ["pay red", "pay locomotive", "withdraw"]),
        (
            "pay red",
            ["red", "locomotive", "red"],
            ["pay red with 2 locomotives", "pay locomotive", "withdraw"],
        ),
        ("pay locomotive", ["red", "locomotive", "red"], ["pay locomotive", "withdraw"]),
    ],
)
def test_a_tunnel_may_cost_more(payment, revealed, then):
    hand = {"red": 3, "locomotive": 3}
    table = Tabletop(hand, variant="europe").play("claim Barcelona–Pamplona grey")
    table.next_cards = revealed.copy()
    assert [*table.play(payment).moves()] == then and sum(table.s.discards) == 3
    assert table.play("withdraw").hand(0) == hand and (table.s.player, table.s.claims) == (1, 0)


def test_a_tunnel_is_built_when_it_is_paid_for():
    for revealed, payments in (("blue", 1), ("red", 2)):
        table = Tabletop({"red": 3}, variant="europe").play("claim Barcelona–Pamplona grey")
        table.next_cards = [revealed, "pink", "pink"]
        assert table.play(*["pay red"] * payments).s.points == [2, 0]
        assert sum(table.s.hand[0]) == 2 - payments and table.s.player == 1


def test_nordic_locomotives_and_swaps():
    assert not Tabletop({"red": 2, "locomotive": 3}, variant="nordic").moves(
        "claim Helsinki–Imatra"
    )
    assert not Tabletop({"pink": 1, "red": 2}, variant="nordic").moves("claim Helsinki–Tallinn")
    table = Tabletop({"pink": 1, "red": 2, "green": 2}, variant="nordic")
    table.play("claim Helsinki–Tallinn pink", "pay pink with 1 swap")
    assert table.play("discard red", "discard green", "discard green").hand(0) == {"red": 1}
    assert table.s.points == [2, 0]


@pytest.mark.parametrize(("others", "can"), [(7, False), (8, True)])
def test_four_cards_replace_one_to_murmansk(others, can):
    table = Tabletop({"red": 7, "green": others - 4, "locomotive": 4}, variant="nordic")
    assert bool(table.moves("claim Lieksa–Murmansk")) == can


def test_stations_cost_more_each_time_and_a_city_has_one():
    table = Tabletop({"red": 6, "pink": 1}, {"blue": 1}, variant="europe")
    table.play("station Wien", "pay pink")
    assert not table.moves("station Wien") and len(table.moves("station")) == 46
    for city, left in (("Roma", 4), ("Riga", 1)):
        table.s.player = 0
        assert table.play(f"station {city}", "pay red").hand(0) == {"red": left}
    table.s.player = 0
    assert not table.moves("station")


@pytest.mark.parametrize(
    ("variant", "first", "later", "first_leave", "later_leave"),
    [
        ("usa", (3, 2), 3, False, False),
        ("1910", (3, 2), 3, False, False),
        ("big_cities", (4, 2), 4, False, False),
        ("mega", (5, 3), 4, False, False),
        ("europe", (4, 2), 3, True, False),
        ("nordic", (5, 2), 3, True, True),
        ("india", (4, 2), 3, False, False),
    ],
)
def test_tickets_dealt_kept_and_returned(variant, first, later, first_leave, later_leave):
    table = Tabletop(variant=variant)
    (table.s,) = finals(match("ticket_to_ride", variant=variant, move_limit=0, interpret=True), 1)
    s, longs = table.s, [ticket.long for ticket in table.board.tickets]
    for deal, leave in ((first, first_leave), (first, first_leave), ((later, 1), later_leave)):
        if not s.offer:
            table.play("tickets")
        offer, fewest = s.offer.copy(), next(iter(table.moves()))
        assert (len(offer), int(fewest.split()[1])) == deal
        assert sum(longs[t] for t in offer) == (variant == "europe" and s.choosers > 0)
        assert (table.play(fewest).s.ticket_deck[0] == offer[-1]) != leave


def test_unkept_tickets_can_leave_the_game():
    table = Tabletop(unkept="removed")
    before = len(table.s.ticket_deck)
    table.play("tickets").play("keep 1 ticket (1)")
    assert (len(table.s.ticket_deck), len(table.s.returned[0])) == (before - 3, 2)


def test_a_hand_limit_stops_drawing():
    table = Tabletop({"red": 5}, hand_limit=6).play("draw deck")
    assert table.s.player == 1
    table.s.player = 0
    assert not table.moves("draw")


def test_with_nothing_to_do_a_player_passes_unless_the_loophole_is_open():
    for loopholes, moves in (("open", []), ("closed", ["pass"])):
        table = Tabletop({}, EVERY_CARD, face_up={}, loopholes=loopholes)
        table.hold(1, *(table.board.between(ticket) for ticket in table.board.tickets))
        assert [*table.moves()] == moves
    table.rules.invariant, table.s.hand[1] = lambda s: None, counts({})
    assert table.play("pass", "pass").s.over
    del table.rules.invariant


@pytest.mark.parametrize("variant", VARIANTS)
def test_cards_and_trains_are_conserved_for_every_number_of_players(variant):
    for players in range(2, VARIANTS[variant].most_players + 1):
        agents = ["dha", "rfa:paper", "random", "dha:paper", "rfa"][:players]
        for seated in (agents, ["random"] * players):
            games = match("ticket_to_ride", *seated, variant=variant, players=players)
            ends = finals(games, 40)
            assert all(s.over and games.design.rules.invariant(s) is None for s in ends)
    games = match("ticket_to_ride", *agents, variant=variant, players=players)
    plain, fault = Inspector(games.design).inspect(games, 0, 30)
    assert fault is None and differences(plain, finals(games, 1)[0]) == ""


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"variant": "nordic", "players": 4}, "nordic is for 2 to 3 players"),
        ({"variant": "eurpoe"}, "did you mean 'europe'"),
        ({"trains": "many"}, "trains must be a whole number"),
        ({"trains": 1000}, "trains must be from 3 to 100"),
        ({"first_kept": 4}, "first_kept is 4, but first_tickets is only 3"),
        ({"players": 5, "first_tickets": 7}, "35 tickets, but the board has 30"),
        ({"hand_limit": 3}, "at least the opening hand"),
    ],
)
def test_bad_designs(values, message):
    with pytest.raises(InputError, match=message):
        Design(sample("ticket_to_ride"), values)
