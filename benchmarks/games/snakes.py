"""Chutes and Ladders on Milton Bradley's board. The last square needs an exact spin."""

import numpy as np

from playspace import game, per_player

SPIN = 0
HOME = 100
LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
CHUTES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}


@game
class Snakes:
    class State:
        at = per_player(0)

    def prepare(self):
        jumps = LADDERS | CHUTES
        return {"leads_to": np.array([jumps.get(square, square) for square in range(HOME + 1)])}

    def legal(self, s):
        yield SPIN

    def play(self, s, move, rng):
        square = s.at[s.player] + rng.randint(1, 6)
        if square <= HOME:
            s.at[s.player] = self.leads_to[square]
        if s.at[s.player] == HOME:
            s.win(s.player)
        s.next_player()

    def score(self, s, player):
        return s.at[player]

    def name(self, move):
        return "spin"
