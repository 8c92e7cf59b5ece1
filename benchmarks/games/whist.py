"""Whist: one hand of thirteen tricks, for two partnerships who sit across from each other.

Spades are trumps. Follow suit if you can. The highest trump takes the trick, or else the highest
card of the suit that was led, and its player leads next. The side with more tricks wins.
"""

from typing import Literal

from playspace import game, per_player, pile, private

RANKS, SUITS = "23456789TJQKA", "SHDC"
TRUMPS = 0


def suit(card):
    return card // 13


def beats(card, best):
    return card > best if suit(card) == suit(best) else suit(card) == TRUMPS


@game
class Whist:
    players: Literal[4] = 4

    class State:
        hand = private(per_player(pile(13)), pool="cards")
        trick = pile(4)
        tricks = per_player(0)  # Of that player's side.

    def start(self, s, rng):
        deck = list(range(52))
        rng.shuffle(deck)
        for place in range(52):
            s.hand[place % 4].append(deck[place])

    def legal(self, s):
        can_follow = False
        for card in s.hand[s.player]:
            if s.trick and suit(card) == suit(s.trick[0]):
                can_follow = True
                yield card
        if not can_follow:
            yield from s.hand[s.player]

    def winning_place(self, s):
        best = 0
        for place in range(1, len(s.trick)):
            if beats(s.trick[place], s.trick[best]):
                best = place
        return best

    def play(self, s, card, rng):
        s.hand[s.player].remove(card)
        s.trick.append(card)
        s.next_player()
        if len(s.trick) < 4:
            return
        s.player = (s.player + self.winning_place(s)) % 4
        s.trick.clear()
        s.tricks[s.player] += 1
        s.tricks[(s.player + 2) % 4] += 1
        if not s.hand[s.player]:
            side = int(s.tricks[1] > s.tricks[0])
            s.win(side)
            s.win(side + 2)

    def bot(self, s):
        """Leads its highest card. Wins a trick as cheaply as it can, unless its partner has it."""
        chosen, lowest = -1, 1000
        place = self.winning_place(s)
        for card in self.legal(s):
            cost = card % 13 + (13 if suit(card) == TRUMPS else 0)
            if not s.trick:
                cost = -(card % 13)
            elif place != len(s.trick) - 2 and beats(card, s.trick[place]):
                cost -= 100
            if cost < lowest:
                chosen, lowest = card, cost
        return chosen

    def score(self, s, player):
        return s.tricks[player]

    def name(self, card):
        return "play", RANKS[card % 13] + SUITS[suit(card)]
