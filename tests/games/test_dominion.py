"""Worked examples of Dominion's cards and turns."""

from collections import Counter

import pytest
from matches import finals, match, played, sample

from playspace import Chance, step
from playspace.engine.design import Design
from playspace.engine.play.turns import imagine
from playspace.errors import InputError


def names(cards):
    return [card.name for card in cards]


class Table:
    """Seat 0 is to act, with every card in the supply. Decks are written from the top down."""

    def __init__(self, hand, deck="", discard="", rivals=("",), rival_deck="", **values):
        self.design = Design(sample("dominion"), {"players": 1 + len(rivals), **values})
        self.rules, self.s, self.rng = self.design.rules, self.design.blank(), Chance(1)
        self.s.supply = dict.fromkeys(self.rules.cards.values(), 10)
        self.me, self.rival = self.s.seats[:2]
        self.me.hand, self.me.discard = self.cards(hand), self.cards(discard)
        self.me.deck = self.cards(deck)[::-1]
        for seat, held in zip(self.s.seats[1:], rivals, strict=True):
            seat.hand, seat.deck = self.cards(held), self.cards(rival_deck)[::-1]

    def cards(self, text):
        return [self.rules.cards[name.replace("_", " ")] for name in text.split()]

    def legal(self):
        return {" ".join(map(str, move)): move for move in self.rules.legal(self.s)}

    def do(self, *moves):
        for move in moves:
            step(self.rules, self.s, self.legal()[move], self.rng)
        return self

    def empty(self, piles):
        self.s.supply |= dict.fromkeys(self.cards(piles), 0)
        return self


def opening(seed=0, **values):
    design = Design(sample("dominion"), values)
    design.rules.start(s := design.blank(), Chance(seed))
    return s, {card.name: left for card, left in s.supply.items()}


@pytest.mark.parametrize(
    ("players", "copper", "victory", "curse"), [(2, 46, 8, 10), (3, 39, 12, 20), (4, 32, 12, 30)]
)
def test_the_supply(players, copper, victory, curse):
    s, supply = opening(players=players, kingdom="Gardens, Throne Room")
    assert len(supply) == 17
    assert [supply[x] for x in ("Copper", "Silver", "Gold", "Curse")] == [copper, 40, 30, curse]
    assert {supply[x] for x in ("Estate", "Duchy", "Province", "Gardens")} == {victory}
    assert supply["Throne Room"] == 10
    assert all(Counter(names(me.owned())) == {"Copper": 7, "Estate": 3} for me in s.seats)


def test_kingdoms():
    assert len({name for seed in range(20) for name in opening(seed)[1]}) == 7 + 26
    assert opening(0, kingdom="first_game")[1] == opening(1, kingdom="first_game")[1]
    for kingdom in ("Gold", "Smithy,Smith"):
        with pytest.raises(InputError, match="kingdom takes random, first_game or kingdom cards"):
            opening(kingdom=kingdom)


def test_a_turn():
    t = Table("Village Market Smithy Silver Estate", "Copper Estate Gold Estate Copper")
    t.do("play Village", "play Market", "play Smithy")
    assert (t.s.is_buying, t.s.coins, t.s.buys) == (True, 8, 2)
    t.do("buy Duchy")
    assert "buy Silver" in t.legal() and "buy Smithy" not in t.legal()
    t.do("buy Silver")
    assert (t.s.player, len(t.me.hand), len(t.me.owned())) == (1, 5, 12)


def test_the_discards_are_shuffled_only_when_a_card_is_needed():
    t = Table("Smithy", "Estate Estate Estate", "Gold").do("play Smithy")
    assert names(t.me.discard) == ["Gold"]
    assert Table("Smithy", "Copper", "Gold").do("play Smithy").s.coins == 4


