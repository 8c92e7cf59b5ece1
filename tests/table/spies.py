"""Every card has a name of its own, and the rules are as careless with them as they can be."""

from dataclasses import dataclass

from playspace import game, per_player, private, secret


@dataclass(frozen=True)
class Card:
    name: str
    worth: int


CARDS = [Card(f"agent{number:02}", number) for number in range(1, 31)]


@game
class Spies:
    """Bury a card or show one, in turn. Then all bury one at once, and then their last in turn."""

    players: int = 3

    class State:
        deck = secret([], pool="cards")
        hands = private(per_player([]), pool="cards")
        buried = private(per_player([]), pool="cards")
        shown = []

    def start(self, s, rng):
        s.deck = list(CARDS)
        rng.shuffle(s.deck)
        for player, hand in enumerate(s.hands):
            hand.extend(s.deck.pop() for _ in range(4))
            s.note(f"led by {hand[0].name}", player)

    def legal(self, s):
        hand = s.hands[s.player]
        verbs = ["bury", "show"] if len(hand) > 2 else ["bury"]
        return [(verb, card) for verb in verbs for card in hand]

    def play(self, s, move, rng):
        self.lay(s, s.player, move)
        s.next_player()
        s.together = all(len(hand) == 2 for hand in s.hands)
        if not any(s.hands):
            s.highest_wins([self.score(s, player) for player in range(self.players)])

    def resolve(self, s, moves, rng):
        for player, move in enumerate(moves):
            self.lay(s, player, move)
        s.together = False

    def lay(self, s, player, move):
        verb, card = move
        s.note(f"{card.name} laid", player)
        s.hands[player].remove(card)
        (s.buried[player] if verb == "bury" else s.shown).append(card)

    def score(self, s, player):
        return 1000 * sum(card.worth for card in s.buried[player])

    def draw(self, s):
        piles = [s.deck, s.shown, *s.hands, *s.buried]
        return "\n".join(", ".join(card.name for card in pile) for pile in piles)
