"""Read a CSV file as people and spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from math import isclose
from pathlib import Path
from typing import Any

from .errors import InputError, located, unknown
from .files import read_text

DELIMITERS = ",;\t|"
TOTALS = ("total", "totals", "grand total", "sum")
SAMPLE_LINES = 200  # That choose the delimiter.
NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}([{groups}]\d{{3}})+([{mark}]\d*)?", re.ASCII)
    for mark, groups in ((".", ", '’"), (",", ". '’"))
}
SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u2009": " ", "\u200b": None})


@dataclass(frozen=True)
class Sheet:
    path: Path
    columns: dict[str, list[str]]
    lines: list[int]  # Of each row.

    def column(self, name: str) -> str:
        """A column's name as the file spells it, whatever its case and spacing."""
        return column_called(name, list(self.columns))

    def has(self, name: str) -> bool:
        return _plain(name) in map(_plain, self.columns)

    def cells(self, name: str) -> list[str]:
        with located(str(self.path)):
            return self.columns[self.column(name)]

    def values(self, name: str, kind: type, blank: float | None = None) -> list[Any]:
        """A column of `int` or `float`. With `blank`, it or any of its cells may be left out."""
        if blank is not None and not self.has(name):
            return [blank] * len(self.lines)
        cells, values = self.cells(name), []
        for row, number in enumerate(self.numbers(self.column(name))):
            number = number if cells[row] else blank
            if number is None or not abs(number) < 2**53 or kind(number) != number:
                noun = "a whole number" if kind is int else "a number"
                raise InputError(f"{self.place(row)}: {name} must be {noun}, not {cells[row]!r}")
            values.append(kind(number))
        return values

    def refuse_slips(self, names: Sequence[str]) -> None:
        """A column that may be left out must not be passed over for a slip in its name."""
        missing = [name for name in names if not self.has(name)]
        for column in self.columns:
            if _plain(column) not in names and get_close_matches(_plain(column), missing, 1, 0.8):
                raise InputError(f"{self.path}: {unknown('column', column, missing)}")

    def numbers(self, name: str) -> list[float | None]:
        """The value of each cell, or None if it is not a number.

        The decimal mark is whichever reads more cells, so 0,5 and 1,234.5 both work.
        """
        cells = self.columns[name]
        readings = [{cell: _number(cell, mark) for cell in set(cells)} for mark in ".,"]
        points, commas = (sum(x is not None for x in each.values()) for each in readings)
        if points == commas:
            doubtful = (c for c in cells if "," in c and readings[0][c] != readings[1][c])
            if cell := next(doubtful, None):
                place = self.place(cells.index(cell))
                raise InputError(
                    f"{place}: the comma in {cell} may mark decimals or thousands; "
                    f"save {name} with decimal points and no separators"
                )
        return [readings[commas > points][cell] for cell in cells]

    def place(self, row: int) -> str:
        return f"{self.path}, line {self.lines[row]}"


def column_called(name: str, columns: list[str]) -> str:
    found = [name] if name in columns else [c for c in columns if _plain(c) == _plain(name)]
    if len(found) != 1:
        raise unknown("column", name, columns)
    return found[0]


def _plain(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.lower())


def read_sheet(path: Path) -> Sheet:
    """Blank rows, unnamed columns, titles, repeats of the header and a total are left out."""
    text = unicodedata.normalize("NFC", read_text(path)).translate(SPACES)
    sample = "\n".join(text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES])
    delimiter = max(DELIMITERS, key=lambda each: _regularity(_rows(path, sample, each)))
    rows = _rows(path, text, delimiter)
    if not rows:
        raise InputError(f"{path} is empty")
    titles = next((i for i, (_, cells) in enumerate(rows) if _filled(cells) > 1), 0)
    (line, header), *rows = rows[titles:]
    for name, times in Counter(filter(None, header)).items():
        if times > 1:
            raise InputError(f"{path}, line {line}: two columns are called {name}")
    rows = [(line, cells) for line, cells in rows if cells != header]
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells, but the header has {len(header)}"
            )
        cells += [""] * (len(header) - len(cells))
    if rows and _is_total([cells for _, cells in rows]):
        rows.pop()
    columns = {name: [cells[i] for _, cells in rows] for i, name in enumerate(header) if name}
    return Sheet(path, columns, [line for line, _ in rows])


def _rows(path: Path, text: str, delimiter: str) -> list[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}") from None
    # Excel may start with `sep=;`.
    return [(line, cells) for line, cells in rows if any(cells) and not _is_hint(line, cells)]


def _is_hint(line: int, cells: list[str]) -> bool:
    return line == 1 and cells[0].lower().startswith("sep=")


def _is_total(rows: list[list[str]]) -> bool:
    """Is the last row called a total, and the sum of some column?"""
    if next(filter(None, rows[-1])).lower().rstrip(":") not in TOTALS:
        return False
    for column in zip(*rows, strict=False):
        for mark in ".,":
            *parts, last = (_number(cell, mark) or 0 for cell in column)
            if last and isclose(sum(parts), last, rel_tol=1e-3):
                return True
    return False


def _filled(cells: list[str]) -> int:
    return len(cells) - cells.count("")


def _regularity(rows: list[tuple[int, list[str]]]) -> tuple[int, int]:
    """How many rows share one width above 1, and that width."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return max(((times, width) for width, times in widths.items()), default=(0, 0))


def _number(cell: str, mark: str) -> float | None:
    cell = cell.replace("−", "-")
    if GROUPED[mark].fullmatch(cell):
        cell = re.sub(rf"[^\d{mark}-]", "", cell)
    elif mark == "," and "." in cell:
        return None
    cell = cell.replace(mark, ".")
    return float(cell) if NUMBER.fullmatch(cell) else None
