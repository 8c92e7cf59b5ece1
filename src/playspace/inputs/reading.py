"""The one way into a table: a CSV file, a workbook or a Parquet file, whatever its name."""

import io
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..errors import Advice, InputError
from ..files import decode, is_file, read_bytes
from .cells import Cells, cells_of, check_extent
from .formats.parquet import PARQUET, parquet_sheet
from .formats.text import text_cells
from .formats.workbooks import WORKBOOKS, workbook_cells
from .headers import sheet_of
from .sheets import Sheet, listed


def read_cells(path: Path) -> list[Cells]:
    """For a file that may have no header: each sheet that holds anything, the hidden ones last."""
    data = read_bytes(path)
    if not data.startswith(PARQUET):
        return _cells(str(path), data)
    sheet = _parquet(str(path), data)
    rows = zip(*map(sheet.cells, sheet.headings), strict=True)
    return [cells_of(sheet.name, sheet.unit, enumerate([sheet.headings, *rows]))]


def read_sheets(
    path: Path, wanted: Sequence[str] = (), header: int | None = None, keep: Sequence[str] = ()
) -> list[Sheet]:
    """Each sheet that holds anything, the hidden ones last. There is at least one."""
    data = read_bytes(path)
    if data.startswith(PARQUET):
        return [_parquet(str(path), data)]
    found = _cells(str(path), data)
    has_header = header is not None and any(header in cells.lines for cells in found)
    return [
        sheet_of(cells, wanted, None if has_header and header not in cells.lines else header, keep)
        for cells in found
    ]


def best_sheet(path: Path, wanted: Sequence[str], any_size: bool = False) -> Sheet:
    """The first with the most `wanted` columns. With `any_size`, Parquet has no limits."""
    if any_size and is_file(path) and read_bytes(path, len(PARQUET)) == PARQUET:
        return parquet_sheet(str(path), path)
    sheets = read_sheets(path, wanted)
    best = max(sheets, key=lambda sheet: (not sheet.is_hidden, sum(map(sheet.has, wanted))))
    others = [sheet.tab for sheet in sheets if sheet is not best]
    left = [f"{best.name} is read, and not {listed(others)}"] if others else []
    return replace(best, warnings=[*best.warnings, *left])


def read_sheet(path: Path, wanted: Sequence[str] = ()) -> Sheet:
    """As `best_sheet`, and it warns of what it leaves out."""
    sheet = best_sheet(path, wanted)
    for warning in sheet.warnings:
        warnings.warn(warning, Advice, 1)
    return sheet


def _cells(name: str, data: bytes) -> list[Cells]:
    is_workbook = data.startswith(WORKBOOKS)
    found = workbook_cells(name, data) if is_workbook else [text_cells(name, decode(data, name))]
    if not (filled := [cells for cells in found if len(cells.lines)]):
        raise InputError(f"{name} is empty")
    return sorted(filled, key=lambda cells: cells.is_hidden)


def _parquet(name: str, data: bytes) -> Sheet:
    sheet = parquet_sheet(name, io.BytesIO(data))
    check_extent(name, len(sheet.lines), len(sheet.headings))
    return sheet
