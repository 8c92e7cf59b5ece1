"""Read a board from the CSV files in a folder, and say what is wrong with a faulty one."""

import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from math import cos, inf, pi, radians, sin
from os.path import isdir
from pathlib import Path

from playspace import Advice, InputError
from playspace.data_files import Sheet, read_bytes, read_sheet, unknown

from .board import (
    LOCOMOTIVE,
    MOST_CITIES,
    MOST_TICKETS,
    MOST_TRACKS,
    NAMES,
    ROUTE_POINTS,
    Board,
    Ticket,
    Track,
)

COLOURS = {name: code for code, name in enumerate(NAMES) if code != LOCOMOTIVE}
COLOURS |= {"gray": COLOURS["grey"], "purple": COLOURS["pink"]}
LETTERS = {"k": "black", "b": "blue", "g": "green", "o": "orange", "p": "pink", "r": "red"}
LETTERS |= {"w": "white", "y": "yellow", "x": "grey"}
Headings = dict[str, tuple[str, ...]]  # Those that each column may have.
ENDS: Headings = {"city_a": ("city_a", "from", "city_1"), "city_b": ("city_b", "to", "city_2")}
CITIES: Headings = {"city": ("city", "name")} | {
    name: (name,) for name in ("x", "y", "latitude", "longitude")
}
ROUTES = ENDS | {"length": ("length", "distance"), "colour": ("colour", "color")}
ROUTES |= {"tunnel": ("tunnel",), "locomotives": ("locomotives", "ferry")}
TICKETS = ENDS | {"points": ("points", "value"), "long": ("long",)}


def read_board(folder: Path, tickets: str = "tickets", trains: float = inf) -> Board:
    """A ticket that needs more than `trains` is refused."""
    if not isdir(folder):  # noqa: PTH112 (never raises)
        raise InputError(f"{folder}: a board is a folder with routes.csv and tickets.csv")
    cities, routes, tickets_file = (_file(folder, name) for name in ("cities", "routes", tickets))
    if not routes or not tickets_file:
        raise InputError(f"{folder} has no {tickets if routes else 'routes'}.csv")
    contents = tuple(read_bytes(file) for file in (cities, routes, tickets_file) if file)
    return _read(cities, routes, tickets_file, contents, trains)


def _file(folder: Path, name: str) -> Path | None:
    """`routes.csv`, or else the one file like `my_routes.csv`."""
    like = sorted(f for f in folder.glob("[!.~]*") if f.name.lower().endswith(f"{name}.csv"))
    found = [file for file in like if file.stem.lower() == name] or like
    if len(found) > 1:
        others = ", ".join(file.name for file in found)
        raise InputError(f"{folder} has no {name}.csv, and cannot choose among {others}")
    return found[0] if found else None


@lru_cache(maxsize=16)
def _read(
    cities: Path | None, routes: Path, tickets: Path, contents: tuple[bytes, ...], trains: float
) -> Board:
    """`contents` is only for the cache, so that an edit takes effect."""
    listed = _sheet(cities, CITIES, MOST_CITIES) if cities else None
    tracks = _sheet(routes, ROUTES, MOST_TRACKS)
    names = _cities(listed) if listed else _cities_on(tracks)
    board = Board(names, _places(listed, len(names)), [*_tracks(tracks, names)], [])
    return replace(
        board, tickets=[*_tickets(_sheet(tickets, TICKETS, MOST_TICKETS), board, trains)]
    )


def _sheet(file: Path, columns: Headings, most: int) -> Sheet:
    """With each column under its first name, and a warning for those that are not used."""
    sheet = read_sheet(file, [name for names in columns.values() for name in names])
    if not 0 < len(sheet.lines) <= most:
        raise InputError(f"{sheet.name} needs from 1 to {most} rows, not {len(sheet.lines)}")
    roles = {sheet.first_of(names): role for role, names in columns.items()}
    sheet = replace(sheet, headings=[roles.get(heading, heading) for heading in sheet.headings])
    sheet.refuse_slips([*columns])
    if unused := sheet.unused(columns):
        known = f"a board reads only {', '.join(columns)}"
        warnings.warn(f"{sheet.header_place}: {', '.join(unused)} is not used; {known}", Advice, 1)
    return sheet


def _cities(sheet: Sheet) -> list[str]:
    names, seen = sheet.cells("city"), {""}
    for row, name in enumerate(names):
        if name.casefold() in seen:
            raise InputError(f"{sheet.place(row)}: each city needs a name of its own, not {name!r}")
        seen.add(name.casefold())
    return names