@pytest.mark.parametrize(
    ("hand", "deck", "moves", "coins", "trash"),
    [
        ("Festival Laboratory", "Gold Gold Gold", "play Festival,play Laboratory", 8, ""),
        ("Merchant Merchant Silver Silver", "", "play Merchant,play Merchant", 6, ""),
        ("Merchant Gold", "", "play Merchant", 3, ""),
        ("Moneylender Copper Copper", "", "play Moneylender,trash Copper", 4, "Copper"),
        ("Moneylender Copper", "", "play Moneylender,pass Moneylender", 1, ""),
        ("Moneylender Silver", "", "play Moneylender", 2, ""),
        ("Mine Silver", "", "play Mine,trash Silver,gain Gold", 3, "Silver"),
        (
            "Cellar Estate Duchy",
            "Gold Gold Gold",
            "play Cellar,discard Estate,discard Duchy",
            6,
            "",
        ),
        ("Cellar Estate Copper", "Gold Gold", "play Cellar,discard Estate,pass Cellar", 4, ""),
        ("Chapel" + 5 * " Copper", "", "play Chapel" + 4 * ",trash Copper", 1, 4 * "Copper "),
        ("Vassal", "Gold", "play Vassal", 2, ""),
        ("Vassal", "Vassal Festival", "play Vassal,play Vassal,play Festival", 6, ""),
        ("Vassal", "Festival", "play Vassal,pass Vassal", 2, ""),
        (
            "Throne_Room Vassal",
            "Market Copper Gold",
            "play Throne Room,play Vassal,play Market",
            6,
            "",
        ),
        ("Throne_Room Merchant Silver", "", "play Throne Room,play Merchant", 4, ""),
        ("Poacher Copper", "Copper", "play Poacher", 3, ""),
    ],
)
def test_coins_after_the_actions(hand, deck, moves, coins, trash):
    t = Table(hand, deck).do(*moves.split(","))
    assert (t.s.is_buying, t.s.coins, names(t.s.trash)) == (True, coins, trash.split())


def test_a_throne_room_on_a_throne_room_doubles_two_cards():
    t = Table("Throne_Room Throne_Room Smithy", 5 * "Copper " + "Festival Gold")
    t.do("play Throne Room", "play Throne Room", "play Smithy", "play Festival")
    assert (t.s.coins, t.s.actions, t.s.buys) == (5 + 4, 4, 3)


def test_gains_are_limited_by_cost_and_type():
    def dearest(t):
        return max(card.cost for _, card in t.legal().values())

    assert dearest(Table("Workshop").do("play Workshop")) == 4
    assert dearest(Table("Remodel Silver").do("play Remodel", "trash Silver")) == 5
    assert "pass Remodel" not in Table("Remodel Silver").do("play Remodel").legal()
    mine = Table("Mine Copper").do("play Mine", "trash Copper")
    assert [*mine.legal()] == ["gain Copper", "gain Silver"]
    assert "gain Smithy" not in Table("Workshop").empty("Smithy").do("play Workshop").legal()


def test_artisan():
    t = Table("Artisan Estate").do("play Artisan")
    assert "gain Gold" not in t.legal()
    t.do("gain Witch", "put back Witch")
    assert (names(t.me.on_deck), names(t.me.hand)) == (["Witch"], ["Estate"])


def test_harbinger():
    t = Table("Harbinger Moat", "Estate Estate Copper", "Curse Gold")
    assert t.do("play Harbinger", "put back Gold", "play Moat").s.coins == 3


def test_poacher_discards_a_card_for_each_empty_pile():
    t = Table("Poacher Estate Copper", "Gold").empty("Moat Curse")
    t.do("play Poacher", "discard Estate", "discard Copper")
    assert (t.s.is_buying, t.s.coins) == (True, 4)


def test_library_does_not_shuffle_in_what_it_set_aside():
    t = Table("Library Estate Estate Estate", "Smithy Village", "Estate Estate")
    t.do("play Library", "set aside Smithy", "pass Library")
    assert (len(t.me.hand), names(t.me.discard)) == (6, ["Smithy"])
    assert Table("Library", 9 * "Copper ").do("play Library").s.coins == 7


def test_sentry():
    t = Table("Sentry", "Copper Curse Estate").do("play Sentry", "discard Estate", "trash Curse")
    assert (names(t.s.trash), names(t.me.discard)) == (["Curse"], ["Estate"])
    t = Table("Sentry Poacher", "Estate Silver Gold").do("play Sentry")
    assert t.do("put back Silver", "put back Gold", "play Poacher").s.coins == 1 + 3


