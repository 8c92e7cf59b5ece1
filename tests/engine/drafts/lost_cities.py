"""Lost Cities, by Reiner Knizia. Two explorers lay rising cards on five expeditions."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from playspace import game, per_player, private, secret

COLOURS = ("yellow", "blue", "white", "green", "red")
WAGER = 0


@dataclass(frozen=True, order=True)
class Card:
    colour: str
    value: int = WAGER

    @property
    def is_wager(self) -> bool:
        return self.value == WAGER

    def follows(self, pile: list[Card]) -> bool:
        return not pile or self.value >= pile[-1].value

    def __str__(self) -> str:
        return f"{self.colour} {'wager' if self.is_wager else self.value}"


class Tally(NamedTuple):
    points: int
    multiplier: int
    bonus: int


def full_deck(wagers: int = 3) -> list[Card]:
    deck = []
    for colour in COLOURS:
        deck.extend(Card(colour) for _ in range(wagers))
        deck.extend(Card(colour, value) for value in range(2, 11))
    return deck


def empty_piles() -> dict[str, list[Card]]:
    return {colour: [] for colour in COLOURS}


@game
class LostCities:
    rounds: int = 3
    hand_size: int = 8
    expedition_cost: int = 20
    long_bonus: int = 20

    class State:
        deck = secret([])
        hands = private(per_player([]))
        expeditions = per_player(empty_piles())
        discards = empty_piles()
        totals = per_player(0)
        round = 0
        must_draw = False
        just_discarded = None

    def start(self, s, rng):
        self.deal(s, rng)

    def deal(self, s, rng):
        deck = full_deck()
        rng.shuffle(deck)
        for p in range(self.players):
            s.hands[p] = sorted(deck[: self.hand_size])
            del deck[: self.hand_size]
            s.expeditions[p] = empty_piles()
        s.deck = deck
        for pile in s.discards.values():
            pile.clear()
        s.round += 1

    def legal(self, s):
        if s.must_draw:
            moves = [("draw", "deck")]
            moves += [
                ("draw", colour)
                for colour, pile in s.discards.items()
                if pile and colour != s.just_discarded
            ]
            return moves
        mine = s.expeditions[s.player]
        cards = list(dict.fromkeys(s.hands[s.player]))
        plays = [("play", card) for card in cards if card.follows(mine[card.colour])]
        return plays + [("discard", card) for card in cards]

    def play(self, s, move, rng):
        action, what = move
        hand = s.hands[s.player]
        if action == "draw":
            source = s.deck if what == "deck" else s.discards[what]
            hand.append(source.pop())
            hand.sort()
            s.must_draw, s.just_discarded = False, None
            s.next_player()
            if not s.deck:
                self.finish_round(s, rng)
            return

        hand.remove(what)
        if action == "play":
            s.expeditions[s.player][what.colour].append(what)
        else:
            s.discards[what.colour].append(what)
            s.just_discarded = what.colour
        s.must_draw = True

    def tally(self, pile: list[Card]) -> Tally:
        return Tally(
            points=sum(card.value for card in pile) - self.expedition_cost,
            multiplier=1 + len([card for card in pile if card.is_wager]),
            bonus=self.long_bonus if len(pile) >= 8 else 0,
        )

    def on_table(self, s, player) -> int:
        started = filter(None, s.expeditions[player].values())
        return sum(t.points * t.multiplier + t.bonus for t in map(self.tally, started))

    def finish_round(self, s, rng):
        for p in range(self.players):
            s.totals[p] += self.on_table(s, p)
            for colour, pile in s.expeditions[p].items():
                if pile and self.tally(pile).points < 0:
                    s.note(f"lost money on {colour}", p)
            s.expeditions[p] = empty_piles()
        if s.round == self.rounds:
            s.highest_wins(s.totals)
        else:
            s.player = s.totals.index(max(s.totals))
            self.deal(s, rng)

    def score(self, s, player):
        return s.totals[player] + self.on_table(s, player)

    def bot(self, s):
        """Play the card that skips the fewest numbers, or else throw the lowest away."""
        if s.must_draw:
            return "draw", "deck"
        mine = s.expeditions[s.player]

        def gap(card):
            pile = mine[card.colour]
            return card.value - (pile[-1].value if pile else 1)

        playable = [card for card in s.hands[s.player] if card.follows(mine[card.colour])]
        best = min(playable, key=gap, default=None)
        if best is not None and gap(best) <= 3:
            return "play", best
        return "discard", min(s.hands[s.player], key=lambda card: (card in playable, card.value))
