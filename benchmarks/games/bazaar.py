"""Buy cards for their raffle tickets. Each player starts with one ticket, and has three turns.

In a turn you earn 1 to 3 coins by a die, and then buy one card or save. At the end one ticket is
drawn, and its owner wins. So every ticket counts, however far ahead or behind a player is.
"""

from pathlib import Path

from playspace import game, per_player, read_rows

TURNS = 3
SAVE, BUY = range(2)


@game
class Bazaar:
    cards = read_rows(Path(__file__).parent / "bazaar.csv")

    class State:
        coins = per_player(0)
        tickets = per_player(1)
        turns_left = 2 * TURNS

    def prepare(self):
        return {"cost": self.cards.column("cost"), "worth": self.cards.column("tickets")}

    def start(self, s, rng):
        self.earn(s, rng)

    def earn(self, s, rng):
        s.coins[s.player] += rng.randint(1, 3)

    def legal(self, s):
        yield SAVE, 0
        for card in range(len(self.cost)):
            if self.cost[card] <= s.coins[s.player]:
                yield BUY, card

    def play(self, s, move, rng):
        kind, card = move
        if kind == BUY:
            s.coins[s.player] -= self.cost[card]
            s.tickets[s.player] += self.worth[card]
        s.turns_left -= 1
        if s.turns_left > 0:
            s.next_player()
            self.earn(s, rng)
        else:
            ticket = rng.below(sum(s.tickets))
            s.win(0 if ticket < s.tickets[0] else 1)

    def score(self, s, player):
        return s.tickets[player]

    def name(self, move):
        kind, card = move
        return ("buy", list(self.cards)[card]) if kind == BUY else "save"
