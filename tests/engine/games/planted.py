"""A fair game of choosing dice, whose parameters each plant a flaw. All share one compile."""

from playspace import game, per_player

LOW, HIGH, JUNK, GOLD = range(4)


@game
class Planted:
    edge: int = 0  # Points for the first player.
    junk: bool = False  # A card that only does harm.
    gold: bool = False  # A card that is always best.
    prize: str = "gold"  # Its name.
    blind: bool = False  # No guess is better than another.
    rounds: int = 6
    fog: int = 1  # The values of a number that means nothing. With many, it cannot be solved.
    move_limit = 60

    class State:
        points = per_player(0)
        hint = 0
        noise = 0

    def start(self, s, rng):
        s.points[0], s.hint = self.edge, rng.below(2)

    def legal(self, s):
        yield LOW
        yield HIGH
        if self.junk:
            yield JUNK
        if self.gold:
            yield GOLD

    def play(self, s, move, rng):
        if move == (rng.below(2) if self.blind else s.hint):
            s.points[s.player] += 3
            s.note("hit")
        s.points[s.player] += rng.below(8) + 7 * (move == GOLD) - 9 * (move == JUNK)
        s.hint = rng.below(2)
        if self.fog > 1:
            s.noise = rng.below(self.fog)
        s.next_player()
        if s.turn == self.rounds * self.players:
            s.highest_wins(s.points)

    def score(self, s, player):
        return s.points[player]

    def name(self, move):
        return "play", ("low", "high", "junk", self.prize)[move]
