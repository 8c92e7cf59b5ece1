"""Read a table of cards. docs/cards.md gives the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ...errors import InputError, located
from ..reading import read_sheets
from ..sheets import Sheet, column_called, in_all, listed, plain, spellings
from .kinds import DECIMAL_ADVICE, kind_of
from .naming import is_row_count, names_of, naming_column, with_names
from .tabs import named_sheets, sheets_of_cards


@dataclass(frozen=True)
class Choices:
    """What an author says of a table. `read_rows` explains each."""

    names: str | bool = True
    sheets: Sequence[str] = ()
    header: int | None = None
    types: Mapping[str, type] = field(default_factory=dict)
    blank: float | Mapping[str, float] | None = None
    decimal: str = ""
    keep: Sequence[str] = ()


@dataclass(frozen=True)
class Account:
    """How a table was read."""

    file: Path
    names: str  # The heading of the column that names the rows. Without one they are numbered.
    types: dict[str, type]
    empty: list[str]  # Columns with no cell to show their type.
    sheets: list[str]  # Of a workbook.
    notes: list[str]


@dataclass(frozen=True)
class CardTable:
    rows: dict[str, dict[str, Any]]
    tabs: list[str]  # The sheet of each row.
    account: Account
    warnings: list[str]


def read_cards(path: Path, choices: Choices, like: Account | None = None) -> CardTable:
    """With `like`, it must have that table's columns, and they get the same types."""
    sheets, warnings = _sheets(path, choices, like)
    first = sheets[0]
    for heading in like.types if like else ():
        if not any(sheet.has(heading) for sheet in sheets):
            first.heading(heading)  # It raises the error.
    key = _key(max(sheets, key=lambda sheet: len(sheet.lines)), choices, like)
    sheets = [_cards_alone(sheet, key, choices.keep) for sheet in sheets]
    if not any(len(sheet.lines) for sheet in sheets):
        raise InputError(f"{first.name} has no row of cards below its header")
    warnings += [warning for sheet in sheets for warning in sheet.warnings]
    given = _given_types(sheets, choices, like)
    types, empty = {}, []
    for name in like.types if like else dict.fromkeys([*_headings(sheets, key), *given]):
        types[name], doubts = (given[name], []) if name in given else _kind(sheets, name, choices)
        warnings += doubts
        empty += [name] if name not in given and _is_empty(sheets, name) else []
    warnings += _columns_left_out(sheets, [key, *types])
    cells = {name: _cells(sheets, name, kind, choices) for name, kind in types.items()}
    numeric = [name for name, kind in types.items() if kind in (int, float)]
    warnings += _zeros(sheets, [name for name in numeric if _blank(choices, name) is None])
    names = names_of(sheets, key)
    rows = {name: {k: column[i] for k, column in cells.items()} for i, name in enumerate(names)}
    tabs = [sheet.tab for sheet in sheets for _ in sheet.lines]
    notes = [
        f"sheet {sheet.tab}, {note}" if len(sheets) > 1 else note
        for sheet in sheets
        for note in sheet.notes
    ]
    notes += [f"{name} is empty" for name in empty]
    account = Account(path, key, types, empty, [sheet.tab for sheet in sheets if sheet.tab], notes)
    return CardTable(rows, tabs, account, warnings)


def _sheets(path: Path, choices: Choices, like: Account | None) -> tuple[list[Sheet], list[str]]:
    given = [choices.names] if isinstance(choices.names, str) else []
    wanted = [like.names, *like.types] if like else [*given, *choices.types]
    sheets = read_sheets(path, wanted, None if like else choices.header, choices.keep)
    tabs = [sheet.tab for sheet in sheets]
    if choices.sheets and (not like or all(spellings(tab, tabs) for tab in choices.sheets)):
        with located(str(path)):
            return named_sheets(sheets, choices.sheets), []
    return sheets_of_cards(sheets, wanted, choices.names is not False)


def _key(sheet: Sheet, choices: Choices, like: Account | None) -> str:
    """The heading of the names, if the rows have any."""
    if not len(sheet.lines) or choices.names is False or (like and not like.names):
        return ""
    if not like and isinstance(choices.names, str):
        return sheet.heading(choices.names)
    if not like:
        return naming_column(sheet, sheet.headings)
    if sheet.has(like.names):
        return sheet.heading(like.names)
    texts = [sheet.heading(k) for k, kind in like.types.items() if kind is str and sheet.has(k)]
    found = naming_column(sheet, sheet.unused(like.types)) or naming_column(sheet, texts)
    return found or sheet.heading(like.names)


