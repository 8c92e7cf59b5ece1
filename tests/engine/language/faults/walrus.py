from playspace import array, game


@game
class G:
    class State:
        dice = array(2, 1)

    def legal(self, s):
        yield 0

    def play(self, s, move, rng):
        if n := s.dice[0]:
            n += s.dice[1]
            s.dice[1] = n
        s.win(0)
