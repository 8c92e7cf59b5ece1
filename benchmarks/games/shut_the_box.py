"""Shut the Box, alone. Roll two dice, and shut any of the tiles 1 to 9 that add up to the roll.

You win by shutting them all, and lose as soon as a roll cannot be matched.
"""

from typing import Literal

from playspace import game

TILES = 9
ALL_TILES = (1 << TILES) - 1  # In a set of tiles, bit n stands for tile n + 1.


def total(tiles):
    pips = 0
    for bit in range(TILES):
        if tiles >> bit & 1:
            pips += bit + 1
    return pips


@game
class ShutTheBox:
    players: Literal[1] = 1

    class State:
        open = ALL_TILES
        roll = 0

    def start(self, s, rng):
        self.roll_dice(s, rng)

    def roll_dice(self, s, rng):
        s.roll = rng.randint(1, 6) + rng.randint(1, 6)

    def legal(self, s):
        tiles = s.open
        while tiles > 0:
            if total(tiles) == s.roll:
                yield tiles
            tiles = (tiles - 1) & s.open  # The next smaller subset of the open tiles.

    def play(self, s, tiles, rng):
        s.open -= tiles
        if s.open == 0:
            s.win(0)
            return
        self.roll_dice(s, rng)
        if self.is_stuck(s):
            s.lose()

    def is_stuck(self, s):
        for _ in self.legal(s):
            return False
        return True

    def name(self, tiles):
        return "shut"
