"""Buy buildings from a row of five, for points. Some rob the rivals, and some are a gamble.

Each turn a player collects three coins, and buys a building or takes a coin. The oldest building
then leaves the row. After ten rounds the most points win.
"""

from pathlib import Path

from playspace import game, per_player, read_rows, secret

ROW, ROUNDS, INCOME = 5, 10, 3


@game
class Guilds:
    players: int = 2
    cards = read_rows(Path(__file__).parent / "guilds.csv")

    class State:
        deck = secret([])
        row = []
        coins = per_player(2)
        points = per_player(0)
        turns = 0

    def start(self, s, rng):
        s.deck = self.cards.deck()
        rng.shuffle(s.deck)
        for player in range(self.players):
            s.coins[player] += player
        self.begin_turn(s)

    def begin_turn(self, s):
        while len(s.row) < ROW and s.deck:
            s.row.append(s.deck.pop())
        s.coins[s.player] += INCOME

    def legal(self, s):
        yield "save"
        for card in sorted(set(s.row)):
            if card.cost <= s.coins[s.player]:
                yield "buy", card

    def play(self, s, move, rng):
        if move == "save":
            s.coins[s.player] += 1
        else:
            self.build(s, move[1], rng)
        if s.row:
            s.row.pop(0)
        s.turns += 1
        if s.turns == ROUNDS * self.players:
            s.highest_wins(s.points)
        else:
            s.next_player()
            self.begin_turn(s)

    def build(self, s, card, rng):
        s.row.remove(card)
        s.coins[s.player] -= card.cost
        winnings = sum(rng.randint(1, 3) for _ in range(card.dice))
        s.points[s.player] += card.points + winnings
        s.note("buildings", amount=card.points)
        s.note("gambles", amount=winnings)
        for rival in range(self.players):
            if rival != s.player:
                s.points[rival] -= card.robs
                s.note("robbed", rival, -card.robs)

    def score(self, s, player):
        return s.points[player]
