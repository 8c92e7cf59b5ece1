"""Sushi Go!: all take a card at once, pass their hands on, and collect sets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, Literal

from playspace import BaseState, Chance, Row, game, per_player, private, public, read_rows, secret

Move = tuple[Any, ...]  # "take" and a card, or "take two" and both in the order they are laid.
HAND_SIZES = {2: 10, 3: 9, 4: 8, 5: 7}


@dataclass
class Diner:
    hand: list[Row] = private([], pool="cards")
    plate: list[Row] = public([])  # Taken in this round.
    puddings: list[Row] = public([])
    free_wasabi: int = 0
    points: int = 0


@game
class SushiGo:
    players: Literal[2, 3, 4, 5] = 2
    rounds: int = 3
    hand_size: int | None = None  # By default it depends on the number of players.
    wasabi_factor: int = 3
    most_maki: int = 6
    second_maki: int = 3
    pudding_points: int = 6  # Won for the most, and lost for the fewest.
    cards = read_rows(Path(__file__).parent / "cards.csv")

    class State(BaseState):
        seats = per_player(Diner())
        deck: list[Row] = secret([], pool="cards")
        discards: list[Row] = []
        round = 0
        passes = 0  # In this round.

    def dealt(self) -> int:
        return HAND_SIZES[self.players] if self.hand_size is None else self.hand_size

    def validate(self) -> str | None:
        if min(self.rounds, self.dealt()) < 1:
            return "rounds and hand_size must be at least 1"
        if self.rounds * self.players * self.dealt() > len(self.cards.deck()):
            return "there are too few cards to deal every round"
        return None

    def start(self, s: State, rng: Chance) -> None:
        s.together = True
        s.deck = self.cards.deck()
        rng.shuffle(s.deck)
        self.deal(s)

    def deal(self, s: State) -> None:
        s.round += 1
        s.passes = 0
        for diner in s.seats:
            diner.hand = sorted(s.deck.pop() for _ in range(self.dealt()))

    def legal(self, s: State) -> Iterator[Move]:
        me = s.seats[s.player]
        for card in sorted(set(me.hand)):
            yield "take", card
        if self.cards["Chopsticks"] in me.plate:
            # In the table's order wasabi is laid first, and then the better nigiri.
            for first, second in sorted(set(combinations(sorted(me.hand), 2))):
                yield "take two", first, second
                if first.kind == "wasabi" and second.kind == "nigiri":
                    yield "take two", second, first

    def resolve(self, s: State, moves: list[Move], rng: Chance) -> None:
        for player, me in enumerate(s.seats):
            match moves[player]:
                case ("take", card):
                    self.take(s, player, card)
                case ("take two", first, second):
                    self.take(s, player, first)
                    self.take(s, player, second)
                    me.plate.remove(self.cards["Chopsticks"])
                    me.hand.append(self.cards["Chopsticks"])
        if s.seats[0].hand:
            self.pass_hands(s)
        else:
            self.end_round(s)

    def take(self, s: State, player: int, card: Row) -> None:
        me = s.seats[player]
        self.award(s, player, self.worth(me, card), card.name)
        if card.kind == "wasabi":
            me.free_wasabi += 1
        elif card.kind == "nigiri" and me.free_wasabi > 0:
            me.free_wasabi -= 1
        me.hand.remove(card)
        (me.puddings if card.kind == "pudding" else me.plate).append(card)

    def worth(self, me: Diner, card: Row) -> int:
        """What a card scores as it is laid."""
        count = me.plate.count(card) + 1
        match card.kind:
            case "nigiri" if me.free_wasabi > 0:
                return card.points * self.wasabi_factor
            case "set":
                return card.points if count % max(1, card.set) == 0 else 0
            case "dumpling":
                return card.points * count if count <= card.set else 0
        return card.points

    def award(self, s: State, player: int, points: int, source: str) -> None:
        s.seats[player].points += points
        if points != 0:
            s.note(f"{source} points", player, points)

    def pass_hands(self, s: State) -> None:
        hands = [sorted(diner.hand) for diner in s.seats]
        for player, diner in enumerate(s.seats):
            diner.hand = hands[player - 1]
        s.passes += 1

    def end_round(self, s: State) -> None:
        self.score_maki(s)
        for diner in s.seats:
            s.discards += diner.plate
            diner.plate = []
            diner.free_wasabi = 0
        if s.round < self.rounds:
            self.deal(s)
        else:
            self.score_puddings(s)
            s.highest_wins([(diner.points, len(diner.puddings)) for diner in s.seats])

    def score_maki(self, s: State) -> None:
        rolls = [sum(card.rolls for card in diner.plate) for diner in s.seats]
        most, second = sorted(rolls, reverse=True)[:2]
        if most > 0:
            self.share(s, rolls, most, self.most_maki, "Maki")
        if most > second > 0:  # A tie for the most leaves no second place.
            self.share(s, rolls, second, self.second_maki, "Maki")

    def score_puddings(self, s: State) -> None:
        puddings = [len(diner.puddings) for diner in s.seats]
        if max(puddings) > min(puddings):
            self.share(s, puddings, max(puddings), self.pudding_points, "Pudding")
            if self.players > 2:
                self.share(s, puddings, min(puddings), -self.pudding_points, "Pudding")

    def share(self, s: State, counts: list[int], count: int, points: int, source: str) -> None:
        """Split points among all who have that count, and drop any remainder."""
        for player in range(self.players):
            if counts[player] == count:
                self.award(s, player, int(points / counts.count(count)), source)

    def score(self, s: State, player: int) -> int:
        return s.seats[player].points

    def redeal(self, s: State, me: int, rng: Chance) -> None:
        """A hand that `me` has passed on is known, since all that is taken from it is shown."""
        unseen = [(me + ahead) % self.players for ahead in range(s.passes + 1, self.players)]
        cards = sorted(s.deck + [card for player in unseen for card in s.seats[player].hand])
        rng.shuffle(cards)
        for player in unseen:
            s.seats[player].hand = sorted([cards.pop() for _ in s.seats[player].hand])
        s.deck = cards

    def invariant(self, s: State) -> bool:
        held = [card for each in s.seats for card in each.hand + each.plate + each.puddings]
        return Counter(s.deck + s.discards + held) == Counter(self.cards.deck())

    def bot(self, s: State) -> Move:
        me = s.seats[s.player]
        return max(self.legal(s), key=lambda move: self.merit(me, move))

    def merit(self, me: Diner, move: Move) -> float:
        match move:
            case ("take two", first, second):
                return self.promise(me, first) + self.promise(me, second) - 1
        return self.promise(me, move[1])

    def promise(self, me: Diner, card: Row) -> float:
        """What a card scores now, or a guess at what it will while there are picks to come."""
        to_come = (len(me.hand) - 1) / self.dealt()
        match card.kind:
            case "set" if self.worth(me, card) == 0:
                missing = max(1, card.set) - me.plate.count(card) % max(1, card.set)
                return to_come * card.points / missing
            case "dumpling":
                return self.worth(me, card) + to_come
            case "wasabi" if me.free_wasabi == 0:
                return 2 * to_come * (self.wasabi_factor - 1)
            case "maki":
                return card.rolls * self.most_maki / 7
            case "pudding":
                return self.pudding_points / 3
        return self.worth(me, card)

    def is_announced(self, s: State, move: Move) -> bool:
        return True

    def draw(self, s: State) -> str:
        lines = [f"round {s.round}"]
        for player, diner in enumerate(s.seats):
            lines += [f"seat {player}: {diner.points} points, {len(diner.puddings)} puddings"]
            lines += [f"  hand {diner.hand}", f"  plate {diner.plate}"]
        return "\n".join(lines)
