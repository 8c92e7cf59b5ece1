"""The bot's preferences, and the two strategies by which others are usually measured."""

from typing import Any

from playspace import Chance, Row, agent

from .state import Move, Table


def merit(s: Table, move: Move, provinces: int) -> float:
    """Money, with a few cards that draw. Ending or passing has a merit of 0."""
    match move:
        case ("buy" | "gain", card):
            return card.cost + card.attack / 2 if is_wanted(s, card, provinces) else card.points - 9
        case ("play" | "reveal", card):
            return 1 + card.cost + 10 * card.actions
        case ("put back", card):
            return card.coins + card.cards - 1.5
        case ("discard", card):
            return 0.5 - card.coins - card.cards
        case ("trash", card):
            return -card.cost - card.points
    return 0


def is_wanted(s: Table, card: Row, provinces: int) -> bool:
    if card.type == "Action":
        owned = s.seats[s.player].owned()
        has_room = sum(each.type == "Action" for each in owned) < len(owned) // 10
        return has_room and card.cards + card.attack >= 3
    if card.type == "Victory":
        return card.name == "Province" or provinces <= card.points + 1
    return card.coins > 1


@agent
class BigMoney:
    """Buys a Province, or else a Gold, or else a Silver."""

    def wishes(self, s: Table) -> list[str]:
        return ["Province", "Gold", "Silver"]

    def choose(self, game: Any, s: Table, moves: list[Move], rng: Chance) -> Move:
        if s.steps or not s.is_buying:
            return game.bot(s)
        for name in self.wishes(s):
            if ("buy", game.cards[name]) in moves:
                return ("buy", game.cards[name])
        return ("end turn",)


@agent
class Smithy(BigMoney):
    """Big Money that buys a Smithy whenever it has exactly 4 coins."""

    def wishes(self, s: Table) -> list[str]:
        return ["Smithy", "Silver"] if s.coins == 4 else ["Province", "Gold", "Silver"]
