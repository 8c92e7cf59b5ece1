"""Leduc poker, as in OpenSpiel. A reward is linear in chips: 1/2 + chips/26.

Each player antes 1 and gets one of six cards: two each of three ranks. After a round of betting a
card is turned up, and there is another. A raise is 2 and then 4, and a round has at most two. A
pair with the board wins, or else the higher card.
"""

from playspace import game, per_player, pile, private, secret

FOLD, CALL, RAISE = range(3)
MOST_CHIPS = 13


@game
class Leduc:
    class State:
        deck = secret(pile(6), pool="cards")
        hand = private(per_player(pile(1)), pool="cards")
        board = -1
        stakes = per_player(1)
        raises = 0
        acted = 0  # Moves in this round.
        chips = per_player(0)

    def start(self, s, rng):
        for card in range(6):
            s.deck.append(card // 2)
        rng.shuffle(s.deck)
        for player in range(2):
            s.hand[player].append(s.deck.pop())

    def legal(self, s):
        if s.stakes[0] != s.stakes[1]:
            yield FOLD
        yield CALL
        if s.raises < 2:
            yield RAISE

    def play(self, s, move, rng):
        me, rival = s.player, 1 - s.player
        if move == FOLD:
            self.pay(s, rival)
            return
        s.stakes[me] = s.stakes[rival]
        s.acted += 1
        s.next_player()
        if move == RAISE:
            s.stakes[me] += 2 if s.board < 0 else 4
            s.raises += 1
        elif s.acted > 1 and s.board < 0:
            s.board, s.player, s.raises, s.acted = s.deck.pop(), 0, 0, 0
        elif s.acted > 1:
            self.show_down(s)

    def show_down(self, s):
        first, second = self.strength(s, 0), self.strength(s, 1)
        if first == second:
            s.tie()
        else:
            self.pay(s, int(second > first))

    def strength(self, s, player):
        card = s.hand[player][0]
        return card + (3 if card == s.board else 0)

    def pay(self, s, winner):
        s.win(winner)
        s.chips[winner], s.chips[1 - winner] = s.stakes[1 - winner], -s.stakes[1 - winner]
        for player in range(2):
            s.reward[player] = 0.5 + s.chips[player] / (2 * MOST_CHIPS)

    def score(self, s, player):
        return s.chips[player]

    def name(self, move):
        return ("fold", "call", "raise")[move]
