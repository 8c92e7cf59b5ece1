"""A design's card tables as files, for a designer to use in place of their own."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np

from ..engine.design import Design
from ..engine.language.card_tables import Rows
from ..files import safe_name
from .printed import tables_of

FORMULA = ("=", "+", "-", "@")  # How a cell starts that a spreadsheet would run.


def mended_tables(design: Design, changed: Iterable[str]) -> dict[str, bytes]:
    """Those with a changed cell, by the names of their files. A workbook stays one."""
    names, files = {name.partition(".")[0] for name in changed}, {}
    for name, rows in tables_of(design).items():
        if name in names and rows.account.sheets:
            files[f"{safe_name(name)}.xlsx"] = _workbook(rows)
        elif name in names:
            files[f"{safe_name(name)}.csv"] = _csv(rows)
    return files


def _lines(rows: Rows, sheet: str | None = None) -> list[list[Any]]:
    key = rows.account.names
    columns = [column for column in rows.account.types if column != key]
    lines: list[list[Any]] = [[key, *columns]]
    for name, row in rows.items():
        if sheet in (None, row._sheet):
            lines.append([name, *(row[column] for column in columns)])
    return [[*map(_inert, line if key else line[1:])] for line in lines]


def _inert(cell: Any) -> Any:
    """A space keeps text from being run as a formula, and is dropped when the table is read."""
    return f" {cell}" if isinstance(cell, str) and cell.startswith(FORMULA) else cell


def _csv(rows: Rows) -> bytes:
    text, mark = io.StringIO(), rows.choices.decimal or "."
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for line in _lines(rows):
        writer.writerow(_decimal(x, mark) if isinstance(x, float) else x for x in line)
    return text.getvalue().encode("utf-8-sig")


def _decimal(number: float, mark: str) -> str:
    """Three decimals could be read as thousands."""
    text = np.format_float_positional(number, trim="0")
    return (f"{text}0" if len(text.partition(".")[2]) == 3 else text).replace(".", mark)


def _workbook(rows: Rows) -> bytes:
    """It holds no time of writing, so the same table is the same file."""
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    book, dated, undated = Workbook(write_only=True), io.BytesIO(), io.BytesIO()
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    for title in rows.account.sheets:
        sheet = book.create_sheet(title)
        for line in _lines(rows, title):
            sheet.append(line)
    ExcelWriter(book, ZipFile(dated, "w")).save()
    with ZipFile(dated) as source, ZipFile(undated, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return undated.getvalue()
