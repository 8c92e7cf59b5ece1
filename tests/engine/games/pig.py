"""Pig: roll for points, and hold before a 1 takes them."""

from enum import IntEnum

from playspace import game, per_player


class Move(IntEnum):
    ROLL = 0
    HOLD = 1


@game
class Pig:
    players: int = 2
    goal: int = 100

    class State:
        pot = 0
        scores = per_player(0)

    def legal(self, s):
        yield Move.ROLL
        if s.pot > 0:
            yield Move.HOLD

    def play(self, s, move, rng):
        if move == Move.HOLD:
            s.scores[s.player] += s.pot
        else:
            die = rng.randint(1, 6)
            if die > 1:
                s.pot += die
                if s.scores[s.player] + s.pot >= self.goal:
                    s.win(s.player)
                return
        s.pot = 0
        s.next_player()

    def bot(self, s):
        return Move.HOLD if s.pot >= 20 else Move.ROLL
