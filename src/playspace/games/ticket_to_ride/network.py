"""What a player's routes join. `links` holds, for each city, the set of those next to it."""

from typing import Any

from playspace import Bits

from .state import Table


def one(city: int) -> Bits:
    return Bits(1) << city


def lay_out(game: Any, s: Table, player: int) -> None:
    """Fill `game.links` with a player's routes, and `game.span` with their lengths."""
    for city in range(len(game.links)):
        game.links[city] = Bits()
    for track in range(len(game.length)):
        if s.owner[track] == player:
            link(game.links, game.ends[track][0], game.ends[track][1])
            game.span[game.route[track]] = game.length[track]


def link(links: list[Bits], a: int, b: int) -> None:
    links[a] |= one(b)
    links[b] |= one(a)


def unlink(links: list[Bits], a: int, b: int) -> None:
    links[a] &= ~one(b)
    links[b] &= ~one(a)


def reach(links: list[Bits], city: int) -> Bits:
    reached = fresh = one(city)
    while fresh:
        beyond = Bits()
        for each in fresh:
            beyond |= links[each]
        fresh = beyond & ~reached
        reached |= fresh
    return reached


def is_joined(game: Any, ticket: int) -> bool:
    ends = game.destinations[ticket]
    return bool(reach(game.links, ends[0]) & one(ends[1]))


def cut_bridges(links: list[Bits]) -> None:
    """Leave only routes that lie on a ring. What they join, two separate paths join."""
    for a in range(len(links)):
        for b in links[a] & (one(a) - 1):
            unlink(links, a, b)
            if reach(links, a) & one(b):
                link(links, a, b)
