"""What lies on the table."""

from dataclasses import dataclass
from typing import Any

from playspace import BaseState, Chance, Row, per_player, private, public, secret

Move = tuple[Any, ...]


def transfer(card: Row, source: list[Row], target: list[Row]) -> None:
    source.remove(card)
    target.append(card)


def transfer_all(source: list[Row], target: list[Row]) -> None:
    target.extend(source)
    source.clear()


@dataclass
class Player:
    deck: list[Row] = secret([], pool="cards", own=True)
    on_deck: list[Row] = private([], pool="cards", own=True)  # Put there, so its owner knows them.
    hand: list[Row] = private([], pool="cards", own=True)
    aside: list[Row] = private([], pool="cards", own=True)
    in_play: list[Row] = public([])
    discard: list[Row] = public([])
    turns: int = 0

    def draw(self, count: int, target: list[Row], rng: Chance) -> int:
        """It returns how many cards there were to draw."""
        for drawn in range(count):
            if not self.on_deck and not self.deck:
                transfer_all(self.discard, self.deck)
                rng.shuffle(self.deck)
            if not self.on_deck and not self.deck:
                return drawn
            target.append(self.on_deck.pop() if self.on_deck else self.deck.pop())
        return count

    def owned(self) -> list[Row]:
        return self.deck + self.on_deck + self.hand + self.aside + self.in_play + self.discard


@dataclass(frozen=True)
class Step:
    """A part of a card's rule that is yet to be carried out."""

    task: str
    card: Row
    player: int
    amount: int


class Table(BaseState):
    seats = per_player(Player())
    supply: dict[Row, int] = {}
    trash: list[Row] = []
    steps: list[Step] = []  # A stack: the last is done first.
    active = 0  # Whose turn it is. In an attack, `player` is the victim.
    is_buying = False
    actions = 1
    buys = 1
    coins = 0
    silver_bonus = 0

    def push(self, task: str, card: Row, player: int, amount: int = 0) -> None:
        self.steps.append(Step(task, card, player, amount))

    def gain(self, card: Row, target: list[Row]) -> None:
        if self.supply[card] > 0:
            self.supply[card] -= 1
            target.append(card)

    def on_sale(self, most: int) -> list[Row]:
        return [card for card, left in self.supply.items() if left > 0 and card.cost <= most]

    def empty_piles(self) -> int:
        return sum(left == 0 for left in self.supply.values())
