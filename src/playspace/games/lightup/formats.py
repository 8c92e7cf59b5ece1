"""Read a puzzle in whichever format people exchange it, and write it for other programs."""

import re
from math import isqrt
from string import ascii_lowercase
from typing import NamedTuple
from urllib.parse import unquote

from playspace import InputError
from playspace.grid_text import read_lines, read_size, split_rows

from .signs import MOST_CELLS

CLUES = "01234"
GRID_SPELLINGS = str.maketrans("xXB-_", "###..")
KEY = "write . for white, # for black and 0 to 4 for a clue"
NOT_A_CELL = re.compile(r"[^.#0-4*+\n]")
SIZE_LINE = re.compile(r"(\d{1,9})[^\S\n]+(\d{1,9})\s*\n")
PAGE_START = re.compile(r"\[?begin\]?\s*$", re.IGNORECASE | re.MULTILINE)
PAGE_SECTIONS = ("problem", "solution", "moves", "end")

GAME_ID = re.compile(r"(\d{1,9})x(\d{1,9})(?:[bsdr]\d*)*\s*([:#])\s*(.*)")
BODY_ALONE = re.compile(r"(?=.*[a-wyz])[a-zB0-4]+")  # Of all small letters, grids hold only x.
TATHAM = {"B": "#"} | {c: c for c in CLUES} | {c: "." * n for n, c in enumerate(ascii_lowercase, 1)}

