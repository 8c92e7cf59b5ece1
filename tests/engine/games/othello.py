"""Othello, which needs all 64 bits of a bitboard."""

from playspace import Bits, game, per_player

PASS, INNER = 64, 0x7E7E7E7E7E7E7E7E


@game
class Othello:
    class State:
        discs = per_player(Bits())
        passed = False

    def start(self, s, rng):
        s.discs = [Bits(1 << 28 | 1 << 35), Bits(1 << 27 | 1 << 36)]

    def legal(self, s):
        mine, theirs = s.discs[s.player], s.discs[1 - s.player]
        squares = 0
        for step in (1, 7, 8, 9):
            up, down = runs(mine, theirs, step)
            squares |= (up << step | down >> step) & ~(mine | theirs)
        if not squares:
            yield PASS
        while squares:
            yield (squares & -squares).bit_length() - 1
            squares &= squares - 1

    def play(self, s, square, rng):
        me, foe = s.player, 1 - s.player
        if square != PASS:
            flips = disc = Bits(1) << square
            for step in (1, 7, 8, 9):
                up, down = runs(disc, s.discs[foe], step)
                flips |= up if up << step & s.discs[me] else 0
                flips |= down if down >> step & s.discs[me] else 0
            s.discs[me] |= flips
            s.discs[foe] &= ~flips
        elif s.passed:
            s.highest_wins([discs.bit_count() for discs in s.discs])
        s.passed, s.player = square == PASS, foe


def runs(start, over, step):
    """The unbroken lines of `over` that lead away from `start`, each way."""
    over = over if step == 8 else over & INNER
    up, down = start << step & over, start >> step & over
    for _ in range(5):
        up |= up << step & over
        down |= down >> step & over
    return up, down
