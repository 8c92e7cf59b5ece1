"""Lay out a position of Ticket to Ride by hand, and play moves by their names."""

from matches import sample

from playspace import Chance
from playspace.engine.design import Design
from playspace.engine.language.moves import action
from playspace.engine.play.turns import begin, step
from playspace.games.ticket_to_ride.board import NAMES, NONE
from playspace.games.ticket_to_ride.cards import SUPPLY
from playspace.games.ticket_to_ride.scoring import finish
from playspace.games.ticket_to_ride.state import Phase

ROW = {"black": 2, "blue": 2, "white": 1}


def counts(cards):
    return [cards.get(name, 0) for name in NAMES[: len(SUPPLY)]]


class Tabletop:
    """A first turn, with no tickets in hand. The cards that are not named are in the deck."""

    def __init__(self, *hands, face_up=ROW, **values):
        design = Design(sample("ticket_to_ride"), values)
        self.rules, self.s, self.board = design.rules, design.blank(), design.rules.layout
        self.next_cards, s = [], self.s
        begin(self.rules, s, Chance(1))
        for ticket in s.offer:
            (s.long_deck if self.board.tickets[ticket].long else s.ticket_deck).append(ticket)
        s.offer, s.choosers, s.phase = [], 0, Phase.STARTING
        s.hand = [counts(hand) for hand in [*hands, *[{}] * design.players][: design.players]]
        s.face_up, s.discards = counts(face_up), counts({})
        s.deck = [n - sum(held) for n, *held in zip(SUPPLY, s.face_up, *s.hand, strict=True)]

    def below(self, n):
        """As the game's chance, it deals `next_cards`."""
        return sum(self.s.deck[: NAMES.index(self.next_cards.pop(0))]) if self.next_cards else 0

    def moves(self, start=""):
        named = {str(action(self.rules, move)): move for move in self.rules.legal(self.s)}
        return {name: move for name, move in named.items() if name.startswith(start)}

    def play(self, *names):
        for name in names:
            step(self.rules, self.s, self.moves()[name], self)
            assert self.rules.invariant(self.s) is None
        return self

    def own(self, player, *cities):
        """Give a player the routes along some cities, without their points."""
        for pair in zip(cities, cities[1:], strict=False):
            ends = tuple(sorted(map(self.board.cities.index, pair)))
            tracks = enumerate(self.board.tracks)
            track = next(i for i, t in tracks if t[:2] == ends and self.s.owner[i] == NONE)
            self.s.owner[track] = player
            self.s.builders[self.rules.route[track]] |= 1 << player
            self.s.trains[player] -= self.rules.length[track]
            self.s.claims += 1
        return self

    def hold(self, player, *names):
        for name in names:
            ticket = [*map(self.board.between, self.board.tickets)].index(name)
            self.s.ticket_deck.remove(ticket)
            self.s.tickets[player].append(ticket)
        return self

    def hand(self, player):
        return {name: n for name, n in zip(NAMES, self.s.hand[player], strict=False) if n}

    def final_points(self):
        finish(self.rules, self.s)
        return self.s.points
