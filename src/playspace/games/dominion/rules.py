"""Dominion: build a deck from ten kingdom cards, and own the most points at the end."""

from collections import Counter
from typing import Literal

from playspace import Chance, Row, game

from .agents import merit
from .kingdom import Kingdom, offer
from .state import Move, Table, transfer, transfer_all

KINGDOM_PILES = 10
KINGDOMS = {
    "random": "",
    "first_game": "Cellar,Market,Merchant,Militia,Mine,Moat,Remodel,Smithy,Village,Workshop",
}


@game
class Dominion(Kingdom):
    players: Literal[2, 3, 4] = 2
    kingdom: str = "random"  # One of KINGDOMS, or names with commas. The rest of ten are drawn.
    hand_size: int = 5
    piles_to_end: int = 3
    most_turns: int = 100  # For each player. The printed game has no end if nobody buys.
    move_limit: int = 10_000

    State = Table
    chosen: list[Row]  # From `prepare`.

    def chosen_names(self) -> list[str]:
        names = KINGDOMS.get(self.kingdom, self.kingdom).split(",")
        return sorted({name.strip() for name in names} - {""})

    def validate(self) -> str | None:
        for name in self.chosen_names():
            if name not in self.cards or not self.cards[name].kingdom:
                return f"kingdom takes {', '.join(KINGDOMS)} or kingdom cards, not {name!r}"
        if not len(self.chosen_names()) <= KINGDOM_PILES <= sum(self.cards.column("kingdom")):
            return f"a kingdom has {KINGDOM_PILES} cards"
        if min(self.hand_size, self.piles_to_end, self.most_turns) < 1:
            return "hand_size, piles_to_end and most_turns must be at least 1"
        return None

    def prepare(self) -> dict[str, list[Row]]:
        return {"chosen": [self.cards[name] for name in self.chosen_names()]}

    def start(self, s: Table, rng: Chance) -> None:
        basic = [card for card in self.cards.values() if not card.kingdom]
        others = [card for card in self.cards.values() if card.kingdom and card not in self.chosen]
        drawn = rng.sample(others, KINGDOM_PILES - len(self.chosen))
        s.supply = {card: self.pile_size(card) for card in sorted(basic + self.chosen + drawn)}
        for me in s.seats:
            me.discard = self.cards.deck("start")
            me.draw(self.hand_size, me.hand, rng)
        self.advance(s, rng)

    def pile_size(self, card: Row) -> int:
        if card.type == "Victory":
            return card.pile * 2 // 3 if self.players == 2 else card.pile
        if card.type == "Curse":
            return card.pile * (self.players - 1)
        return max(0, card.pile - card.start * self.players)

    def legal(self, s: Table) -> list[Move]:
        if s.steps:
            return self.options(s, s.steps[-1])
        if s.is_buying:
            return [*[("buy", card) for card in s.on_sale(s.coins)], ("end turn",)]
        return [*offer("play", s.seats[s.active].hand, "Action"), ("end actions",)]

    def play(self, s: Table, move: Move, rng: Chance) -> None:
        me = s.seats[s.player]
        match move:
            case ("pass", _):
                self.finish(s, s.steps.pop(), rng)
            case (verb, card) if s.steps:
                self.answer(s, s.steps.pop(), verb, card)
            case ("play", card):
                s.actions -= 1
                transfer(card, me.hand, me.in_play)
                self.take_effect(s, card, rng)
            case ("end actions",):
                self.play_treasures(s)
            case ("buy", card):
                s.buys -= 1
                s.coins -= card.cost
                s.gain(card, me.discard)
        if move[0] == "end turn" or s.buys == 0:
            self.clean_up(s, rng)
        self.advance(s, rng)

    def advance(self, s: Table, rng: Chance) -> None:
        """Do all that needs no choice, and find who chooses next."""
        while s.steps and not self.options(s, s.steps[-1]):
            self.finish(s, s.steps.pop(), rng)
        s.player = s.steps[-1].player if s.steps else s.active
        can_act = s.actions > 0 and any(card.type == "Action" for card in s.seats[s.active].hand)
        if not s.steps and not s.is_buying and not can_act:
            self.play_treasures(s)

    def play_treasures(self, s: Table) -> None:
        me = s.seats[s.active]
        s.is_buying = True
        if self.cards["Silver"] in me.hand:
            s.coins += s.silver_bonus
        for card in [card for card in me.hand if card.type == "Treasure"]:
            transfer(card, me.hand, me.in_play)
            s.coins += card.coins

    def clean_up(self, s: Table, rng: Chance) -> None:
        me = s.seats[s.active]
        transfer_all(me.in_play, me.discard)
        transfer_all(me.hand, me.discard)
        me.draw(self.hand_size, me.hand, rng)
        me.turns += 1
        s.active = (s.active + 1) % self.players
        s.is_buying, s.actions, s.buys, s.coins, s.silver_bonus = False, 1, 1, 0, 0
        if s.supply[self.cards["Province"]] == 0:
            self.end(s, "ended by provinces")
        elif s.empty_piles() >= self.piles_to_end:
            self.end(s, "ended by piles")
        elif s.seats[s.active].turns == self.most_turns:
            self.end(s, "ended by most_turns")

    def end(self, s: Table, cause: str) -> None:
        s.note(cause)
        for player in range(self.players):
            owned = s.seats[player].owned()
            for card in owned:
                if card.points:
                    s.note(f"{card.name} points", player, self.points(card, len(owned)))
        s.highest_wins([(self.score(s, p), -s.seats[p].turns) for p in range(self.players)])

    def points(self, card: Row, owned: int) -> int:
        if card.name == "Gardens":
            return card.points * (owned // max(1, card.amount))
        return card.points

    def score(self, s: Table, player: int) -> int:
        owned = s.seats[player].owned()
        return sum(self.points(card, len(owned)) for card in owned)

    def is_reaction(self, s: Table, move: Move) -> bool:
        return s.player != s.active

    def invariant(self, s: Table) -> bool:
        found = Counter(s.supply) + Counter(s.trash + [c for me in s.seats for c in me.owned()])
        piles = Counter({card: self.pile_size(card) for card in s.supply})
        return found == piles + Counter(self.cards.deck("start") * self.players)

    def bot(self, s: Table) -> Move:
        provinces = s.supply[self.cards["Province"]]
        return max(self.legal(s), key=lambda move: merit(s, move, provinces))

    def draw(self, s: Table) -> str:
        lines = [f"supply: {s.supply}", f"{s.actions} actions, {s.buys} buys, {s.coins} coins"]
        for p, me in enumerate(s.seats):
            lines += [f"seat {p}: {self.score(s, p)} points, hand {me.hand}, in play {me.in_play}"]
        return "\n".join(lines)
