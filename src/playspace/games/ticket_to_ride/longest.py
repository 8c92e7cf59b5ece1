"""The longest path, on which cities may repeat and routes may not.

One path takes all of a network if at most two of its cities have an odd number of routes (Euler).
So this searches for the routes to leave out, which are far fewer to try than the paths.
"""

from typing import Any

from playspace import Bits

from .network import link, one, reach, unlink


def longest_path(game: Any) -> int:
    """In `game.links`."""
    odd, rest, longest = Bits(), Bits(), 0
    for city in range(len(game.links)):
        game.undecided[city] = routes = game.links[city]
        odd |= Bits(routes.bit_count() % 2) << city
        rest |= Bits(routes != 0) << city
    while rest:
        piece = reach(game.links, rest.lowest())
        rest &= ~piece
        longest = trim(game, piece, odd & piece, odd & piece, Bits(), longest)
    return longest


def trim(game: Any, piece: Bits, odd: Bits, whole: Bits, ends: Bits, longest: int) -> int:
    """Better `longest` with a path in `piece` that has these `ends`.

    Each `odd` city must lose a route, or else be an end, if it is `whole`: it has lost none.
    """
    spare, length = 2 - ends.bit_count(), total_length(game, piece)
    if odd.bit_count() <= spare:
        return max(longest, length)
    if length - least_loss(game, odd, spare) <= longest:
        return longest
    city = odd.lowest()
    for each in odd:
        if game.undecided[each].bit_count() < game.undecided[city].bit_count():
            city = each
    others, odd = game.undecided[city], odd ^ one(city)
    for group in (others & odd, others & ~odd):  # A route to another odd city mends both.
        for other in group:
            unlink(game.undecided, city, other)
            unlink(game.links, city, other)
            near, untouched = reach(game.links, city), whole & ~one(city) & ~one(other)
            for part in (near, piece & ~near):
                if part and not ends & ~part:
                    longest = trim(game, part, (odd ^ one(other)) & part, untouched, ends, longest)
            link(game.links, city, other)
    if spare and whole & one(city):
        longest = trim(game, piece, odd, whole, ends | one(city), longest)
    for other in others:
        link(game.undecided, city, other)
    return longest


def least_loss(game: Any, odd: Bits, spare: int) -> int:
    """A route that is left out serves two cities at most, and `spare` of them may be ends."""
    total = dearest = 0
    for city in odd:
        shortest = 0
        for other in game.undecided[city]:
            shortest = min(shortest or span(game, city, other), span(game, city, other))
        total, dearest = total + shortest, max(dearest, shortest)
    return max(0, total - spare * dearest + 1) // 2


def total_length(game: Any, cities: Bits) -> int:
    total = 0
    for a in cities:
        for b in game.links[a] & (one(a) - 1):
            total += span(game, a, b)
    return total


def span(game: Any, a: int, b: int) -> int:
    return game.span[game.route_between[a][b]]
