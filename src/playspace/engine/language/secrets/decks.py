"""Sort the piles of a guessed pool into decks, by what they hold in sample games."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from ..ordering import order_key
from .dealing import piles_in
from .hidden import Place, cards_of

Pile = tuple[str, int, int]  # A secret place's label, the seat, and the pile's number there.
Key = tuple[Any, ...]  # Of a card.


class Decks:
    """A pile that starts every game with the same cards is a deck by itself.

    Any other is part of the deck that has most of its cards.
    """

    def __init__(self, states: Iterable[Any], pool: list[Place]) -> None:
        self.cards: dict[Key, Any] = {}
        self.held: set[Key] = set()  # The cards that hands have had.
        self.games: dict[Pile, dict[Key, set[int]]] = defaultdict(lambda: defaultdict(set))
        self.openings: dict[Pile, set[tuple[Key, ...]]] = defaultdict(set)
        game = 0
        for s in states:
            game += s.turn == 0
            self._look_at(s, pool, game)
        self.decks: list[list[Pile]] = []
        for pile in sorted(self.games, key=lambda x: (not self._is_fixed(x), -len(self.games[x]))):
            self._assign(pile)
        self.doubt = ""  # What could not be told apart.
        self._join_lookalikes()

    def _look_at(self, s: Any, pool: list[Place], game: int) -> None:
        for place in pool:
            if place.field.hidden == "private":
                self.held.update(self._keys(place.cards(s)))
                continue
            for seat, value in enumerate(place.values(s)):
                for number, cards in enumerate(piles_in(value)):
                    pile = place.label, 0 if place.field.own else seat, number
                    keys = self._keys(cards_of(cards))
                    for key in keys:
                        self.games[pile][key].add(game)
                    if s.turn == 0:
                        self.openings[pile].add(tuple(sorted(keys)))

    def _keys(self, cards: Iterable[Any]) -> list[Key]:
        pairs = [(order_key(card), card) for card in cards if not isinstance(card, list)]
        self.cards.update(pairs)
        return [key for key, _ in pairs]

    def _is_fixed(self, pile: Pile) -> bool:
        return len(self.openings[pile]) == 1 and () not in self.openings[pile]

    def _keys_of(self, deck: Iterable[Pile]) -> set[Key]:
        return {key for pile in deck for key in self.games[pile]}

    def _assign(self, pile: Pile) -> None:
        """One that takes cards from several decks, as hands do, belongs to none."""
        keys = self._keys_of([pile])
        known = keys & self._keys_of(each for deck in self.decks for each in deck)
        if self._is_fixed(pile) or 2 * len(known) <= len(keys):
            self.decks.append([pile])
        elif deck := next((x for x in self.decks if known <= self._keys_of(x)), None):
            deck.append(pile)

    def _join_lookalikes(self) -> None:
        """A hand does not show which of two decks its card is from. Joining them leaks nothing."""
        for key in sorted(self.held):
            first, *others = [deck for deck in self.decks if key in self._keys_of(deck)] or [[]]
            for other in others:
                names = " and ".join(dict.fromkeys(label for label, *_ in first + other))
                self.doubt = f"{names} have {self.cards[key]!r:.40} in separate decks"
                self.decks.remove(other)
                first += other

    def _least_known(self) -> int:
        """The deck that most likely has cards which only hands were seen with, or 0.

        That is the one with the most cards that came up in just one game, as for a small kitty.
        """
        rare = [
            sum(len(games) == 1 for pile in deck for games in self.games[pile].values())
            for deck in self.decks
        ]
        return max(range(len(rare) + 1), key=[0, *rare].__getitem__)

    def for_redeal(self) -> tuple[Any, dict[Pile, int], int]:
        """Its `backs`, each pile's `home`, and the number of decks. See `dealing.py`."""
        numbered = [*enumerate(self.decks, 1)]
        backs = dict.fromkeys(self.held, self._least_known())
        backs |= {key: number for number, deck in numbered for key in self._keys_of(deck)}
        homes = {pile: number for number, deck in numbered for pile in deck}
        keys = sorted(backs)
        return ([self.cards[x] for x in keys], [backs[x] for x in keys]), homes, len(numbered) + 1
