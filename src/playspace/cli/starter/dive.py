"""Dive for pearls, and surface before the air runs out. The first to bank enough wins."""

from dataclasses import dataclass

from playspace import BaseState, game, per_player


@dataclass(frozen=True)
class Card:
    name: str
    pearls: int
    air: int  # What it takes to reach.


CARDS = [
    Card("Mussel", pearls=2, air=2),
    Card("Oyster", pearls=3, air=2),
    Card("Conch", pearls=2, air=4),
    Card("Giant Clam", pearls=4, air=6),
]


@game
class Dive:
    # Design parameters. Set one with goal=40, or search with `playspace tune ... goal=10..60`.
    goal: int = 20
    air: int = 10
    rounds: int = 15  # Then the tide turns, and the most pearls win.
    head_start: int = 0  # Pearls for each seat after the first.

    class State(BaseState):
        """All that changes in a game. It also has `player`, who is to move."""

        banked = per_player(0)
        bag = []  # The cards found in this dive.
        used = 0  # Air, in this dive.
        dives = 0

    def start(self, s, rng):
        for player in range(1, self.players):
            s.banked[player] = self.head_start

    def legal(self, s):
        """A move is a word, or a tuple of words, numbers and cards."""
        yield "dive"
        if s.bag:
            yield "surface"
        for card in CARDS:
            if card in s.bag:
                yield "drop", card

    def play(self, s, move, rng):
        match move:
            case "dive":
                card = rng.choice(CARDS)  # Take all chance from rng.
                s.bag.append(card)
                s.used += card.air
                if s.used > self.air:
                    s.note("out of air")  # The report counts these.
                    self.end_turn(s)
            case ("drop", card):  # A lighter bag saves a breath.
                s.bag.remove(card)
                s.used -= 1
            case "surface":
                s.banked[s.player] += sum(card.pearls for card in s.bag)
                if s.banked[s.player] >= self.goal:
                    s.win(s.player)
                self.end_turn(s)

    def end_turn(self, s):
        s.bag = []
        s.used = 0
        s.dives += 1
        if s.dives == self.rounds * self.players:
            s.highest_wins(s.banked)
        s.next_player()

    # The rest is optional, and makes the report say more.

    def score(self, s, player):
        return s.banked[player]

    def bot(self, s):
        """A rule of thumb, which joins the ladder and guides the search."""
        return "surface" if s.bag and s.used > self.air - 4 else "dive"
