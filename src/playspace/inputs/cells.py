"""The cells of a CSV file or of a workbook's sheet, with no row taken for a header."""

import re
import unicodedata
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..errors import InputError
from ..limits import MOST_CELLS
from .columns import Cell, text_of

BLANK = 0  # Its code.
SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u2009": " ", "\u200b": None})
DECIMAL = re.compile(r"[+-]?(?![1-9]\d{0,2}[.,]\d{3}$)\d*([.,])\d+")  # It is no 1,500 or 1.500.
Row = tuple[int, Sequence[Any]]  # Its number in the file, and its cells.


@dataclass(frozen=True)
class Cells:
    """Its rows are those that are not blank."""

    name: str  # Of the file, and of the sheet if there are several.
    unit: str  # What its rows are called.
    distinct: list[Cell]
    codes: np.ndarray  # By row and column: a place in `distinct`.
    lines: np.ndarray  # The number of each row in the file.
    widths: np.ndarray  # Of each row as it is written.
    tab: str = ""  # The name of a workbook's sheet.
    is_hidden: bool = False
    separator: str = ""
    warnings: Sequence[str] = ()

    def row(self, number: int) -> list[str]:
        codes = self.codes[number, : self.widths[number]].tolist()
        return [text_of(self.distinct[code]) for code in codes]

    def rows(self) -> Iterator[tuple[int, list[str]]]:
        return ((line, self.row(number)) for number, line in enumerate(self.lines.tolist()))

    def select(self, rows: Any) -> "Cells":
        codes, lines, widths = self.codes[rows], self.lines[rows], self.widths[rows]
        return replace(self, codes=codes, lines=lines, widths=widths)

    def place(self, row: int) -> str:
        return f"{self.name}, {self.unit} {self.lines[row]}"

    @cached_property
    def usual_mark(self) -> str:
        """For decimals, if the file shows one. Semicolons go with decimal commas."""
        shown = (DECIMAL.fullmatch(cell) for cell in self.distinct if isinstance(cell, str))
        marks = {found[1] for found in shown if found}
        if "." in marks:
            return "."
        return "," if marks or self.separator == ";" else ""


class _Codes(dict[Any, int]):
    """The code of each cell as it is written. Cells that are alike once tidy share one."""

    def __init__(self) -> None:
        self.distinct: dict[Cell, int] = {"": BLANK}

    def __missing__(self, written: Any) -> int:
        code = self[written] = self.distinct.setdefault(cell_of(written), len(self.distinct))
        return code


def cells_of(name: str, unit: str, rows: Iterable[Row]) -> Cells:
    known, written, lines, lengths = _Codes(), array("i"), array("i"), array("i")
    code_of = known.__getitem__
    for line, cells in rows:
        if any(codes := [*map(code_of, cells)]):
            written.fromlist(codes)
            lines.append(line)
            lengths.append(len(codes))
    widths, width = np.asarray(lengths), max(lengths, default=0)
    check_extent(name, len(lines), width)
    grid = np.full((len(lines), width), BLANK, np.int32)
    grid[np.arange(width) < widths[:, None]] = written
    return Cells(name, unit, [*known.distinct], grid, np.asarray(lines), widths)


def cell_of(value: Any) -> Cell:
    if value is None or value != value:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return tidy(value.decode(errors="replace") if isinstance(value, bytes) else str(value)).strip()


def tidy(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(SPACES)


def check_extent(name: str, rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        extent = f"{rows:,} rows and {columns:,} columns"
        raise InputError(f"{name} spans {extent}, and the limit is {MOST_CELLS:,} cells")
