"""What the default redeal keeps and what it varies, for each way of declaring cards."""

from collections import Counter, deque
from dataclasses import dataclass

import pytest
from matches import OneMove, match

from playspace import Chance, per_player, private, secret
from playspace.engine.checker.exposure import exposed
from playspace.engine.play.modes import check_modes
from playspace.engine.play.turns import begin, imagine
from playspace.errors import InputError


def shuffled(letters, rng):
    cards = list(letters)
    rng.shuffle(cards)
    return cards


class Short(OneMove):
    def play(self, s, move, rng):
        s.next_player()
        if s.turn == 4:
            s.tie()


class OwnDecks(Short):
    class State:
        decks = secret(per_player([]))
        hands = private(per_player([]))
        market = secret([])
        row = []

    def start(self, s, rng):
        for player, letters in enumerate(["abc", "xyz"]):
            s.decks[player] = shuffled(letters, rng)
            s.hands[player].append(s.decks[player].pop())
        s.market = shuffled("klmnop", rng)

    def play(self, s, move, rng):
        s.row.append(s.market.pop())
        s.hands[s.player].append(s.row.pop(0) if len(s.row) > 1 else "q")
        super().play(s, move, rng)


class TwoDecks(Short):
    class State:
        spells = secret([])
        quests = secret([])
        hands = private(per_player([]))

    def start(self, s, rng):
        s.spells, s.quests = shuffled("abcd", rng), shuffled("wxyz", rng)
        for hand in s.hands:
            hand += [s.spells.pop(), s.quests.pop()]


class DictOfDecks(Short):
    class State:
        decks = secret({"spells": [], "quests": []})
        hands = private(per_player([]))

    def start(self, s, rng):
        s.decks = {"spells": shuffled("abcd", rng), "quests": shuffled("wxyz", rng)}
        for hand in s.hands:
            hand += [deck.pop() for deck in s.decks.values()]


@dataclass
class Seat:
    deck: list = secret([])
    hand: list = private([])


class Records(Short):
    class State:
        seats = per_player(Seat())

    def start(self, s, rng):
        for seat, letters in zip(s.seats, ["abc", "xyz"], strict=True):
            *seat.deck, top = shuffled(letters, rng)
            seat.hand = [top]


class FaceDown(Short):
    class State:
        aside = secret(None, pool="cards")
        hands = private(per_player([]), pool="cards")

    def start(self, s, rng):
        s.aside, *cards = shuffled("abc", rng)
        s.hands = [[card] for card in cards]


class Bombs(Short):
    class State:
        deck = secret([])
        hands = private(per_player([]))

    def start(self, s, rng):
        cards = shuffled("abcd", rng)
        s.hands = [[cards.pop()], [cards.pop()]]
        s.deck = shuffled([*cards, "bomb"], rng)


class SetAside(Short):
    class State:
        deck = secret(deque())
        removed = secret([])
        tokens = secret([])

    def start(self, s, rng):
        *cards, top = shuffled("abcd", rng)
        s.deck, s.removed, s.tokens = deque(cards), [top], shuffled("ab", rng)


class FaceDownRows(Short):
    class State:
        deck = secret([])
        rows = secret(per_player([]))
        columns = secret([[], []])

    def start(self, s, rng):
        s.deck = shuffled("abcdefg", rng)
        for pile in [*s.rows, *s.columns]:
            pile.append(s.deck.pop())


class OwnStacks(Short):
    class State:
        stacks = secret(per_player([]))

    def start(self, s, rng):
        s.stacks = [shuffled("abc", rng), shuffled("abd", rng)]


class Kitty(Short):
    class State:
        kitty = secret([])
        tiles = secret([])
        hands = private(per_player([]))

    def start(self, s, rng):
        cards = shuffled(range(81), rng)
        s.kitty, s.hands, s.tiles = cards[:1], [cards[1:41], cards[41:]], shuffled("ab", rng)


class Bag(Short):
    class State:
        bag = secret(Counter())

    def start(self, s, rng):
        s.bag = Counter(shuffled("abc", rng))


def redeals(game, count=100):
    """An opening, and what its first player may take it for."""
    design = match(game).design
    rules, rng = design.plain(), Chance(1)
    begin(rules, s := design.blank(), rng)
    guesses = [design.blank() for _ in range(count)]
    for guess in guesses:
        imagine(rules, guess, s, rng)
    return s, guesses


def test_a_hand_is_dealt_again_from_its_own_deck():
    s, guesses = redeals(OwnDecks)
    assert all(guess.hands[0] == s.hands[0] for guess in guesses)
    assert {guess.hands[1][0] for guess in guesses} == {*"xyz"}
    assert {guess.decks[0][0] for guess in guesses} == {*s.decks[0]}
    assert {guess.market[0] for guess in guesses} == {*"klmnop"}


def test_so_it_is_in_a_record():
    s, guesses = redeals(Records)
    assert all(guess.seats[0].hand == s.seats[0].hand for guess in guesses)
    assert {guess.seats[1].hand[0] for guess in guesses} == {*"xyz"}


