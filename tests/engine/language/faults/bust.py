"""Each player rolls once. Seat 0 has 9 points but is knocked out."""

from playspace import game, per_player


@game
class Bust:
    players: int = 3

    class State:
        pips = per_player(0)

    def legal(self, s):
        yield 0

    def play(self, s, move, rng):
        s.pips[s.player] = rng.randint(1, 6)
        if s.player == 0:
            s.pips[0] = 9
            s.out[0] = True
        if s.player == self.players - 1:
            s.highest_wins(s.pips)
        else:
            s.next_player()
