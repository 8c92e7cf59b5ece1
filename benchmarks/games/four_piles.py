"""Four Piles: a co-operative game for three, after Steffen Benndorf's The Game.

The cards run from 2 to 99. Two piles go up from 1, and two go down from 100, but a card may go back
by exactly 10. On your turn play at least two cards, or one once the deck is empty, and then draw
back to six. All win if every card is played, and lose if anyone cannot play. The score is the
cards played.
"""

from playspace import array, game, per_player, pile, private, secret

PLAY, DONE = range(2)
HAND, CARDS = 6, 98


def gap(s, card, row):
    return card - s.tops[row] if row < 2 else s.tops[row] - card


def fits(s, card, row):
    return gap(s, card, row) > 0 or gap(s, card, row) == -10


@game
class FourPiles:
    players: int = 3

    class State:
        deck = secret(pile(CARDS), pool="cards")
        hand = private(per_player(pile(HAND)), pool="cards")
        tops = array(4)
        owed = 2  # Cards that the player has still to play in this turn.
        played = 0

    def start(self, s, rng):
        s.tops = [1, 1, 100, 100]
        s.deck = list(range(2, 100))
        rng.shuffle(s.deck)
        for player in range(self.players):
            self.refill(s, player)

    def refill(self, s, player):
        while s.deck and len(s.hand[player]) < HAND:
            s.hand[player].append(s.deck.pop())

    def legal(self, s):
        for card in s.hand[s.player]:
            for row in range(4):
                if fits(s, card, row):
                    yield PLAY, card, row
        if s.owed == 0:
            yield DONE, 0, 0

    def can_play(self, s):
        for card in s.hand[s.player]:
            for row in range(4):
                if fits(s, card, row):
                    return True
        return False

    def play(self, s, move, rng):
        kind, card, row = move
        if kind == PLAY:
            s.hand[s.player].remove(card)
            s.tops[row] = card
            s.played += 1
            s.owed = max(0, s.owed - 1)
        else:
            self.refill(s, s.player)
            s.out[s.player] = not s.hand[s.player]
            s.next_player()
            s.owed = 2 if s.deck else 1
        if s.played == CARDS:
            for player in range(self.players):
                s.win(player)
        elif s.owed and not self.can_play(s):
            s.lose()

    def bot(self, s):
        """Plays the card that skips fewest, and goes on while one skips no more than one."""
        chosen, least = (DONE, 0, 0), 1000 if s.owed else 3
        for kind, card, row in self.legal(s):
            if kind == PLAY and gap(s, card, row) < least:
                chosen, least = (kind, card, row), gap(s, card, row)
        return chosen

    def score(self, s, player):
        return s.played

    def name(self, move):
        kind, card, row = move
        return "done" if kind == DONE else ("play", "up" if row < 2 else "down", card)
