"""The Monty Hall problem. A car is behind one of three doors, and you pick one.

The host opens another, which never hides the car. You stay, or switch to the third door.
"""

from typing import Literal

from playspace import game, secret

DOORS = 3
STAY, SWITCH = DOORS, DOORS + 1  # A lower move picks that door.
NO_DOOR = -1


def third_door(one, another):
    return 0 + 1 + 2 - one - another


@game
class MontyHall:
    players: Literal[1] = 1

    class State:
        car = secret(0)
        picked = NO_DOOR
        opened = NO_DOOR

    def start(self, s, rng):
        s.car = rng.below(DOORS)

    def redeal(self, s, me, rng):
        s.car = rng.below(DOORS)
        if s.opened != NO_DOOR and s.car != s.picked:
            s.car = third_door(s.picked, s.opened)

    def legal(self, s):
        if s.picked == NO_DOOR:
            yield from range(DOORS)
        else:
            yield STAY
            yield SWITCH

    def play(self, s, move, rng):
        if move < DOORS:
            s.picked = move
            self.open_door(s, rng)
            return
        door = s.picked if move == STAY else third_door(s.picked, s.opened)
        if door == s.car:
            s.win(0)
        else:
            s.lose()

    def open_door(self, s, rng):
        if s.picked == s.car:
            s.opened = (s.picked + rng.randint(1, 2)) % DOORS
        else:
            s.opened = third_door(s.picked, s.car)

    def name(self, move):
        if move < DOORS:
            return "pick"
        return "stay" if move == STAY else "switch"
