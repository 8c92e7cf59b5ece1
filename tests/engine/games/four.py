"""Connect Four on bitboards: a column is `height` bits and one spare."""

from playspace import Bits, array, game


@game
class Four:
    width: int = 7
    height: int = 6

    class State:
        mine = Bits()
        theirs = Bits()
        filled = array(8)

    def legal(self, s):
        for column in range(self.width):
            if s.filled[column] < self.height:
                yield column

    def play(self, s, column, rng):
        stones = s.mine | 1 << (column * (self.height + 1) + s.filled[column])
        s.filled[column] += 1
        s.mine, s.theirs = s.theirs, stones
        if self.has_four(stones):
            s.win(s.player)
        elif s.turn == self.width * self.height:
            s.tie()
        s.player = 1 - s.player

    def has_four(self, stones):
        for step in (1, self.height, self.height + 1, self.height + 2):
            pairs = stones & (stones >> step)
            if pairs & (pairs >> 2 * step):
                return True
        return False
