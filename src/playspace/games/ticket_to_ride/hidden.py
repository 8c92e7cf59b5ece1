"""Deal again all that one player cannot see. It forgets which face-up cards rivals took."""

from typing import Any

from playspace import Chance

from .cards import pour, take
from .state import Table


def redeal_cards(game: Any, s: Table, me: int, rng: Chance) -> None:
    for rival in range(game.players):
        if rival != me:
            game.held[rival] = sum(s.hand[rival])
            pour(s.hand[rival], s.deck)
    for rival in range(game.players):
        if rival != me:
            for _ in range(game.held[rival]):
                s.hand[rival][take(s.deck, rng)] += 1


def redeal_tickets(game: Any, s: Table, me: int, rng: Chance) -> None:
    """A rival who was dealt a long ticket has kept it or returned it."""
    list_unseen(game, s, me)
    rng.shuffle(game.shorts)
    rng.shuffle(game.longs)
    for place in range(len(s.ticket_deck)):
        s.ticket_deck[place] = game.shorts.pop()
    for place in range(len(s.long_deck)):
        s.long_deck[place] = game.longs.pop()
    for rival in range(game.players):
        kept, returned = s.tickets[rival], s.returned[rival]
        dealt = 0 if rival == me else len(kept) + len(returned)
        long = rng.below(dealt) if dealt and game.longs else dealt
        for place in range(dealt):
            ticket = game.longs.pop() if place == long else game.shorts.pop()
            if place < len(kept):
                kept[place] = ticket
            else:
                returned[place - len(kept)] = ticket


def list_unseen(game: Any, s: Table, me: int) -> None:
    """In the board's order, so that nothing depends on where they really lie."""
    for ticket in range(len(game.seen)):
        game.seen[ticket] = 0
    for ticket in s.tickets[me]:
        game.seen[ticket] = 1
    for ticket in s.returned[me]:
        game.seen[ticket] = 1
    for ticket in s.offer:
        game.seen[ticket] = 1
    game.shorts.clear()
    game.longs.clear()
    for ticket in range(len(game.seen)):
        if not game.seen[ticket]:
            (game.longs if game.is_long[ticket] else game.shorts).append(ticket)
