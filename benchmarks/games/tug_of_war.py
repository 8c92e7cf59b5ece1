"""Seat 0 pulls alone against seats 1 and 2. Each player has three turns.

A heave puts three of your side's tokens in a bag, and a tug puts in one. At the end one token is
drawn, and its side wins.
"""

from typing import Literal

from playspace import array, game

TURNS = 3
TUG, HEAVE = range(2)
ALONE, PAIR = range(2)


@game
class TugOfWar:
    players: Literal[3] = 3

    class State:
        tokens = array(2, 0)
        turns_left = 3 * TURNS

    def legal(self, s):
        yield TUG
        yield HEAVE

    def play(self, s, move, rng):
        side = ALONE if s.player == 0 else PAIR
        s.tokens[side] += 3 if move == HEAVE else 1
        s.turns_left -= 1
        if s.turns_left > 0:
            s.next_player()
        elif rng.below(sum(s.tokens)) < s.tokens[ALONE]:
            s.win(0)
        else:
            s.win(1)
            s.win(2)

    def name(self, move):
        return "heave" if move == HEAVE else "tug"
