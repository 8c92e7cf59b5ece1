"""Goofspiel: all bid a card at once, and the highest bid, if alone, takes the prize."""

from playspace import game, per_player, pile, secret


@game
class Bids:
    players: int = 2
    cards: int = 7

    class State:
        together = True
        prize = 0
        prizes = secret(pile(13))
        hand = per_player(pile(13))
        points = per_player(0)

    def start(self, s, rng):
        s.prizes = list(range(1, self.cards + 1))
        rng.shuffle(s.prizes)
        s.prize = s.prizes.pop()
        for p in range(self.players):
            s.hand[p] = list(range(1, self.cards + 1))

    def legal(self, s):
        yield from s.hand[s.player]

    def resolve(self, s, bids, rng):
        for p, bid in enumerate(bids):
            s.hand[p].remove(bid)
        if bids.count(max(bids)) == 1:
            s.points[bids.index(max(bids))] += s.prize
        if s.prizes:
            s.prize = s.prizes.pop()
        else:
            s.highest_wins(s.points)

    def bot(self, s):
        return s.prize if s.prize in s.hand[s.player] else s.hand[s.player][0]
