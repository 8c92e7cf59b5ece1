"""For five turns, both players at once recruit a spear, a horse or a bow. Then the armies fight.

Units of one sort gain strength from each other. Spears beat horses, horses beat bows, and bows
beat spears, each by `counter`. So there are three ways to win, unless `spears` lifts one over all.
"""

from playspace import game, per_player

UNITS = ["spear", "horse", "bow"]
TURNS = 5


@game
class Armies:
    counter: int = 6
    spears: int = 0  # Extra strength for an army that has mostly spears.

    class State:
        together = True
        units = per_player([0, 0, 0])
        turns = 0

    def legal(self, s):
        return [("recruit", unit) for unit in UNITS]

    def resolve(self, s, moves, rng):
        for player, (_, unit) in enumerate(moves):
            s.units[player][UNITS.index(unit)] += 1
        s.turns += 1
        if s.turns == TURNS:
            s.highest_wins([self.strength(s, player) + rng.below(12) for player in range(2)])

    def strength(self, s, player):
        own, other = s.units[player], s.units[1 - player]
        school, rival = own.index(max(own)), other.index(max(other))
        beats = (school + 1) % 3 == rival
        return sum(count**2 for count in own) + self.counter * beats + self.spears * (school == 0)
