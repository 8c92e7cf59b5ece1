"""Love Letter: hold one card, knock rivals out, and end the round with the highest."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from playspace import BaseState, Chance, Row, game, per_player, private, public, read_rows, secret

Move = tuple[Any, ...]  # "play" and a card, then perhaps a seat, and for a Guard the guess.
TOKENS_TO_WIN = {2: 7, 3: 5, 4: 4}
FACE_UP_FOR_TWO = 3


@dataclass
class Suitor:
    hand: list[Row] = private([], pool="cards")  # Empty once they are out of the round.
    knows: list[Row | None] = private([])  # By seat: a card that they know to be in that hand.
    discards: list[Row] = public([])
    is_protected: bool = False
    tokens: int = 0


@game
class LoveLetter:
    players: Literal[2, 3, 4] = 2
    tokens: int | None = None  # To win. By default it depends on the number of players.
    cards = read_rows(Path(__file__).parent / "cards.csv")

    class State(BaseState):
        seats = per_player(Suitor())
        deck: list[Row] = secret([], pool="cards")
        face_down: list[Row] = secret([], pool="cards")
        face_up: list[Row] = public([])

    def validate(self) -> str | None:
        if self.tokens is not None and self.tokens < 1:
            return "tokens must be at least 1"
        if len(self.cards.deck()) < self.players + FACE_UP_FOR_TWO + 2:
            return "there are too few cards to deal a round"
        return None

    def start(self, s: State, rng: Chance) -> None:
        self.deal(s, 0, rng)

    def deal(self, s: State, first: int, rng: Chance) -> None:
        s.deck = self.cards.deck()
        rng.shuffle(s.deck)
        s.face_down = [s.deck.pop()]
        s.face_up = [s.deck.pop() for _ in range(FACE_UP_FOR_TWO if self.players == 2 else 0)]
        for each in s.seats:
            each.hand = [s.deck.pop()]
            each.knows = [None] * self.players
            each.discards = []
            each.is_protected = False
        s.player = first
        s.seats[first].hand.append(s.deck.pop())

    def legal(self, s: State) -> Iterator[Move]:
        hand = s.seats[s.player].hand
        names = [card.name for card in hand]
        if "Countess" in names and ("King" in names or "Prince" in names):
            yield "play", self.cards["Countess"]
            return
        rivals = [p for p in self.still_in(s) if p != s.player and not s.seats[p].is_protected]
        for card in sorted(set(hand)):
            match card.name:
                case "Guard" if rivals:
                    guesses = [guess for guess in self.cards.values() if guess != card]
                    yield from (("play", card, p, guess) for p in rivals for guess in guesses)
                case "Priest" | "Baron" | "King" if rivals:
                    yield from (("play", card, p) for p in rivals)
                case "Prince":
                    yield from (("play", card, p) for p in [*rivals, s.player])
                case _:
                    yield "play", card

    def play(self, s: State, move: Move, rng: Chance) -> None:
        self.discard(s, s.player, move[1])
        match move:
            case (_, card, target, guess):
                if guess in s.seats[target].hand:
                    self.knock_out(s, target, card)
            case (_, card, target):
                self.aim(s, card, target)
            case (_, card) if card.name == "Handmaid":
                s.seats[s.player].is_protected = True
        if s.deck and len(self.still_in(s)) > 1:
            self.next_turn(s)
        else:
            self.end_round(s, rng)

    def aim(self, s: State, card: Row, target: int) -> None:
        me, them = s.seats[s.player], s.seats[target]
        match card.name:
            case "Priest":
                me.knows[target] = them.hand[0]
            case "Baron":
                self.show_each_other(s, target)
                if me.hand[0].rank > them.hand[0].rank:
                    self.knock_out(s, target, card)
                elif me.hand[0].rank < them.hand[0].rank:
                    self.knock_out(s, s.player, card)
            case "Prince":
                lost = them.hand[0]
                self.discard(s, target, lost)
                if lost.name != "Princess":
                    them.hand.append(s.deck.pop() if s.deck else s.face_down.pop())
            case "King":
                me.hand, them.hand = them.hand, me.hand
                for each in s.seats:
                    knows = each.knows
                    knows[s.player], knows[target] = knows[target], knows[s.player]
                self.show_each_other(s, target)

    def show_each_other(self, s: State, target: int) -> None:
        me, them = s.seats[s.player], s.seats[target]
        me.knows[target] = them.hand[0]
        them.knows[s.player] = me.hand[0]

    def discard(self, s: State, player: int, card: Row) -> None:
        self.lay_down(s, player, card)
        if card.name == "Princess":
            self.knock_out(s, player, card)

    def lay_down(self, s: State, player: int, card: Row) -> None:
        s.seats[player].hand.remove(card)
        s.seats[player].discards.append(card)
        for each in s.seats:
            if each.knows[player] == card:
                each.knows[player] = None

    def knock_out(self, s: State, player: int, cause: Row) -> None:
        s.note(f"knocked out by {cause.name}", player)
        if s.seats[player].hand:
            self.lay_down(s, player, s.seats[player].hand[0])

    def still_in(self, s: State) -> list[int]:
        return [player for player in range(self.players) if s.seats[player].hand]

    def next_turn(self, s: State) -> None:
        s.next_player()
        while not s.seats[s.player].hand:
            s.next_player()
        s.seats[s.player].is_protected = False
        s.seats[s.player].hand.append(s.deck.pop())

    def strength(self, suitor: Suitor) -> tuple[int, int]:
        """The card in hand decides a round, and then the discards."""
        return suitor.hand[0].rank, sum(card.rank for card in suitor.discards)

    def end_round(self, s: State, rng: Chance) -> None:
        left = self.still_in(s)
        best = max(self.strength(s.seats[player]) for player in left)
        winners = [player for player in left if self.strength(s.seats[player]) == best]
        for player in winners:
            s.seats[player].tokens += 1
            s.note("token as the last one in" if len(left) == 1 else "token by rank", player)
        tokens = [each.tokens for each in s.seats]
        if max(tokens) >= (self.tokens or TOKENS_TO_WIN[self.players]):
            s.highest_wins(tokens)
        else:
            self.deal(s, rng.choice(winners), rng)

    def score(self, s: State, player: int) -> int:
        return s.seats[player].tokens

    def unseen(self, s: State, me: int) -> list[Row]:
        """Sorted, so that it tells nothing of where the cards lie."""
        held = [card for p in range(self.players) if p != me for card in s.seats[p].hand]
        return sorted(s.deck + s.face_down + held)

    def redeal(self, s: State, me: int, rng: Chance) -> None:
        """A card that `me` has seen stays in its hand. What rivals have seen is wiped."""
        cards, knows = self.unseen(s, me), s.seats[me].knows
        rivals = [player for player in range(self.players) if player != me]
        for player in rivals:
            if (known := knows[player]) is not None:
                cards.remove(known)
        rng.shuffle(cards)
        for player in rivals:
            rival, known = s.seats[player], knows[player]
            kept = [] if known is None else [known]
            rival.hand = kept + [cards.pop() for _ in range(len(rival.hand) - len(kept))]
            rival.knows = [None] * self.players
        s.face_down = [cards.pop() for _ in s.face_down]
        s.deck = cards

    def invariant(self, s: State) -> bool:
        held = [card for each in s.seats for card in each.hand + each.discards]
        return Counter(s.deck + s.face_down + s.face_up + held) == Counter(self.cards.deck())

    def bot(self, s: State) -> Move:
        unseen = self.unseen(s, s.player)
        return max(self.legal(s), key=lambda move: self.merit(s, move, unseen))

    def merit(self, s: State, move: Move, unseen: list[Row]) -> float:
        """Keep the higher card, unless the other is likely to knock a rival out."""
        me, card = s.seats[s.player], move[1]
        kept = me.hand[1] if me.hand[0] == card else me.hand[0]
        if card.name == "Princess":
            return -100
        if len(move) == 2:
            return kept.rank + (4 if card.name == "Handmaid" else 0)
        if move[2] == s.player:
            return -100 if kept.name == "Princess" else 0
        known = me.knows[move[2]]
        possible = unseen if known is None else [known]
        match card.name:
            case "Guard":
                knockouts = possible.count(move[3])
            case "Baron":
                wins = sum(kept.rank > each.rank for each in possible)
                knockouts = wins - 2 * sum(kept.rank < each.rank for each in possible)
            case "Prince":
                knockouts = sum(each.name == "Princess" for each in possible)
            case _:
                knockouts = 0
        return kept.rank + 10 * knockouts / len(possible)

    def name(self, move: Move) -> Move:
        match move:
            case (verb, card, target, guess):
                return verb, card, f"on seat {target}, guessing {guess}"
            case (verb, card, target):
                return verb, card, f"on seat {target}"
        return move

    def is_announced(self, s: State, move: Move) -> bool:
        return True

    def draw(self, s: State) -> str:
        lines = [f"{len(s.deck)} in the deck, face down {s.face_down}, face up {s.face_up}"]
        for player, each in enumerate(s.seats):
            status = ", protected" if each.is_protected else ""
            cards = f"hand {each.hand}, discards {each.discards}"
            lines += [f"seat {player}: {each.tokens} tokens, {cards}{status}"]
        return "\n".join(lines)