def test_council_room():
    t = Table("Council_Room", 5 * "Copper ", rivals=["Moat"], rival_deck="Gold Gold")
    t.do("play Council Room")
    assert (t.s.coins, t.s.buys, names(t.rival.hand)) == (4, 2, ["Moat", "Gold"])


def test_militia_and_moat():
    t = Table("Militia", rivals=["Moat" + 4 * " Copper", "Estate Curse Gold Gold Gold", "Gold"])
    t.do("play Militia")
    assert t.s.player == 1 and t.rules.is_reaction(t.s, t.legal()["reveal Moat"])
    t.do("reveal Moat", "discard Estate", "discard Curse")
    assert [len(me.hand) for me in t.s.seats] == [0, 5, 3, 1]
    assert (t.s.player, t.s.coins) == (0, 2)


def test_the_last_curse_goes_to_the_left():
    t = Table("Witch", rivals=["Moat", ""])
    t.s.supply[t.rules.cards["Curse"]] = 1
    t.do("play Witch", "pass Witch")
    assert [names(me.discard) for me in t.s.seats] == [[], ["Curse"], []]


def test_bandit():
    t = Table("Bandit", rival_deck="Gold Silver Gold").do("play Bandit")
    assert (t.s.player, [*t.legal()]) == (1, ["trash Silver", "trash Gold"])
    t.do("trash Silver")
    assert names(t.me.discard) == names(t.rival.discard) == names(t.rival.deck) == ["Gold"]
    t = Table("Bandit", rival_deck="Copper Duchy").do("play Bandit")
    assert (t.s.player, t.s.trash, len(t.rival.discard)) == (0, [], 2)


def test_bureaucrat():
    t = Table("Bureaucrat", rivals=["Curse Gardens Duchy", "Copper"]).do("play Bureaucrat")
    assert [*t.legal()] == ["put back Duchy", "put back Gardens"]
    t.do("put back Duchy")
    assert [names(me.on_deck) for me in t.s.seats] == [["Silver"], ["Duchy"], []]


@pytest.mark.parametrize(("coppers", "points"), [(25, 2 * 2 + 5), (26, 2 * 3 + 5)])
def test_gardens(coppers, points):
    t = Table("Gardens Province", coppers * "Copper ", "Gardens Curse")
    assert t.rules.score(t.s, 0) == points


def test_a_tie_goes_to_the_player_with_fewer_turns():
    t = Table("Duchy", rivals=["Duchy"]).empty("Province").do("end actions", "end turn")
    assert t.s.reward == [0, 1]
    t = Table("Duchy", rivals=["Duchy"]).empty("Moat Mine").do("end actions", "end turn")
    assert t.empty("Curse").do("end turn").s.reward == [0.5, 0.5]
    assert t.s._notes["Duchy points", 1] == 3


def test_a_game_in_which_nobody_buys_ends():
    (s,) = finals(match("dominion", "shun:buy", "shun:buy", most_turns=7, interpret=True), 1)
    assert s.over and [me.turns for me in s.seats] == [7, 7]


def test_a_player_remembers_what_they_put_on_their_deck():
    t = Table("Harbinger", "Estate Copper Silver", "Gold", ["Moat"], "Duchy")
    t.do("play Harbinger", "put back Gold")
    for _ in range(10):
        imagine(t.rules, guess := t.design.blank(), t.s, t.rng)
        assert names(guess.seats[0].on_deck) == ["Gold"]
        assert sorted(names(guess.seats[1].owned())) == ["Duchy", "Moat"]


def test_what_big_money_and_smithy_buy():
    duel = match("dominion", "bigmoney", "smithy", kingdom="Smithy", interpret=True)
    buys = played(duel, 4, "moves").query("kind == 'buy'").groupby("seat").subject.agg(set)
    assert [*buys] == [{"Province", "Gold", "Silver"}, {"Province", "Gold", "Silver", "Smithy"}]
