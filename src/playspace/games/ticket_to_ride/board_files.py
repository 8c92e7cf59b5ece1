"""Read a board from the CSV files in a folder, and say what is wrong with a faulty one."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from math import cos, inf, pi, radians, sin
from os.path import isdir
from pathlib import Path

from playspace import InputError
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
TRUTHS = dict.fromkeys(("1", "1.0", "true", "yes", "y", "x"), True)
TRUTHS |= dict.fromkeys(("", "0", "0.0", "false", "no", "n"), False)


def read_board(folder: Path, tickets: str = "tickets", trains: float = inf) -> Board:
    """A ticket that needs more than `trains` is refused."""
    if not isdir(folder):  # noqa: PTH112 (never raises)
        raise InputError(f"{folder}: a board is a folder of cities.csv, routes.csv and tickets.csv")
    files = tuple(_file(folder, name) for name in ("cities", "routes", tickets))
    return _read(files, tuple(map(read_bytes, files)), trains)


def _file(folder: Path, name: str) -> Path:
    """`routes.csv`, or else the one file like `my_routes.csv`."""
    like = sorted(f for f in folder.glob("[!.~]*") if f.name.lower().endswith(f"{name}.csv"))
    found = [file for file in like if file.stem.lower() == name] or like
    if not found:
        raise InputError(f"{folder} has no {name}.csv")
    if len(found) > 1:
        others = ", ".join(file.name for file in found)
        raise InputError(f"{folder} has no {name}.csv, and cannot choose among {others}")
    return found[0]


@lru_cache(maxsize=16)
def _read(files: tuple[Path, ...], contents: tuple[bytes, ...], trains: float) -> Board:
    """`contents` is only for the cache, so that an edit takes effect."""
    cities, routes, tickets = sheets = [*map(read_sheet, files)]
    for sheet, most in zip(sheets, (MOST_CITIES, MOST_TRACKS, MOST_TICKETS), strict=True):
        if not 0 < len(sheet.lines) <= most:
            raise InputError(f"{sheet.name} needs from 1 to {most} rows, not {len(sheet.lines)}")
    names = _cities(cities)
    board = Board(names, _places(cities), [*_tracks(routes, names)], [])
    return replace(board, tickets=[*_tickets(tickets, board, trains)])


def _cities(sheet: Sheet) -> list[str]:
    names, seen = sheet.cells("city"), {""}
    for row, name in enumerate(names):
        if name.casefold() in seen:
            raise InputError(f"{sheet.place(row)}: each city needs a name of its own, not {name!r}")
        seen.add(name.casefold())
    return names


def _places(sheet: Sheet) -> list[tuple[float, float]]:
    """Without coordinates, cities lie on a circle."""
    if sheet.has("x") or sheet.has("y"):
        return list(zip(sheet.values("x", float), sheet.values("y", float), strict=True))
    if sheet.has("latitude") or sheet.has("longitude"):
        north, east = sheet.values("latitude", float), sheet.values("longitude", float)
        narrowing = cos(radians(sum(north) / len(north)))
        return [(x * narrowing, y) for x, y in zip(east, north, strict=True)]
    angles = [2 * pi * row / len(sheet.lines) for row in range(len(sheet.lines))]
    return [(sin(angle), cos(angle)) for angle in angles]


def _tracks(sheet: Sheet, cities: list[str]) -> Iterator[Track]:
    colour_column = "color" if sheet.has("color") else "colour"
    ferry_column = "ferry" if sheet.has("ferry") and not sheet.has("locomotives") else "locomotives"
    sheet.refuse_slips(["city_a", "city_b", "length", colour_column, "tunnel", ferry_column])
    colours = sheet.cells(colour_column)
    lengths, symbols = sheet.values("length", int), sheet.values(ferry_column, int, blank=0)
    tunnels, tracks = _truths(sheet, "tunnel"), Counter[tuple[int, int]]()
    for row, ends in enumerate(_ends(sheet, cities)):
        length, colour = lengths[row], colours[row].lower()
        tracks[ends] += 1
        with _in_row(sheet, row):
            if tracks[ends] > 2:
                raise InputError(f"two tracks already join {cities[ends[0]]} and {cities[ends[1]]}")
            if not 0 < length < len(ROUTE_POINTS):
                raise InputError(f"length must be from 1 to {len(ROUTE_POINTS) - 1}, not {length}")
            if not 0 <= symbols[row] <= length:
                raise InputError(f"{ferry_column} must be from 0 to {length}, not {symbols[row]}")
            if colour not in COLOURS:
                raise unknown("colour", colours[row], COLOURS)
        yield Track(*ends, length, COLOURS[colour], tunnels[row], symbols[row])


def _tickets(sheet: Sheet, board: Board, trains: float) -> Iterator[Ticket]:
    sheet.refuse_slips(["city_a", "city_b", "points", "long"])
    points, long = sheet.values("points", int), _truths(sheet, "long")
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


def _truths(sheet: Sheet, column: str) -> list[bool]:
    cells = sheet.cells(column) if sheet.has(column) else [""] * len(sheet.lines)
    for row, cell in enumerate(cells):
        if cell.lower() not in TRUTHS:
            raise InputError(f"{sheet.place(row)}: {column} must be 1 or 0, not {cell!r}")
    return [TRUTHS[cell.lower()] for cell in cells]
