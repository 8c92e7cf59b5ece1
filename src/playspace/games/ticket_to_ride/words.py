"""Moves and positions as text."""

from collections.abc import Iterable
from typing import Any

from playspace import Bits

from .board import LOCOMOTIVE, NAMES, Board
from .network import is_joined
from .scoring import lay_out_with_stations
from .state import DECK, Do, Move, Phase, Table


def name(board: Board, move: Move) -> tuple[str, ...]:
    action, choice, locomotives, swaps = move
    kind = Do(action).name.lower()
    if action in (Do.DRAW, Do.DISCARD):
        return kind, "deck" if choice == DECK else NAMES[choice]
    if action == Do.CLAIM:
        return kind, board.between(board.tracks[choice]), NAMES[board.tracks[choice].colour]
    if action == Do.STATION:
        return kind, board.cities[choice]
    if action == Do.KEEP:
        places = ", ".join(str(place + 1) for place in Bits(choice))
        return kind, _count(choice.bit_count(), "ticket"), f"({places})"
    if action == Do.PAY:
        extras = {"locomotive": 0 if choice == LOCOMOTIVE else locomotives, "swap": swaps}
        others = " and ".join(_count(n, noun) for noun, n in extras.items() if n)
        laid = NAMES[choice] if choice != LOCOMOTIVE or locomotives else "only"
        return kind, laid, others and f"with {others}"
    return (kind,)


def position(game: Any, s: Table) -> str:
    board = game.layout
    piles = f"deck {sum(s.deck)}, discards {sum(s.discards)}, tickets {len(s.ticket_deck)}"
    lines = [f"Face up: {_cards(s.face_up)}; {piles}"]
    if s.offer:
        lines += [f"To choose from: {_tickets(game, s, s.player, s.offer)}"]
    if s.phase == Phase.DIGGING:
        lines += [f"The tunnel costs {s.surcharge} more."]
    for seat in range(game.players):
        owned = [board.between(t) for t, p in zip(board.tracks, s.owner, strict=False) if p == seat]
        stations = ", ".join(board.cities[city] for city in s.stations[seat])
        lines += [f"Seat {seat}: {s.points[seat]} points, {s.trains[seat]} trains"]
        lines += [f"  hand:    {_cards(s.hand[seat])}"]
        lines += [f"  tickets: {_tickets(game, s, seat, s.tickets[seat])}"]
        lines += [f"  routes:  {', '.join(owned)}"]
        if stations:
            lines += [f"  stations: {stations}"]
    return "\n".join(lines)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def _cards(counts: list[int]) -> str:
    return ", ".join(f"{n} {NAMES[card]}" for card, n in enumerate(counts) if n) or "none"


def _tickets(game: Any, s: Table, seat: int, tickets: Iterable[int]) -> str:
    lay_out_with_stations(game, s, seat)
    board = game.layout
    titles = []
    for ticket in tickets:
        title = board.title(board.tickets[ticket])
        titles.append(f"{title} ✓" if is_joined(game, ticket) else title)
    return ", ".join(titles)
