"""Chomp. Bite a square off a bar of chocolate, with all that lie above it and to its right.

The bottom left square is poisoned, so whoever leaves nothing else wins.
"""

from playspace import array, game

ROWS, COLUMNS = 4, 5


@game
class Chomp:
    class State:
        length = array(ROWS, COLUMNS)  # Of each row, from the bottom.

    def legal(self, s):
        for row in range(ROWS):
            for column in range(s.length[row]):
                if row > 0 or column > 0:
                    yield row, column

    def play(self, s, move, rng):
        row, column = move
        for bitten in range(row, ROWS):
            s.length[bitten] = min(s.length[bitten], column)
        if sum(s.length) == 1:
            s.win(s.player)
        s.next_player()

    def name(self, move):
        return "bite"
