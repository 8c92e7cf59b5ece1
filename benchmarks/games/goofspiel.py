"""Goofspiel with four cards. Each player holds 1 to 4, and the prizes are worth 1 to 4.

A prize is drawn, and both bid a card for it unseen. The higher bid takes it, and equal bids waste
it. When all four are gone, the most points win.
"""

from playspace import game, per_player, pile, public

CARDS = 4


@game
class Goofspiel:
    class State:
        hand = public(per_player(pile(CARDS)))
        prizes = public(pile(CARDS))  # Those to come, in order of worth.
        prize = 0
        points = per_player(0)

    def start(self, s, rng):
        s.together = True
        for card in range(1, CARDS + 1):
            s.prizes.append(card)
            for player in range(2):
                s.hand[player].append(card)
        self.draw_prize(s, rng)

    def draw_prize(self, s, rng):
        s.prize = rng.choice(s.prizes)
        s.prizes.remove(s.prize)

    def legal(self, s):
        yield from s.hand[s.player]

    def resolve(self, s, moves, rng):
        for player in range(2):
            s.hand[player].remove(moves[player])
            if moves[player] > moves[1 - player]:
                s.points[player] += s.prize
        if len(s.prizes) > 0:
            self.draw_prize(s, rng)
        else:
            s.highest_wins(s.points)

    def score(self, s, player):
        return s.points[player]

    def name(self, move):
        return "bid", str(move)
