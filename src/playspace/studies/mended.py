"""A design's card tables as files, for a designer to use in place of their own."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from ..engine.design import Design
from ..engine.language.card_tables import Rows
from ..files import safe_name
from .printed import tables_of

FORMULA = ("=", "+", "-", "@")  # How a cell starts that a spreadsheet would run.


def mended_tables(design: Design, changed: Iterable[str]) -> dict[str, bytes]:
    """Those with a changed cell. One with several sheets stays a workbook, and any other is CSV."""
    names, files = {name.partition(".")[0] for name in changed}, {}
    for name, rows in tables_of(design).items():
        if name in names:
            is_workbook = len(rows.account.sheets) > 1
            file = safe_name(name) + (".xlsx" if is_workbook else ".csv")
            files[file] = _workbook(rows) if is_workbook else _csv(rows)
    return files


def _lines(rows: Rows, sheet: str | None = None) -> list[list[Any]]:
    key, columns = rows.account.names, [*rows.account.types]
    lines: list[list[Any]] = [[key, *columns]]
    for name, row in rows.items():
        if sheet in (None, row._sheet):
            lines.append([name, *(row[column] for column in columns)])
    return [[*map(_inert, line if key else line[1:])] for line in lines]


def _inert(cell: Any) -> Any:
    """A space keeps text from being run as a formula, and is dropped when the table is read."""
    return f" {cell}" if isinstance(cell, str) and cell.startswith(FORMULA) else cell


def _csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(_lines(rows))
    return text.getvalue().encode("utf-8-sig")


def _workbook(rows: Rows) -> bytes:
    from openpyxl import Workbook

    book, data = Workbook(write_only=True), io.BytesIO()
    for title in rows.account.sheets:
        sheet = book.create_sheet(title)
        for line in _lines(rows, title):
            sheet.append(line)
    book.save(data)
    return data.getvalue()
