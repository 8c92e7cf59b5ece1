"""How games between the two scripted agents end. A sample is a deal, played in every seating."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from playspace import Task

from .agents import Dha, Rfa
from .board import Board, Track
from .network import is_joined
from .scoring import lay_out_with_stations
from .state import Table

EXPERIMENT, TOP = 500, 9  # The paper's 1,000 games in deals, and the routes of its top plateau.
ANYONE = ~0


def routes(game: Any, task: Task) -> pd.DataFrame:
    """Whether the winner claimed each route."""
    board, rows = game.layout, []
    titles = {route: board.title(route) for route in board.routes}
    for number, s in _endings(game, task):
        won = set(_claimed(board, s, _winners(s)))
        rows += [(number, name, r.length, r.length == 1, r in won) for r, name in titles.items()]
    return pd.DataFrame(rows, columns=["number", "route", "length", "is_single", "won"])


def cities(game: Any, task: Task) -> pd.DataFrame:
    """Whether nobody claimed a route to each city, and the tickets that name it."""
    board, rows = game.layout, []
    named = Counter(city for ticket in board.tickets for city in ticket[:2])
    for number, s in _endings(game, task):
        used = {city for route in _claimed(board, s, ANYONE) for city in route[:2]}
        rows += [(number, name, i not in used, named[i]) for i, name in enumerate(board.cities)]
    return pd.DataFrame(rows, columns=["number", "city", "ignored", "tickets"])


def tickets(game: Any, task: Task) -> pd.DataFrame:
    """Each ticket that was kept: whether it was completed, and what it added or took away."""
    rows = []
    for number, s in _endings(game, task):
        for player, kept in enumerate(s.tickets):
            lay_out_with_stations(game, s, player)
            for each in kept:
                ticket, done = game.layout.tickets[each], is_joined(game, each)
                worth = ticket.points if done else -ticket.points
                rows.append((number, game.layout.title(ticket), done, worth))
    return pd.DataFrame(rows, columns=["number", "ticket", "completed", "worth"])


def top_routes(game: Any, task: Task) -> pd.DataFrame:
    """Here a sample is the paper's whole experiment: the nine routes that winners claim most.

    It counts those of each length, and those that end in each city.
    """
    board, rows = game.layout, []
    lengths = sorted({route.length for route in board.routes})
    for number in task.numbers:
        deals = range(number * EXPERIMENT, (number + 1) * EXPERIMENT)
        won: Counter[Track] = Counter()
        for _, s in _endings(game, replace(task, numbers=deals)):
            won.update(_claimed(board, s, _winners(s)))
        top = [route for route, _ in won.most_common(TOP)]
        counts = {f"length {n}": sum(route.length == n for route in top) for n in lengths}
        counts |= {city: sum(i in r[:2] for r in top) for i, city in enumerate(board.cities)}
        rows += [(number, which, count, count / TOP) for which, count in counts.items()]
    return pd.DataFrame(rows, columns=["number", "which", "routes", "share"])


def _endings(game: Any, task: Task) -> Iterator[tuple[int, Table]]:
    return task.endings([(Dha, Rfa)[seat % 2] for seat in range(game.players)])


def _claimed(board: Board, s: Table, players: int) -> list[Track]:
    """`players` has a bit for each."""
    return [route for route, by in zip(board.routes, s.builders, strict=False) if by & players]


def _winners(s: Table) -> int:
    return sum(1 << player for player, reward in enumerate(s.reward) if reward > 0)
