"""Dive for pearls, and surface before the air runs out. The first to bank enough wins."""

from playspace import BaseState, game, per_player

DIVE, SURFACE, BREATHE = range(3)  # A move is a whole number, or a tuple of them.


@game
class Dive:
    # Design parameters. Set one with goal=40, or search with `playspace tune ... goal=10..60`.
    goal: int = 20
    air: int = 10
    rounds: int = 15  # Then the tide turns, and the most pearls win.
    head_start: int = 0  # Pearls for each seat after the first.

    class State(BaseState):
        """All that changes in a game. It also has `player`, who is to move."""

        banked = per_player(0)
        carried = 0
        used = 0  # Air, in this dive.
        dives = 0

    def start(self, s, rng):
        for player in range(1, self.players):
            s.banked[player] = self.head_start

    def legal(self, s):
        yield DIVE
        if s.carried > 0:
            yield SURFACE
        if s.carried >= 5 and s.used > 0:
            yield BREATHE

    def play(self, s, move, rng):
        if move == DIVE:
            s.used += rng.randint(1, 6)  # Take all chance from rng.
            s.carried += rng.randint(1, 4)
            if s.used > self.air:
                s.note("out of air")  # The report counts these.
                self.end_turn(s)
        elif move == BREATHE:
            s.carried -= 5
            s.used -= 1
        else:
            s.banked[s.player] += s.carried
            if s.banked[s.player] >= self.goal:
                s.win(s.player)
            self.end_turn(s)

    def end_turn(self, s):
        s.carried = s.used = 0
        s.dives += 1
        if s.dives == self.rounds * self.players:
            s.highest_wins(s.banked)
        s.next_player()

    # The rest is optional, and makes the report say more.

    def score(self, s, player):
        return s.banked[player]

    def name(self, move):
        return ("dive", "surface", "breathe")[move]

    def bot(self, s):
        """A rule of thumb, which joins the ladder and guides the search."""
        return SURFACE if s.carried > 0 and s.used > self.air - 4 else DIVE
