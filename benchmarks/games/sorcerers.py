"""Two sorcerers each draw from a deck of the same spells, and cast them until one falls.

Mana grows by one each turn. A spell may hurt the rival, heal its caster, draw cards, or burn the
rival on every later turn.
"""

from pathlib import Path

from playspace import game, per_player, private, read_rows, secret

MOST_MANA, FIRST_HAND = 7, 4


@game
class Sorcerers:
    health: int = 50
    cards = read_rows(Path(__file__).parent / "sorcerers.csv")

    class State:
        deck = secret(per_player([]))
        hand = private(per_player([]))
        health = per_player(0)
        burn = per_player(0)
        turns = per_player(0)
        mana = 0

    def start(self, s, rng):
        for player in range(2):
            s.health[player] = self.health + 4 * player
            s.deck[player] = self.cards.deck()
            rng.shuffle(s.deck[player])
            self.draw_cards(s, player, FIRST_HAND)
        self.begin_turn(s)

    def draw_cards(self, s, player, count):
        for _ in range(count):
            if s.deck[player]:
                s.hand[player].append(s.deck[player].pop())
            else:
                s.health[player] -= 5

    def begin_turn(self, s):
        s.turns[s.player] += 1
        s.mana = min(s.turns[s.player], MOST_MANA)
        s.health[s.player] -= s.burn[s.player]
        self.draw_cards(s, s.player, 1)

    def legal(self, s):
        yield "end"
        for card in sorted(set(s.hand[s.player])):
            if card.cost <= s.mana:
                yield "cast", card

    def play(self, s, move, rng):
        me, rival = s.player, 1 - s.player
        if move == "end":
            s.next_player()
            self.begin_turn(s)
        else:
            card = move[1]
            s.hand[me].remove(card)
            s.mana -= card.cost
            s.health[rival] -= card.damage
            s.health[me] += card.heals
            s.burn[rival] += card.burns
            self.draw_cards(s, me, card.draws)
        if min(s.health) <= 0:
            s.highest_wins(s.health)

    def score(self, s, player):
        return s.health[player]
