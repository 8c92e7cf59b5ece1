from playspace import game


@game
class Half:
    """Roll a die a turn for five rounds. In a tie the second player gets half a point."""

    class State:
        first = 0
        second = 0

    def legal(self, s):
        yield 0

    def play(self, s, move, rng):
        roll = rng.randint(1, 6)
        if s.player == 0:
            s.first += roll
        else:
            s.second += roll
        if s.turn == 10:
            if s.first == s.second:
                s.second += 0.5
            if s.first == s.second:
                s.tie()
            else:
                s.win(0 if s.first > s.second else 1)
        s.next_player()
