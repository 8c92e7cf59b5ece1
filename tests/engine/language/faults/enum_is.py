from enum import IntEnum

from playspace import game


class Phase(IntEnum):
    ACT = 0
    BUY = 1


@game
class G:
    class State:
        phase = Phase.ACT

    def legal(self, s):
        yield 0

    def play(self, s, move, rng):
        s.win(0 if s.phase is Phase.ACT else 1)  # plain Python: seat 0 always wins
