"""A board: its cities, the tracks between them, and its tickets.

A route is a pair of cities that one track joins, or two if it is a double.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

COLOURS = ("black", "blue", "green", "orange", "pink", "red", "white", "yellow")
LOCOMOTIVE = len(COLOURS)  # The last kind of card.
GREY = LOCOMOTIVE + 1  # The colour of a track that takes any one colour.
NAMES = (*COLOURS, "locomotive", "grey")
ROUTE_POINTS = (0, 1, 2, 4, 7, 10, 15, 18, 21, 27)  # By length.
MOST_CITIES, MOST_TRACKS, MOST_TICKETS = 64, 250, 120
NONE = -1


class Track(NamedTuple):
    a: int  # The cities at its ends.
    b: int
    length: int
    colour: int
    tunnel: bool
    symbols: int  # The locomotives that a ferry needs.


class Ticket(NamedTuple):
    a: int
    b: int
    points: int
    long: bool


@dataclass(frozen=True)
class Board:
    cities: list[str]
    places: list[tuple[float, float]]  # East and north, for maps.
    tracks: list[Track]
    tickets: list[Ticket]

    def between(self, ends: Track | Ticket) -> str:
        return f"{self.cities[ends.a]}–{self.cities[ends.b]}"

    def title(self, ends: Track | Ticket) -> str:
        """With its length, or its points."""
        return f"{self.between(ends)} ({ends[2]})"

    @cached_property
    def routes(self) -> list[Track]:
        """The first track of each."""
        firsts: dict[tuple[int, int], Track] = {}
        for track in self.tracks:
            firsts.setdefault((track.a, track.b), track)
        return list(firsts.values())

    @cached_property
    def distances(self) -> np.ndarray:
        """The fewest trains that join each two cities."""
        far = np.where(np.eye(len(self.cities)), 0, np.inf)
        for a, b, length, *_ in self.tracks:
            far[a, b] = far[b, a] = min(far[a, b], length)
        for via in range(len(far)):
            far = np.minimum(far, far[:, via, None] + far[via])
        return far

    def tables(self) -> dict[str, Any]:
        """What compiled rules read."""
        route = np.full((len(self.cities), len(self.cities)), NONE, np.int16)
        for number, (a, b, *_) in enumerate(self.routes):
            route[a, b] = route[b, a] = number
        bits = np.uint64(1) << np.arange(len(self.cities), dtype=np.uint64)
        tracks, tickets = np.array(self.tracks, np.int64), np.array(self.tickets, np.int64)
        twins = [
            max((i for i in range(number) if self.tracks[i] == track), default=NONE)
            for number, track in enumerate(self.tracks)
        ]
        routes = route[tracks[:, 0], tracks[:, 1]]
        tracks_of = np.full((len(self.routes), 2), NONE)
        for number, row in enumerate(tracks_of):
            row[: np.sum(routes == number)] = np.flatnonzero(routes == number)
        return {
            "tracks_of": tracks_of,  # By route.
            "neighbours": ((route != NONE) * bits).sum(axis=1),  # By city.
            "route_between": route,
            # By track:
            "ends": tracks[:, :2],
            "route": routes,
            **dict(zip(Track._fields[2:], tracks.T[2:], strict=True)),
            "twin": twins,  # The one before it that is just the same.
            # By ticket:
            "destinations": tickets[:, :2],
            "worth": tickets[:, 2],
            "is_long": tickets[:, 3],
        }
