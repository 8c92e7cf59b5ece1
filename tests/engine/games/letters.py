"""One round of a Love Letter-like game."""

from enum import IntEnum

from playspace import game, per_player, pile, private, secret


class Card(IntEnum):
    GUARD, PRIEST, BARON, MAID, PRINCE, KING, COUNTESS, PRINCESS = range(1, 9)


COPIES = [0, 5, 2, 2, 2, 2, 1, 1, 1]


def knock_out(s, p):
    s.out[p] = True
    s.hand[p].clear()


@game
class Letters:
    players: int = 4

    class State:
        deck = secret(pile(16), pool="cards")  # the bottom card is the one set aside
        hand = private(per_player(pile(2)), pool="cards")  # the card held longest comes first
        safe = per_player(False)
        seen_by = per_player(pile(8))  # who knows hand[p][0]
        strength = per_player(0)

    def start(self, s, rng):
        s.deck = [card for card in range(1, 9) for _ in range(COPIES[card])]
        rng.shuffle(s.deck)
        for p in range(self.players):
            s.hand[p].append(s.deck.pop())
        s.hand[0].append(s.deck.pop())

    def legal(self, s):
        me, hand = s.player, s.hand[s.player]
        if Card.COUNTESS in hand and (Card.KING in hand or Card.PRINCE in hand):
            yield Card.COUNTESS, me, 0
            return
        rivals = sum(s.out) + sum(s.safe) < self.players - 1
        for i, card in enumerate(hand):
            if hand.index(card) < i:
                continue
            aims = card in (Card.GUARD, Card.PRIEST, Card.BARON, Card.PRINCE, Card.KING)
            if not aims or not rivals or card == Card.PRINCE:
                yield card, me, 0
            for p in range(self.players):
                if aims and p != me and not s.out[p] and not s.safe[p]:
                    if card == Card.GUARD:
                        for guess in range(2, 9):
                            yield card, p, guess
                    else:
                        yield card, p, 0

    def play(self, s, move, rng):
        card, target, guess = move
        me = s.player
        if s.hand[me][0] == card:
            s.seen_by[me].clear()
        s.hand[me].remove(card)
        mine, theirs = s.hand[me][0], s.hand[target][0]
        if card == Card.PRINCESS or (card == Card.PRINCE and theirs == Card.PRINCESS):
            knock_out(s, target)
        elif card == Card.PRINCE:
            s.hand[target][0] = s.deck.pop()
            s.seen_by[target].clear()
        elif card == Card.MAID:
            s.safe[me] = True
        elif target != me:
            if card == Card.GUARD and theirs == guess:
                knock_out(s, target)
            elif card == Card.BARON and mine != theirs:
                knock_out(s, me if mine < theirs else target)
            elif card != Card.GUARD:
                if card == Card.KING:
                    s.hand[me][0], s.hand[target][0] = theirs, mine
                    s.seen_by[me], s.seen_by[target] = list(s.seen_by[target]), list(s.seen_by[me])
                s.seen_by[target].append(me)
                if card != Card.PRIEST:
                    s.seen_by[me].append(target)
        if sum(s.out) == self.players - 1 or len(s.deck) <= 1:
            for p in range(self.players):
                s.strength[p] = sum(s.hand[p])
            s.highest_wins(s.strength)
        else:
            s.next_player()
            s.safe[s.player] = False
            s.hand[s.player].append(s.deck.pop())

    def hidden(self, s, me, p):
        return p != me and not s.out[p] and me not in s.seen_by[p]

    def redeal(self, s, me, rng):
        """Written by hand, because the default would forget the cards that `me` has seen."""
        for p in range(self.players):
            if self.hidden(s, me, p):
                s.deck.append(s.hand[p].pop())
        s.deck.sort()
        rng.shuffle(s.deck)
        for p in range(self.players):
            if self.hidden(s, me, p):
                s.hand[p].append(s.deck.pop())