@pytest.mark.parametrize("game", [TwoDecks, DictOfDecks])
def test_a_card_stays_one_of_its_own_decks(game):
    s, guesses = redeals(game)
    assert {guess.hands[1][0] for guess in guesses} == {*"abcd"} - {s.hands[0][0]}
    assert {guess.hands[1][1] for guess in guesses} == {*"wxyz"} - {s.hands[0][1]}


def test_a_card_that_is_never_held_may_be_anywhere_in_the_deck():
    s, guesses = redeals(Bombs)
    assert {guess.hands[1][0] for guess in guesses} == {*"abcd"} - {*s.hands[0]}
    places = Counter(guess.deck.index("bomb") for guess in guesses)
    assert all(22 <= places[place] <= 45 for place in range(3))


def test_a_card_that_is_set_aside_may_be_any_of_its_deck():
    _, guesses = redeals(SetAside)
    assert {guess.removed[0] for guess in guesses} == {*"abcd"}
    assert {tuple(guess.tokens) for guess in guesses} == {("a", "b"), ("b", "a")}


def test_so_may_cards_that_are_dealt_face_down():
    _, guesses = redeals(FaceDownRows)
    assert {guess.rows[1][0] for guess in guesses} == {*"abcdefg"}
    assert {guess.columns[0][0] for guess in guesses} == {*"abcdefg"}


def test_a_stack_that_always_starts_with_the_same_cards_keeps_them():
    _, guesses = redeals(OwnStacks)
    assert {guess.stacks[1][0] for guess in guesses} == {*"abd"}


def test_a_kitty_may_hold_a_card_that_no_sample_game_put_there():
    s, guesses = redeals(Kitty, 600)
    assert {guess.kitty[0] for guess in guesses} == {*range(81)} - {*s.hands[0]}


def test_a_counter_keeps_no_order():
    assert {next(iter(guess.bag)) for guess in redeals(Bag)[1]} == {*"abc"}


def test_one_card_face_down():
    s, guesses = redeals(FaceDown)
    assert {guess.aside for guess in guesses} == {*"abc"} - {*s.hands[0]}


@pytest.mark.parametrize(
    "game", [OwnDecks, DictOfDecks, Records, FaceDown, Bombs, SetAside, FaceDownRows, Kitty, Bag]
)
def test_each_passes_the_checker_and_compiles(game):
    table = match(game)
    assert exposed(table.design) == [] and check_modes(table, 5) == []


class Collections(Short):
    class State:
        decks = secret(per_player([]))
        hands = private(per_player(Counter()))
        bag = secret(Counter("klm"))
        market = secret(deque("nop"))

    def start(self, s, rng):
        for player, hand in enumerate(s.hands):
            cards = shuffled("aabb", rng)
            s.decks[player] = cards[2:]
            hand.update(cards[:2])


def test_counters_and_deques_may_lie_beside_own_decks():
    assert exposed(match(Collections).design) == []


class DrawsUnseen(OwnDecks):
    def play(self, s, move, rng):
        s.hands[s.player].append(s.market.pop())
        Short.play(self, s, move, rng)


class DealtFromOneDeck(OwnDecks):
    def start(self, s, rng):
        s.market = shuffled("abcdefgh", rng)
        s.decks = [[s.market.pop()], [s.market.pop()]]


class Dominoes(Short):
    class State:
        bones = secret([])

    def start(self, s, rng):
        s.bones = shuffled([[low, high] for low in range(3) for high in range(low, 3)], rng)

    def play(self, s, move, rng):
        s.bones.pop()
        super().play(s, move, rng)


class Code(Short):
    class State:
        code = secret([])

    def start(self, s, rng):
        s.code = rng.sample("abcdef", 3)


class Burns(Short):
    """With six cards face up, no two deals look alike."""

    class State:
        deck = secret([])
        row = []

    def start(self, s, rng):
        s.deck = shuffled(range(52), rng)
        s.row = [s.deck.pop() for _ in range(6)]
        self.burn(s, s.deck.pop())

    def burn(self, s, card):
        pass


class BurnsAndKeeps(Burns):
    class State(Burns.State):
        burnt = secret([])

    def burn(self, s, card):
        s.burnt.append(card)


class SortsByChance(Code):
    def start(self, s, rng):
        s.code = sorted("abcdef", key=lambda _: rng.random())[:3]


def test_a_card_that_is_set_aside_in_secret_is_dealt_again():
    assert exposed(match(BurnsAndKeeps).design) == []


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        (Code, "has picked for code"),
        (Burns, "has picked for deck"),
        (SortsByChance, "has picked for code"),
        (DrawsUnseen, "pass unseen from market"),
        (DealtFromOneDeck, "at random"),
        (Dominoes, "make them tuples"),
    ],
)
def test_what_it_would_deal_wrongly_is_refused(game, cause):
    with pytest.raises(InputError, match=cause):
        exposed(match(game).design)


class Wild(TwoDecks):
    def start(self, s, rng):
        s.spells, s.quests = shuffled("abcd*", rng), shuffled("wxyz*", rng)
        for hand in s.hands:
            hand += [s.spells.pop(), s.quests.pop()]


def test_decks_that_it_cannot_tell_apart_are_named():
    (said,) = exposed(match(Wild).design)
    assert "have '*' in separate decks" in said
