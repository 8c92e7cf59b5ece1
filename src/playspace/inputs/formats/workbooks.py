"""The cells of each sheet of a workbook."""

import io
import re
import zipfile
import zlib
from dataclasses import replace
from typing import Any

from ...errors import InputError
from ...files import check_size
from ..cells import Cells, cells_of, check_extent

ARCHIVE = b"PK\x03\x04"
WORKBOOKS = (ARCHIVE, b"\xd0\xcf\x11\xe0")  # How such files start.
DAMAGED_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
CELL_PLACE = re.compile(rb'c r="([A-Z]{1,7})([0-9]{1,10})"')  # In the XML of an .xlsx sheet.
ERRORS = {"Div0": "#DIV/0!", "NA": "#N/A", "Name": "#NAME?", "Null": "#NULL!", "Num": "#NUM!"}
ERRORS |= {"Ref": "#REF!", "Value": "#VALUE!"}


def workbook_cells(name: str, data: bytes) -> list[Cells]:
    import fastexcel
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if data.startswith(ARCHIVE):
            _check_archive(name, data)
        book, faults = CalamineWorkbook.from_filelike(io.BytesIO(data)), fastexcel.read_excel(data)
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        sheets = [_rows(book.get_sheet_by_name(tab.name), faults) for tab in tabs]
    except (CalamineError, fastexcel.FastExcelError, *DAMAGED_ARCHIVE) as error:
        raise InputError(f"{name} cannot be read as a workbook: {error}") from None
    found = []
    for tab, rows in zip(tabs, sheets, strict=True):
        whole = f"{name}, sheet {tab.name}" if len(tabs) > 1 else name
        cells = cells_of(whole, "row", enumerate(rows, 1))
        is_hidden = tab.visible != SheetVisibleEnum.Visible
        found.append(replace(cells, tab=tab.name, is_hidden=is_hidden))
    return found


def _rows(sheet: Any, faults: Any) -> list[list[Any]]:
    """An error such as `#DIV/0!` and a truth value are given as a CSV file would have them."""
    rows = [
        [str(cell).upper() if isinstance(cell, bool) else cell for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    if rows:
        texts = faults.load_sheet(sheet.name, header_row=None, skip_rows=0, dtypes="string")
        _, found = texts.to_arrow_with_errors()
        for fault in found.errors if found else ():
            if error := re.search(r"Error\((\w+)\)", fault.detail):
                row, column = fault.position
                rows[row][column + sheet.start[1]] = ERRORS.get(error[1], "#ERROR!")
    return rows


def _check_archive(name: str, data: bytes) -> None:
    """A sheet is laid out in full, so one stray cell far from the rest would take all memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(f"{name}, unpacked,", sum(each.file_size for each in archive.infolist()))
        for part in (part for part in archive.namelist() if part.startswith("xl/worksheets/")):
            rows, letters = 0, set()
            for place in CELL_PLACE.finditer(archive.read(part)):
                rows = max(rows, int(place[2]))
                letters.add(place[1])
            check_extent(name, rows, max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))