def _cities_on(routes: Sheet) -> list[str]:
    """With no list to hold them to, a slip would make a city of its own."""
    ends = [name for pair in zip(*map(routes.cells, ENDS), strict=True) for name in pair]
    times = Counter(name.casefold() for name in ends)
    usual = [name for name in times if times[name] > 1]
    names: dict[str, str] = {}
    for place, name in enumerate(ends):
        key = name.casefold()
        if times[key] == 1 and (like := get_close_matches(key, usual, 1, 0.85)):
            doubt = f"{name} has only this route, and may be a slip for {like[0].title()}"
            warnings.warn(f"{routes.place(place // 2)}: {doubt}", Advice, 1)
        if name:
            names.setdefault(key, name)
    if len(names) > MOST_CITIES:
        raise InputError(f"{routes.name} joins {len(names)} cities, and the most is {MOST_CITIES}")
    return [*names.values()]


def _places(sheet: Sheet | None, count: int) -> list[tuple[float, float]]:
    """Without coordinates, cities lie on a circle."""
    if sheet and (sheet.has("x") or sheet.has("y")):
        return list(zip(sheet.values("x", float), sheet.values("y", float), strict=True))
    if sheet and (sheet.has("latitude") or sheet.has("longitude")):
        north, east = sheet.values("latitude", float), sheet.values("longitude", float)
        narrowing = cos(radians(sum(north) / len(north)))
        return [(x * narrowing, y) for x, y in zip(east, north, strict=True)]
    angles = [2 * pi * row / count for row in range(count)]
    return [(sin(angle), cos(angle)) for angle in angles]


def _colours(sheet: Sheet) -> list[str]:
    """A letter stands for a colour. G is green only beside another sign for grey."""
    cells = sheet.cells("colour")
    letters = [cell.lower() for cell in cells]
    colours = [LETTERS.get(each, each) for each in letters]
    if "g" in letters and not {"grey", "gray"} & {*colours}:
        place = sheet.place(letters.index("g"))
        raise InputError(f"{place}: the colour G may be green or grey; write it out")
    for row, colour in enumerate(colours):
        if colour not in COLOURS:
            with _in_row(sheet, row):
                raise unknown("colour", cells[row], COLOURS)
    return colours


def _tracks(sheet: Sheet, cities: list[str]) -> Iterator[Track]:
    colours, tunnels = _colours(sheet), sheet.values("tunnel", bool, blank=False)
    lengths, symbols = sheet.values("length", int), sheet.values("locomotives", int, blank=0)
    tracks = Counter[tuple[int, int]]()
    for row, ends in enumerate(_ends(sheet, cities)):
        length, colour = lengths[row], colours[row]
        tracks[ends] += 1
        with _in_row(sheet, row):
            if tracks[ends] > 2:
                raise InputError(f"two tracks already join {cities[ends[0]]} and {cities[ends[1]]}")
            if not 0 < length < len(ROUTE_POINTS):
                raise InputError(f"length must be from 1 to {len(ROUTE_POINTS) - 1}, not {length}")
            if not 0 <= symbols[row] <= length:
                raise InputError(f"locomotives must be from 0 to {length}, not {symbols[row]}")
        yield Track(*ends, length, COLOURS[colour], tunnels[row], symbols[row])


def _tickets(sheet: Sheet, board: Board, trains: float) -> Iterator[Ticket]:
    points, long = sheet.values("points", int), sheet.values("long", bool, blank=False)
    for row, ends in enumerate(_ends(sheet, board.cities)):
        ticket, needed = Ticket(*ends, points[row], long[row]), board.distances[ends]
        impossible = f"{sheet.place(row)}: {board.between(ticket)} cannot be completed"
        if not 0 <= ticket.points <= 1000:
            raise InputError(f"{sheet.place(row)}: points must be from 0 to 1000")
        if needed == inf:
            raise InputError(f"{impossible}: no routes join those cities")
        if needed > trains:
            raise InputError(f"{impossible}: it needs {needed:.0f} trains of a player's {trains}")
        yield ticket


def _ends(sheet: Sheet, cities: list[str]) -> Iterator[tuple[int, int]]:
    numbers = {name.casefold(): number for number, name in enumerate(cities)}
    for row, pair in enumerate(zip(sheet.cells("city_a"), sheet.cells("city_b"), strict=True)):
        with _in_row(sheet, row):
            for name in pair:
                if name.casefold() not in numbers:
                    raise unknown("city", name, cities)
            a, b = sorted(numbers[name.casefold()] for name in pair)
            if a == b:
                raise InputError(f"both ends are {cities[a]}")
        yield a, b


@contextmanager
def _in_row(sheet: Sheet, row: int) -> Iterator[None]:
    """Put the row's file and line in front of an error."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{sheet.place(row)}: {error}") from None
