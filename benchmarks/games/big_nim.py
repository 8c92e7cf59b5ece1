"""Nim with five large heaps. Take any number of stones from one heap. The last stone wins."""

from playspace import array, game

HEAPS = (21, 26, 29, 35, 49)


@game
class BigNim:
    class State:
        stones = array(len(HEAPS), 0)

    def start(self, s, rng):
        for heap in range(len(HEAPS)):
            s.stones[heap] = HEAPS[heap]

    def legal(self, s):
        for heap in range(len(HEAPS)):
            for taken in range(1, s.stones[heap] + 1):
                yield heap, taken

    def play(self, s, move, rng):
        heap, taken = move
        s.stones[heap] -= taken
        if sum(s.stones) == 0:
            s.win(s.player)
        s.next_player()

    def name(self, move):
        return "take"
