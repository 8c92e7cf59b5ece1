"""A table with headings, whose columns are found in any case and spacing."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

import numpy as np

from ..errors import InputError, unknown
from .columns import Column

ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|(NULL|NUM|REF|VALUE|SPILL|CALC|ERROR)!)|Err:5\d\d")
MOST_LISTED = 30


@dataclass(frozen=True, eq=False)
class Sheet:
    name: str  # Of the file, and of the sheet if there are several.
    unit: str  # What its rows are called.
    headings: Sequence[str]
    lines: Any  # The number of each row in the file.
    source: Callable[["Sheet", int], Column]  # It gives the column at a place in `headings`.
    header: int = 0  # The line of the headings, if they have one.
    unnamed: Sequence[str] = ()  # Headings such as `column 3`, where the file has none.
    tab: str = ""  # The name of a workbook's sheet.
    is_hidden: bool = False
    notes: Sequence[str] = ()  # On lines that are no part of the table, such as a title.
    warnings: Sequence[str] = ()  # On lines that may have been meant as rows.

    def has(self, name: str) -> bool:
        return plain(name) in map(plain, self.headings)

    def heading(self, name: str) -> str:
        """A column's name as the file spells it."""
        found = spellings(name, self.headings)
        if len(found) > 1:
            raise InputError(f"{self.header_place}: two columns are called {found[0]}; rename one")
        if not found:
            raise InputError(f"{self.header_place}: {unknown('column', name, self.headings)}")
        return found[0]

    def first_of(self, names: Iterable[str]) -> str:
        """The heading of the first of some names that a column has, or nothing."""
        return next((self.heading(name) for name in names if self.has(name)), "")

    def column_at(self, index: int) -> Column:
        """As it is written, even if another column has its heading."""
        return self.source(self, index)

    def columns(self) -> list[Column]:
        return [*map(self.column_at, range(len(self.headings)))]

    def as_written(self, name: str) -> Column:
        return self.column_at(self.headings.index(self.heading(name)))

    def column(self, name: str, may_lack: bool = False, advice: str = "") -> Column:
        """A spreadsheet's error is refused. With `may_lack`, `#N/A` is a blank."""
        column = self.as_written(name)
        if may_lack and "#N/A" in column.distinct:
            column = replace(column, distinct=["" if x == "#N/A" else x for x in column.distinct])
        errors = [isinstance(x, str) and bool(ERROR.fullmatch(x)) for x in column.distinct]
        if any(errors):
            row, text = column.first(errors)
            raise InputError(f"{self.place(row)}: {column.heading} holds the error {text}{advice}")
        return column

    def cells(self, name: str) -> list[str]:
        return self.column(name).values(str)

    def values(self, name: str, kind: type, blank: Any = None) -> list[Any]:
        """With `blank`, the column or any of its cells may be left out."""
        if blank is not None and not self.has(name):
            return [blank] * len(self.lines)
        return self.column(name).values(kind, blank)

    def without(self, rows: Any, cause: str, advice: str = "") -> "Sheet":
        """Leave out the rows that are marked, with a warning."""
        if not np.any(rows):
            return self
        warning = f"{self.place(int(np.argmax(rows)))}: {cause}{in_all(np.sum(rows))}"
        warning += f"; {advice}" if advice else ""
        lines = np.asarray(self.lines)[np.logical_not(rows)]
        return replace(self, lines=lines, warnings=[*self.warnings, warning])

    def refuse_slips(self, names: Sequence[str]) -> None:
        """A column that may be left out must not be passed over for a slip in its name."""
        missing = [name for name in names if not self.has(name)]
        for heading in self.unused(names):
            if get_close_matches(plain(heading), map(plain, missing), 1, 0.8):
                raise InputError(f"{self.header_place}: {unknown('column', heading, missing)}")

    def unused(self, used: Iterable[str]) -> list[str]:
        known = {*map(plain, used)}
        return [heading for heading in self.headings if plain(heading) not in known]

    def place(self, row: int) -> str:
        return f"{self.name}, {self.unit} {self.lines[row]}"

    @property
    def header_place(self) -> str:
        return f"{self.name}, {self.unit} {self.header}" if self.header else self.name


@lru_cache(maxsize=1 << 12)
def plain(name: str) -> str:
    """`Game ID`, `game_id` and `GameID` are one name."""
    return re.sub(r"[\s_]+|(?<=\w)-(?=\w)", "", name.casefold().strip(" #?:")) or name


def spellings(name: str, names: Iterable[str]) -> list[str]:
    """Those that are `name` exactly, or else in another case or spacing."""
    alike = [each for each in names if plain(each) == plain(name)]
    return [each for each in alike if each == name] or alike


def column_called(name: str, columns: list[str]) -> str:
    if len(found := spellings(name, columns)) != 1:
        raise unknown("column", name, columns)
    return found[0]


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_LISTED:,} more" if len(names) > MOST_LISTED else ""
    return ", ".join(names[:MOST_LISTED]) + more


def in_all(count: int, more: str = "") -> str:
    return f" ({count:,} in all{more})" if count > 1 else ""
