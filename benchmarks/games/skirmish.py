"""A bidding game with a shuffled deck of 1 to 10 in four suits. Each player is dealt seven cards.

In each round a prize is turned up from the deck, and both choose a card unseen. The cards are
shown, and the higher scores the prize. In the first three rounds a player may flee instead: they
show and discard their highest card, and their rival scores the prize and 5 more.
When the hands are empty, the most points win.
"""

from playspace import game, per_player, pile, private, secret

RANKS, SUITS, HAND = 10, 4, 7
FLEE = 0  # Any other move plays a card of that rank.
ROUNDS_TO_FLEE, ROUT_BONUS = 3, 5


@game
class Skirmish:
    class State:
        deck = secret(pile(RANKS * SUITS), pool="cards")
        hand = private(per_player(pile(HAND)), pool="cards")
        round = 0
        prize = 0
        points = per_player(0)

    def start(self, s, rng):
        s.together = True
        for rank in range(1, RANKS + 1):
            for _ in range(SUITS):
                s.deck.append(rank)
        rng.shuffle(s.deck)
        for player in range(2):
            for _ in range(HAND):
                s.hand[player].append(s.deck.pop())
        self.begin_round(s)

    def begin_round(self, s):
        s.round += 1
        s.prize = s.deck.pop()

    def legal(self, s):
        if s.round <= ROUNDS_TO_FLEE:
            yield FLEE
        for rank in range(1, RANKS + 1):
            if rank in s.hand[s.player]:
                yield rank

    def resolve(self, s, moves, rng):
        for player in range(2):
            rival, hand = 1 - player, s.hand[player]
            hand.remove(max(hand) if moves[player] == FLEE else moves[player])
            if moves[rival] == FLEE:
                s.points[player] += s.prize + ROUT_BONUS
            elif moves[player] > moves[rival]:
                s.points[player] += s.prize
        if s.round < HAND:
            self.begin_round(s)
        else:
            s.highest_wins(s.points)

    def score(self, s, player):
        return s.points[player]

    def name(self, move):
        return "flee" if move == FLEE else ("play", str(move))
