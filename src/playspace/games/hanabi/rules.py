"""Hanabi: build fireworks together, from hands that all can see but their holders."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal

from playspace import BaseState, Chance, Row, game, per_player, private, read_rows, secret

# "play" or "discard" and a place in the hand, oldest first. Or a hint: what it tells, and to whom.
Move = tuple[Any, ...]
HAND_SIZES = {2: 5, 3: 5, 4: 4, 5: 4}
LARGEST_HAND = 8  # Beyond this, `redeal` needs too many tries.


@game
class Hanabi:
    players: Literal[2, 3, 4, 5] = 2
    colours: int = 5
    ranks: int = 5
    hand_size: int | None = None  # By default it depends on the number of players.
    hint_tokens: int = 8
    fuse_tokens: int = 3
    cards = read_rows(Path(__file__).parent / "cards.csv")
    pack: list[Row]  # From `prepare`.

    class State(BaseState):
        # A private field is seen by its owner, so each player holds their view of the other hands.
        sees: list[list[list[Row]]] = private(per_player([]))
        could_be: list[list[list[Row]]] = per_player([])  # For each card held: what hints allow.
        deck: list[Row] = secret([])
        discards: list[Row] = []
        fireworks: dict[str, int] = {}
        hints = 0
        fuses = 0
        last_turns = 0  # Taken since the deck ran out.

    def dealt(self) -> int:
        return HAND_SIZES[self.players] if self.hand_size is None else self.hand_size

    def validate(self) -> str | None:
        colours, ranks = len(set(self.cards.column("colour"))), max(self.cards.column("rank"))
        if not (1 <= self.colours <= colours and 1 <= self.ranks <= ranks):
            return f"colours must be from 1 to {colours}, and ranks from 1 to {ranks}"
        if not 1 <= self.dealt() <= LARGEST_HAND:
            return f"hand_size must be from 1 to {LARGEST_HAND}"
        if self.hint_tokens < 0 or self.fuse_tokens < 1:
            return "hint_tokens must be at least 0, and fuse_tokens at least 1"
        if self.players * self.dealt() > len(self.prepare()["pack"]):
            return "there are too few cards to deal the hands"
        return None

    def prepare(self) -> dict[str, list[Row]]:
        """With fewer ranks, the highest that is left has one copy, unless it is the 1."""
        colours = [*dict.fromkeys(self.cards.column("colour"))][: self.colours]
        is_cut = 1 < self.ranks < max(self.cards.column("rank"))
        pack = []
        for card in self.cards.values():
            if card.colour in colours and card.rank <= self.ranks:
                pack += [card] * (1 if is_cut and card.rank == self.ranks else card.copies)
        return {"pack": pack}

    def start(self, s: State, rng: Chance) -> None:
        s.deck = list(self.pack)
        rng.shuffle(s.deck)
        s.fireworks = {card.colour: 0 for card in self.pack}
        s.hints, s.fuses = self.hint_tokens, self.fuse_tokens
        for player in range(self.players):
            s.sees[player] = [[] for _ in range(self.players)]
        for player in range(self.players):
            for _ in range(self.dealt()):
                self.draw_card(s, player)

    def others(self, player: int) -> list[int]:
        return [(player + ahead) % self.players for ahead in range(1, self.players)]

    def hand(self, s: State, player: int) -> list[Row]:
        """As the player's neighbour sees it."""
        return s.sees[player - 1][player]

    def set_hand(self, s: State, player: int, cards: list[Row]) -> None:
        for other in self.others(player):
            s.sees[other][player] = list(cards)

    def draw_card(self, s: State, player: int) -> None:
        self.set_hand(s, player, [*self.hand(s, player), s.deck.pop()])
        s.could_be[player].append(sorted(set(self.pack)))

    def give_up(self, s: State, place: int) -> Row:
        """Take a card from the mover's hand, and replace it if the deck allows."""
        hand = list(self.hand(s, s.player))
        card = hand.pop(place)
        self.set_hand(s, s.player, hand)
        s.could_be[s.player].pop(place)
        if s.deck:
            self.draw_card(s, s.player)
        return card

    def legal(self, s: State) -> Iterator[Move]:
        for place in range(len(s.could_be[s.player])):
            yield "play", place
            if s.hints < self.hint_tokens:
                yield "discard", place
        if s.hints > 0:
            for other in self.others(s.player):
                hand = s.sees[s.player][other]
                for colour in sorted({card.colour for card in hand}):
                    yield "hint colour", colour, other
                for rank in sorted({card.rank for card in hand}):
                    yield "hint rank", rank, other

    def play(self, s: State, move: Move, rng: Chance) -> None:
        if not s.deck:
            s.last_turns += 1
        match move:
            case ("play", place):
                self.launch(s, self.give_up(s, place))
            case ("discard", place):
                s.discards.append(self.give_up(s, place))
                s.hints += 1
            case (_, _, other):
                s.hints -= 1
                for place, card in enumerate(self.hand(s, other)):
                    s.could_be[other][place] = self.narrowed(s.could_be[other][place], card, move)
        best = self.colours * self.ranks
        if s.fuses == 0 or self.score(s, 0) == best or s.last_turns == self.players:
            s.over = True
            for player in range(self.players):
                s.reward[player] = self.score(s, player) / best
        s.next_player()

    def launch(self, s: State, card: Row) -> None:
        if not self.is_playable(s, card):
            s.note("misfire")
            s.discards.append(card)
            s.fuses -= 1
            return
        s.note(f"{card.colour} launched")
        s.fireworks[card.colour] += 1
        if card.rank == self.ranks:
            s.hints = min(s.hints + 1, self.hint_tokens)

    def is_playable(self, s: State, card: Row) -> bool:
        return card.rank == s.fireworks[card.colour] + 1

    def narrowed(self, could_be: list[Row], card: Row, hint: Move) -> list[Row]:
        """A hint tells of every card in the hand, whether it points to that card or not."""
        return [each for each in could_be if is_meant(each, hint) == is_meant(card, hint)]

    def score(self, s: State, player: int) -> int:
        return sum(s.fireworks.values()) if s.fuses > 0 else 0

    def redeal(self, s: State, me: int, rng: Chance) -> None:
        """Every hand that the hints allow is as likely as the unseen cards make it."""
        unseen = sorted(s.deck + self.hand(s, me))
        allowed = [[i for i, card in enumerate(unseen) if card in each] for each in s.could_be[me]]
        picks = [rng.choice(each) for each in allowed]
        while len(set(picks)) < len(picks):  # One card cannot be in two places.
            picks = [rng.choice(each) for each in allowed]
        self.set_hand(s, me, [unseen[i] for i in picks])
        s.deck = [card for i, card in enumerate(unseen) if i not in picks]
        rng.shuffle(s.deck)

    def invariant(self, s: State) -> bool:
        held = [card for player in range(self.players) for card in self.hand(s, player)]
        played = [card for card in set(self.pack) if card.rank <= s.fireworks[card.colour]]
        return Counter(s.deck + s.discards + held + played) == Counter(self.pack)

    def bot(self, s: State) -> Move:
        return max(self.legal(s), key=lambda move: self.merit(s, move))

    def merit(self, s: State, move: Move) -> float:
        """Play what is sure, or else hint at what is playable, or else discard."""
        match move:
            case ("play", place):
                chance = self.playable_share(s, s.could_be[s.player][place])
                return 10 if chance == 1 else chance - 2
            case ("discard", place):
                could_be = s.could_be[s.player][place]
                is_spent = all(card.rank <= s.fireworks[card.colour] for card in could_be)
                return 0.1 if is_spent else len(could_be) / 1000
        other, gain = move[2], 0.0
        for card, could_be in zip(s.sees[s.player][other], s.could_be[other], strict=True):
            if self.is_playable(s, card):
                after = self.narrowed(could_be, card, move)
                gain += self.playable_share(s, after) - self.playable_share(s, could_be)
        return gain

    def playable_share(self, s: State, cards: list[Row]) -> float:
        return sum(self.is_playable(s, card) for card in cards) / len(cards)

    def name(self, move: Move) -> Move:
        match move:
            case (hint, told, other):
                return hint, told, f"to seat {other}"
        return move[0], f"place {move[1]}"

    def draw(self, s: State) -> str:
        fireworks = ", ".join(f"{colour} {height}" for colour, height in s.fireworks.items())
        lines = [f"{fireworks}; {s.hints} hints, {s.fuses} fuses, {len(s.deck)} in the deck"]
        for player in range(self.players):
            held = zip(self.hand(s, player), s.could_be[player], strict=True)
            lines += [f"seat {player}: " + ", ".join(f"{x} (1 of {len(y)})" for x, y in held)]
        return "\n".join([*lines, "discards: " + ", ".join(map(str, sorted(s.discards)))])


def is_meant(card: Row, hint: Move) -> bool:
    return card.colour == hint[1] if hint[0] == "hint colour" else card.rank == hint[1]
