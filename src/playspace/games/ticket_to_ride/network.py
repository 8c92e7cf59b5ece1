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


def longest_path(game: Any) -> int:
    """In `game.links`. Cities may repeat, and routes may not."""
    odd, seen, longest = Bits(), Bits(), 0
    for city in range(len(game.links)):
        if game.links[city].bit_count() % 2:
            odd |= one(city)
    for city in range(len(game.links)):
        if game.links[city] and not seen & one(city):
            piece = reach(game.links, city)
            seen |= piece
            if (piece & odd).bit_count() <= 2:  # Then one path takes every route (Euler).
                longest = max(longest, total_length(game, piece))
            else:  # A path that starts in any other city could be longer.
                for start in piece & odd:
                    longest = max(longest, longest_from(game, start))
    return longest


def total_length(game: Any, cities: Bits) -> int:
    total = 0
    for a in cities:
        for b in game.links[a] & (one(a) - 1):
            total += game.span[game.route_between[a][b]]
    return total


def longest_from(game: Any, start: int) -> int:
    """Try every path. Each route is lifted while the path is on it."""
    links, path, untried = game.links, game.path, game.untried
    depth = length = longest = 0
    path[0], untried[0] = start, links[start]
    while depth > 0 or untried[0]:
        here = path[depth]
        if untried[depth]:
            there = untried[depth].lowest()
            untried[depth] ^= one(there)
            unlink(links, here, there)
            depth += 1
            path[depth], untried[depth] = there, links[there]
            length += game.span[game.route_between[here][there]]
            longest = max(longest, length)
        else:
            depth -= 1
            link(links, here, path[depth])
            length -= game.span[game.route_between[here][path[depth]]]
    return longest