LINK = r"[^?\s]*\?(?:\w+=[^&/]*&)*"  # Options such as `type=player&` come before the puzzle.
URL = re.compile(rf"{LINK}(\w+?)(?:_edit|_play)?/(?:v:[^/]*/)?(\d{{1,9}})/(\d{{1,9}})(?:/(.*?))?/?")
FILE_LINK = re.compile(rf"{LINK}(pzprv3.*)")
PZPRV3 = {".": ".", "-": "#", "#": "*", "+": "+"} | {clue: clue for clue in CLUES}
PUZZLINK = (
    {".": "#"}
    | {code: CLUES[n % 5] + "." * (n // 5) for n, code in enumerate("0123456789abcde")}
    | {code: "." * n for n, code in enumerate(ascii_lowercase[6:], 1)}
)


class Grid(NamedTuple):
    columns: int
    cells: str  # Row by row.


def read_grid(text: str, size: str) -> Grid:
    """Tell the format from the text. `size` serves the one format that does not give its own."""
    text = text.strip()
    if text.startswith("http") and "lightup.html#" in text:  # A link to Tatham's program.
        text = unquote(text.partition("#")[2])
    if link := FILE_LINK.fullmatch(text):
        text = unquote(link[1]).replace("/", "\n").replace("_", " ")
    if text.startswith("pzprv3"):
        return _read_pzprv3(text)
    if PAGE_START.match(text):
        return _read_page(text)
    if "?" in text and text[0].isalpha() and "\n" not in text:
        return _read_url(text)
    if game_id := GAME_ID.fullmatch(text):
        return _read_game_id(*game_id.groups())
    if ":" in text:
        raise InputError(
            "expected a game ID such as 4x3:1eBb2b, "
            "or a URL such as https://puzz.link/p?akari/4/3/bi.hc"
        )
    if BODY_ALONE.fullmatch(text):
        return _read_body(text, size)
    return _read_janko(text) if SIZE_LINE.match(text) else _read_rows(text)


def _read_rows(text: str) -> Grid:
    rows = read_lines(text.translate(GRID_SPELLINGS), NOT_A_CELL, KEY)
    _check_size(len(rows), len(rows[0]))
    return Grid(len(rows[0]), "".join(rows))


def _read_janko(text: str) -> Grid:
    first, _, rest = text.partition("\n")
    grid, (rows, columns) = _read_rows(rest), map(int, first.split())
    two_clues = grid.columns == 2 and max(rows, columns) <= 4
    if two_clues and (columns, 2 * rows) != (2, len(grid.cells)):
        return _read_rows(text)
    return _sized(grid, rows, columns)


def _read_page(text: str) -> Grid:
    """The block in a page of janko.at: lines of `key value`, and then named sections."""
    sections: dict[str, list[str]] = {"begin": []}
    lines = sections["begin"]
    for line in filter(None, map(str.strip, text.split("\n")[1:])):
        name = line.strip("[]").lower()
        if name == "begin":
            break
        if name in PAGE_SECTIONS:
            lines = sections[name] = []
        else:
            lines.append(line)
    for name in ("problem", "end"):
        if name not in sections:
            raise InputError(f"the block that begins here has no line {name!r}")
    keys = dict(re.findall(r"^(size|rows|cols)\s+(\d{1,9})$", "\n".join(sections["begin"]), re.M))
    grid = _read_rows("\n".join(sections["problem"]))
    rows = keys.get("rows", keys.get("size", len(grid.cells) // grid.columns))
    return _sized(grid, int(rows), int(keys.get("cols", keys.get("size", grid.columns))))


def _read_pzprv3(text: str) -> Grid:
    """The file that puzz.link saves: the kind, the rows, the columns, and then the cells."""
    _, kind, height, width, *lines = [*map(str.strip, text.split("\n")), "", "", ""]
    if kind not in ("akari", "lightup"):
        raise InputError(f"this pzprv3 file is of a {kind} puzzle, not of akari or lightup")
    if not all(re.fullmatch("[0-9]{1,9}", side) for side in (height, width)):
        raise InputError("lines 3 and 4 of a pzprv3 file must be its rows and its columns")
    rows, columns = int(height), int(width)
    _check_size(rows, columns)
    cells = [line.split() for line in [*lines, *[""] * rows][:rows]]
    for number, row in enumerate(cells, 1):
        if len(row) != columns:
            raise InputError(f"row {number} has {len(row)} cells, but there are {columns} columns")
        if odd := [cell for cell in row if cell not in PZPRV3]:
            key = "pzprv3 has . for white, - for black and 0 to 4 for a clue"
            raise InputError(f"{odd[0]!r} in row {number} is not a cell: {key}")
    return Grid(columns, "".join(PZPRV3[cell] for row in cells for cell in row))


def _read_game_id(width: str, height: str, separator: str, body: str) -> Grid:
    if separator == "#":
        raise InputError("this is a random seed, not a board: copy the game ID, which has a colon")
    total, cells = _check_size(int(height), int(width)), _expanded(body, TATHAM, "game ID")
    if len(cells) != total:
        raise InputError(f"the game ID has {len(cells)} cells, but {width}x{height} needs {total}")
    return Grid(int(width), cells)


def _read_body(body: str, size: str) -> Grid:
    cells, (rows, columns) = _expanded(body, TATHAM, "game ID"), read_size(size)
    if len(cells) != rows * columns:
        rows = columns = isqrt(len(cells))
    if len(cells) != _check_size(rows, columns):
        raise InputError(
            f"read as a game ID without its size, this has {len(cells)} cells, "
            "which make no square: give size=ROWSxCOLUMNS"
        )
    return Grid(columns, cells)


def _read_url(text: str) -> Grid:
    if not (url := URL.fullmatch(text)):
        raise InputError("expected a URL such as https://puzz.link/p?akari/4/3/bi.hc")
    kind, width, height, body = url.groups("")
    if kind not in ("akari", "lightup"):
        raise InputError(f"this URL is of a {kind} puzzle, not of akari or lightup")
    total = _check_size(int(height), int(width))
    cells = _expanded(body, PUZZLINK, "URL")
    if cells[total:].strip("."):
        raise InputError(f"the URL has black cells beyond the {total} cells of {width}/{height}")
    return Grid(int(width), cells[:total].ljust(total, "."))


def _expanded(body: str, codes: dict[str, str], what: str) -> str:
    try:
        return "".join(map(codes.__getitem__, body))
    except KeyError as error:
        place = body.index(error.args[0]) + 1
        raise InputError(f"{error} (character {place} of the {what}'s body) is no cell") from None


def _sized(grid: Grid, rows: int, columns: int) -> Grid:
    found = len(grid.cells) // grid.columns, grid.columns
    if found != (rows, columns):
        said = f"its size is given as {rows} rows of {columns}"
        raise InputError(f"the grid has {found[0]} rows of {found[1]} cells, but {said}")
    return grid


def _check_size(rows: int, columns: int) -> int:
    if not 0 < (cells := rows * columns) <= MOST_CELLS:
        raise InputError(f"the board has {cells:,} cells, but it must have 1 to {MOST_CELLS:,}")
    return cells


def write_ascii(text: str) -> str:
    """It ends with a line's end, so that printing leaves a blank line between grids."""
    return "\n".join(split_rows(text)) + "\n"


def write_tatham(text: str) -> str:
    rows = _unplayed_rows(text)
    if min(len(rows), len(rows[0])) < 2:
        raise InputError("Tatham's program needs at least 2 rows and 2 columns")
    return f"{len(rows[0])}x{len(rows)}:{_packed(''.join(rows), TATHAM)}"


def write_puzzlink(text: str) -> str:
    rows = _unplayed_rows(text)
    cells = re.sub(r"([0-4])\.?$", r"\1..", "".join(rows))  # Places past the end count as white.
    body = _packed(cells, PUZZLINK)
    url = f"https://puzz.link/p?akari/{len(rows[0])}/{len(rows)}/{body}"
    return f"{url}/" if url.endswith(".") else url


WRITERS = {"ascii": write_ascii, "tatham": write_tatham, "puzzlink": write_puzzlink}


def _unplayed_rows(text: str) -> list[str]:
    if "*" in text or "+" in text:
        raise InputError("only the ascii format can hold bulbs and marks")
    return split_rows(text)


def _packed(cells: str, codes: dict[str, str]) -> str:
    """Each code takes as many cells as it can."""
    code_of = {meaning: code for code, meaning in codes.items()}
    longest_first = "|".join(map(re.escape, sorted(code_of, key=len, reverse=True)))
    return re.sub(longest_first, lambda found: code_of[found[0]], cells)
