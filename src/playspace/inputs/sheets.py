"""Read a table with a header, as people and spreadsheets save it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from math import isclose
from pathlib import Path
from typing import Any

from ..errors import InputError, located, unknown
from .cells import Cells, read_cells

TOTALS = ("total", "totals", "grand total", "sum")
# Among numbers these mark a missing value. Among words they are words.
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "."}
TITLE_ROWS = 50  # The header is among so many.
NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)
GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}([{groups}]\d{{3}})+([{mark}]\d*)?", re.ASCII)
    for mark, groups in ((".", ", '’"), (",", ". '’"))
}


@dataclass(frozen=True)
class Sheet:
    name: str
    unit: str
    columns: dict[str, list[str]]
    lines: list[int]  # Of each row.

    def column(self, name: str) -> str:
        """A column's name as the file spells it, whatever its case and spacing."""
        return column_called(name, list(self.columns))

    def has(self, name: str) -> bool:
        return _plain(name) in map(_plain, self.columns)

    def cells(self, name: str) -> list[str]:
        with located(self.name):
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
                raise InputError(f"{self.name}: {unknown('column', column, missing)}")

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
        reading = readings[1] if commas > points else readings[0]
        return [reading[cell] for cell in cells]

    def place(self, row: int) -> str:
        return f"{self.name}, {self.unit} {self.lines[row]}"


def column_called(name: str, columns: list[str]) -> str:
    found = [name] if name in columns else [c for c in columns if _plain(c) == _plain(name)]
    if len(found) != 1:
        raise unknown("column", name, columns)
    return found[0]


def _plain(name: str) -> str:
    return re.sub(r"[\s-]+", "_", name.lower().strip(" #?:"))


def read_sheet(path: Path, wanted: Sequence[str] = ()) -> Sheet:
    """Of a workbook, the first sheet with the most `wanted` columns."""
    sheets = read_cells(path)
    return sheet_of(max(sheets, key=lambda each: header_of(each, wanted)[1]), wanted)


def header_of(found: Cells, wanted: Sequence[str]) -> tuple[int, int]:
    """Its place, and how many `wanted` names it has. Without any, it is the first of two cells."""
    names, rows = {*map(_plain, wanted)}, [cells for _, cells in found.rows[:TITLE_ROWS]]
    ranks = [(_filled(cells) > 1, len(names & {*map(_plain, cells)})) for cells in rows]
    return ranks.index(max(ranks)), max(ranks)[1]


def sheet_of(found: Cells, wanted: Sequence[str] = ()) -> Sheet:
    """Blank rows, unnamed columns, titles, repeats of the header and a total are left out."""
    (line, header), *rows = found.rows[header_of(found, wanted)[0] :]
    place = f"{found.name}, {found.unit}"
    for name, times in Counter(filter(None, header)).items():
        if times > 1:
            raise InputError(f"{place} {line}: two columns are called {name}")
    rows = [(line, cells) for line, cells in rows if cells != header]
    for line, cells in rows:
        if any(cells[len(header) :]):
            raise InputError(
                f"{place} {line}: {len(cells)} cells, but the header has {len(header)}"
            )
        cells += [""] * (len(header) - len(cells))
    if rows and _is_total([cells for _, cells in rows]):
        rows.pop()
    columns = {name: [cells[i] for _, cells in rows] for i, name in enumerate(header) if name}
    return Sheet(found.name, found.unit, columns, [line for line, _ in rows])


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


def _number(cell: str, mark: str) -> float | None:
    cell = cell.replace("−", "-")
    if GROUPED[mark].fullmatch(cell):
        cell = re.sub(rf"[^\d{mark}-]", "", cell)
    elif mark == "," and "." in cell:
        return None
    cell = cell.replace(mark, ".")
    return float(cell) if NUMBER.fullmatch(cell) else None
