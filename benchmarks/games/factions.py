"""Pig, but a random player is the Giant, whose points count double."""

from playspace import game, per_player

ROLL, HOLD = range(2)
GOAL = 100


@game
class Factions:
    class State:
        giant = 0
        pot = 0
        scores = per_player(0)

    def start(self, s, rng):
        s.giant = rng.below(2)
        s.note("Giant", s.giant)

    def legal(self, s):
        yield ROLL
        if s.pot > 0:
            yield HOLD

    def play(self, s, move, rng):
        if move == HOLD:
            s.scores[s.player] += s.pot
            self.end_turn(s)
            return
        die = rng.randint(1, 6)
        if die == 1:
            self.end_turn(s)
            return
        s.pot += 2 * die if s.player == s.giant else die
        if s.scores[s.player] + s.pot >= GOAL:
            s.win(s.player)

    def end_turn(self, s):
        s.pot = 0
        s.next_player()

    def name(self, move):
        return "hold" if move == HOLD else "roll"
