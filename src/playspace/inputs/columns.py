"""What the cells of a column hold: text, numbers or truth values."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..errors import InputError

Cell = str | float  # A workbook's and a Parquet file's numbers stay numbers. A blank is "".

# Among numbers these mark a missing value. Among words they are words.
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—", "."}
TRUTHS = dict.fromkeys(("true", "yes", "y", "wahr", "vrai", "verdadero", "✓", "✔"), True)
TRUTHS |= dict.fromkeys(("false", "no", "n", "falsch", "faux", "falso", "✗", "✘"), False)
# What else a cell may hold, once its column is known to be of truth values.
MARKED = TRUTHS | dict.fromkeys(("1", "1.0", "x"), True)
MARKED |= dict.fromkeys(("0", "0.0", "", "-"), False)
LARGEST_NUMBER = 2**53  # From here on, a float does not hold every whole number.
NOUNS = {int: "a whole number", float: "a number", bool: "true or false, or 1 or 0"}

NUMBER = re.compile(r"[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?", re.ASCII)
GROUPED = {
    mark: re.compile(rf"[+-]?[1-9]\d{{0,2}}([{groups}]\d{{3}})+([{mark}]\d*)?", re.ASCII)
    for mark, groups in ((".", ", '’"), (",", ". '’"))
}
CURRENCY = re.compile(r"^([+-]?)[$€£¥] ?| ?[$€£¥]$")


@dataclass(frozen=True, eq=False)
class Column:
    """Each different cell is kept, and worked on, once."""

    heading: str
    distinct: Sequence[Cell]
    codes: np.ndarray  # For each row, a place in `distinct`.
    place: Callable[[int], str]  # The file and line of a row.
    usual_mark: Callable[[], str] = str  # The decimal mark of the rest of the file, if it shows.
    levels: Sequence[str] = ()  # If the file puts its values in order.
    is_label: bool = False  # The file says that its values are names, even if they are digits.

    @cached_property
    def texts(self) -> list[str]:
        return [*map(text_of, self.distinct)]

    @cached_property
    def is_number(self) -> np.ndarray:
        return np.array([*map(is_number, self.distinct)], bool)

    @cached_property
    def is_missing(self) -> np.ndarray:
        return np.array([isinstance(x, str) and x.lower() in MISSING for x in self.distinct], bool)

    @cached_property
    def is_filled(self) -> np.ndarray:
        return np.array([cell != "" for cell in self.distinct], bool)

    def by_row(self, distinct: Sequence[Any]) -> list[Any]:
        return [distinct[code] for code in self.codes.tolist()]

    def first(self, which: Any) -> tuple[int, str]:
        """The first row that has one of the distinct cells marked, and its text."""
        row = int(np.argmax(np.asarray(which, bool)[self.codes]))
        return row, text_of(self.distinct[self.codes[row]])

    def require(self, is_sound: Any, noun: str, advice: str = "") -> None:
        if not np.all(is_sound):
            row, text = self.first(np.logical_not(is_sound))
            cause = f"{self.heading} must be {noun}, not {text!r}"
            raise InputError(f"{self.place(row)}: {cause}{advice}")

    def numbers(self, decimal: str = "", advice: str = "") -> np.ndarray:
        """The value of each distinct cell, or NaN.

        Unless `decimal` is given, the mark is whichever reads more, so 0,5 and 1,234.5 both work.
        """
        points, commas = (
            np.array([number_of(cell, mark) for cell in self.distinct], float) for mark in ".,"
        )
        if decimal:
            return points if decimal == "." else commas
        if lead := np.isnan(commas).sum() - np.isnan(points).sum():
            return points if lead > 0 else commas
        differs = ~np.isclose(points, commas, equal_nan=True)
        if differs.any() and not self._has_decimal_points(differs):
            row, text = self.first(differs)
            raise InputError(
                f"{self.place(row)}: the {'comma' if ',' in text else 'point'} in {text} may mark "
                f"decimals or thousands; save {self.heading} with no mark for thousands, and with "
                f"decimals such as 1.5 or 1.2340{advice}"
            )
        return points

    def values(
        self, kind: type, blank: Any = None, decimal: str = "", advice: str = ""
    ) -> list[Any]:
        """Each row's `str`, `bool`, `int` or `float`. `blank` stands for a missing number."""
        if kind is str:
            return self.by_row(self.texts)
        if kind is bool:
            truths = [MARKED.get(text.lower()) for text in self.texts]
            self.require([truth is not None for truth in truths], NOUNS[bool])
            return self.by_row(truths)
        numbers = self.numbers(decimal, advice)
        if blank is not None:
            numbers[self.is_missing] = blank
        is_sound = np.abs(numbers) < LARGEST_NUMBER
        self.require(is_sound & (numbers == numbers.round() if kind is int else True), NOUNS[kind])
        return self.by_row([*map(kind, numbers)])

    def _has_decimal_points(self, differs: np.ndarray) -> bool:
        """1.125 is usually no thousand, but 1.500 beside 500 may well be."""
        doubtful = [text for text, is_so in zip(self.texts, differs, strict=True) if is_so]
        if any("," in text for text in doubtful):
            return False
        if mark := self.usual_mark():
            return mark == "."
        has_hundreds = any(text.isdigit() and len(text) == 3 for text in self.texts)
        return not (has_hundreds and any(text.endswith("0") for text in doubtful))


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def is_number(cell: Cell) -> bool:
    return number_of(cell, ".") is not None or number_of(cell, ",") is not None


def number_of(cell: Cell, decimal: str) -> float | None:
    """`$4` is 4 and `50%` is 0.5, as they are in a workbook."""
    if not isinstance(cell, str):
        return cell
    text = CURRENCY.sub(r"\1", cell.replace("−", "-"))
    text, scale = (text[:-1].rstrip(), 100) if text.endswith("%") else (text, 1)
    if GROUPED[decimal].fullmatch(text):
        text = re.sub(rf"[^\d{decimal}-]", "", text)
    elif decimal == "," and "." in text:
        return None
    text = text.replace(decimal, ".")
    return float(text) / scale if NUMBER.fullmatch(text) else None
