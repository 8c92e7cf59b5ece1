"""The end of the game: tickets, stations, bonuses and tie-breaks."""

from typing import Any

from playspace import Bits

from .longest import longest_path
from .network import cut_bridges, is_joined, lay_out, link, one
from .state import Table

MANDALAS = (0, 1, 2, 4, 6, 8)  # Multiples of the bonus, by their number.
STEP = 256  # More than any tie-break counts to.


def finish(game: Any, s: Table) -> None:
    for player in range(game.players):
        s.note("route_points", player, s.points[player])
        s.note("trains_laid", player, game.trains - s.trains[player])
        lay_out(game, s, player)
        game.longest[player] = longest_path(game)
        if game.mandala_bonus:
            cut_bridges(game.links)
            mandalas = min(tally(game, s, player)[1], len(MANDALAS) - 1)
            award(s, player, game.mandala_bonus * MANDALAS[mandalas])
        lay_out_with_stations(game, s, player)
        points, game.completed[player] = tally(game, s, player)
        s.points[player] += points
        note_tickets(game, s, player, points)
        award(s, player, game.station_bonus * (game.stations - len(s.stations[player])))
    for player in range(game.players):
        award(s, player, game.path_bonus * leads(game.longest, player))
        award(s, player, game.ticket_bonus * leads(game.completed, player))
        rank = (s.points[player] * STEP + game.completed[player]) * STEP - len(s.stations[player])
        game.rank[player] = rank * STEP + game.longest[player]
    s.highest_wins(game.rank)


def award(s: Table, player: int, bonus: int) -> None:
    s.points[player] += bonus
    s.note("bonus_points", player, bonus)


def note_tickets(game: Any, s: Table, player: int, points: int) -> None:
    """`points` are those of the completed tickets, less those of the others."""
    printed = sum(game.worth[ticket] for ticket in s.tickets[player])
    s.note("ticket_points", player, (printed + points) // 2)
    s.note("ticket_penalties", player, (printed - points) // 2)
    s.note("tickets_kept", player, len(s.tickets[player]))
    s.note("tickets_completed", player, game.completed[player])


def leads(counts: list[int], player: int) -> bool:
    return counts[player] == max(counts) > 0


def tally(game: Any, s: Table, player: int) -> tuple[int, int]:
    """The points of a player's tickets in `game.links`, and how many are completed."""
    points = completed = 0
    for ticket in s.tickets[player]:
        joined = is_joined(game, ticket)
        points += game.worth[ticket] if joined else -game.worth[ticket]
        completed += joined
    return points, completed


def lay_out_with_stations(game: Any, s: Table, player: int) -> None:
    """Each borrows whichever rival's route serves the tickets best."""
    ways = 1
    for city in s.stations[player]:
        ways *= max(1, borrowable(game, s, player, city).bit_count())
    best, most = 0, (0, 0)
    for way in range(ways if ways > 1 else 0):
        borrow(game, s, player, way)
        found = tally(game, s, player)
        if way == 0 or found > most:
            best, most = way, found
    borrow(game, s, player, best)


def borrow(game: Any, s: Table, player: int, way: int) -> None:
    """`way` has a digit for each station."""
    lay_out(game, s, player)
    for city in s.stations[player]:
        others = borrowable(game, s, player, city)
        if others:
            link(game.links, city, others.nth(way % others.bit_count()))
            way //= others.bit_count()


def borrowable(game: Any, s: Table, player: int, city: int) -> Bits:
    others = Bits()
    for other in game.neighbours[city]:
        if s.builders[game.route_between[city][other]] & ~(1 << player):
            others |= one(other)
    return others