def _cards_alone(sheet: Sheet, key: str, keep: Sequence[str]) -> Sheet:
    """Without the rows that have no name, and captions such as `Tier 2` between the cards."""
    if key:
        sheet = with_names(sheet, key)
    if len(sheet.lines) < 3:
        return sheet
    columns = sheet.columns()
    filled = np.array([column.is_filled[column.codes] for column in columns]).T
    numbers = np.array([column.is_number[column.codes] for column in columns]).T
    is_caption = (filled.sum(axis=1) == 1) & ~numbers.any(axis=1)
    if key:
        is_caption &= ~np.isin(sheet.cells(key), keep)
    if len(columns) < 3 or is_caption.all() or not numbers[~is_caption].all(axis=0).any():
        return sheet
    advice = "if it is a card, write a 0 in it or give read_rows its name in keep="
    return sheet.without(is_caption, "a row with nothing but a name is left out", advice)


def _headings(sheets: list[Sheet], key: str) -> list[str]:
    """Each as the first sheet that has it spells it."""
    headings: list[str] = []
    for sheet in sheets:
        known = {*map(plain, [key, *headings])}
        headings += [x for x in sheet.headings if x not in sheet.unnamed and plain(x) not in known]
    return headings


def _given_types(sheets: list[Sheet], choices: Choices, like: Account | None) -> dict[str, type]:
    if like:
        return {name: kind for name, kind in like.types.items() if name not in like.empty}
    headings = [*_headings(sheets, ""), *dict.fromkeys(x for each in sheets for x in each.unnamed)]
    with located(f"{sheets[0].name}: blank"):
        for name in choices.blank if isinstance(choices.blank, Mapping) else ():
            column_called(name, headings)
    with located(f"{sheets[0].name}: types"):
        return {column_called(name, headings): kind for name, kind in choices.types.items()}


def _kind(sheets: list[Sheet], name: str, choices: Choices) -> tuple[type, list[str]]:
    """The number that a blank stands for counts as any other cell does."""
    advice = f"; mend it, or give read_rows types={{{name!r}: str}}"
    columns = [sheet.column(name, advice=advice) for sheet in sheets if sheet.has(name)]
    kind, doubts = kind_of(columns, choices.decimal)
    blank = _blank(choices, name)
    if blank is not None and isinstance(choices.blank, Mapping) and _is_empty(sheets, name):
        kind = int
    if kind is int and blank and blank % 1 and any(_gaps(sheet, name) for sheet in sheets):
        kind = float
    return kind, doubts


def _is_empty(sheets: list[Sheet], name: str) -> bool:
    return not any(sheet.as_written(name).is_filled.any() for sheet in sheets if sheet.has(name))


def _blank(choices: Choices, name: str) -> float | None:
    """What an empty cell of a column stands for, if the author has said."""
    if not isinstance(choices.blank, Mapping):
        return choices.blank
    return next((choices.blank[each] for each in spellings(name, choices.blank)), None)


def _cells(sheets: list[Sheet], name: str, kind: type, choices: Choices) -> list[Any]:
    empty = (_blank(choices, name) or 0) if kind in (int, float) else kind()
    is_verbatim = kind is str and bool(spellings(name, choices.types))  # Even if it has errors.
    cells: list[Any] = []
    for sheet in sheets:
        if sheet.has(name):
            column = sheet.as_written(name) if is_verbatim else sheet.column(name)
            cells += column.values(kind, empty, choices.decimal, DECIMAL_ADVICE)
        else:
            cells += [kind(empty)] * len(sheet.lines)
    return cells


def _zeros(sheets: list[Sheet], numeric: list[str]) -> list[str]:
    """One warning for all the blanks that are read as 0."""
    found = [
        (sheet, name, row) for sheet in sheets for name in numeric for row in _gaps(sheet, name)
    ]
    if not found:
        return []
    (sheet, name, row), names = found[0], [*dict.fromkeys(name for _, name, _ in found)]
    where = f", in {listed(names)}" if len(names) > 1 else ""
    return [
        f"{sheet.place(row)}: {name} has no number, and is read as 0{in_all(len(found), where)}; "
        f"give read_rows blank=0 if that is meant, or as in blank={{{name!r}: 1}} if not"
    ]


def _gaps(sheet: Sheet, name: str) -> list[int]:
    if not sheet.has(name):
        return [*range(len(sheet.lines))]
    column = sheet.column(name)
    return np.flatnonzero(column.is_missing[column.codes]).tolist()


def _columns_left_out(sheets: list[Sheet], used: list[str]) -> list[str]:
    warnings = []
    for sheet in sheets:
        for name in sheet.unused(used):
            if not is_row_count(sheet, sheet.column_at(sheet.headings.index(name))):
                cause = (
                    "it has no heading" if name in sheet.unnamed else "the game has no such column"
                )
                warnings.append(f"{sheet.header_place}: {name} is left out, since {cause}")
    return warnings
