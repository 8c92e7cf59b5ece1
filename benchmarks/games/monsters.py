"""King of Tokyo, with a parameter for each monster's health."""

from tokyo import REGEN, Tokyo

from playspace import game


@game
class Monsters(Tokyo):
    gigazaur: int = 10
    kraken: int = 10
    meka: int = 10
    king: int = 10
    bunny: int = 10

    def full_health(self, s, p):
        return [self.gigazaur, self.kraken, self.meka, self.king, self.bunny][s.monster[p]]

    def start(self, s, rng):
        super().start(s, rng)
        for p in range(self.players):
            s.health[p] = self.full_health(s, p)

    def heal(self, s, n):
        me = s.player
        if n > 0:
            s.health[me] = min(self.full_health(s, me), s.health[me] + n + s.powers[me][REGEN])
