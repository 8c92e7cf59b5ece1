"""Two of three tribes each make three raids. A tribe's bonus is added to its plunder."""

from playspace import game, per_player

TRIBES = ["Elves", "Dwarves", "Orcs"]
RAIDS = 3


@game
class Tribes:
    elves: int = 0
    dwarves: int = 0
    orcs: int = 4
    chosen: bool = False  # The first player picks first. Otherwise the tribes are dealt.

    class State:
        tribe = per_player(-1)
        gold = per_player(0)
        raids = 0
        hint = 0

    def start(self, s, rng):
        s.hint = rng.below(2)
        if not self.chosen:
            for player, tribe in enumerate(rng.sample([0, 1, 2], 2)):
                self.join(s, player, tribe)

    def join(self, s, player, tribe):
        s.tribe[player] = tribe
        s.gold[player] = [self.elves, self.dwarves, self.orcs][tribe]
        s.note(TRIBES[tribe], player)

    def legal(self, s):
        if s.tribe[s.player] < 0:
            return [("join", tribe) for tribe in range(3) if tribe not in s.tribe]
        return [("raid", 0), ("raid", 1)]

    def play(self, s, move, rng):
        kind, which = move
        if kind == "join":
            self.join(s, s.player, which)
        else:
            plunder = rng.below(4) + 3 * (which == s.hint)
            s.gold[s.player] += plunder
            s.note("plunder", amount=plunder)
            s.hint, s.raids = rng.below(2), s.raids + 1
        s.next_player()
        if s.raids == 2 * RAIDS:
            s.highest_wins(s.gold)

    def score(self, s, player):
        return s.gold[player]
