from playspace import game, per_player, pile


@game
class Swap:
    """Take a coin a turn; the second player starts with 3."""

    class State:
        purse = per_player(pile(40))

    def start(self, s, rng):
        for _ in range(3):
            s.purse[1].append(1)

    def legal(self, s):
        yield 0

    def play(self, s, move, rng):
        s.purse[s.player].append(1)
        if s.turn == 4:
            if rng.randint(1, 20) == 20:  # a rare card: swap purses
                mine = s.purse[0]
                s.purse[0] = s.purse[1]
                s.purse[1] = mine
            s.highest_wins([len(s.purse[0]), len(s.purse[1])])
        s.next_player()
