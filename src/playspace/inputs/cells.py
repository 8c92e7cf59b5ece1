"""Read a CSV file, a workbook or a Parquet file as rows of text, with none taken for a header."""

import csv
import io
import re
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..files import check_size, decode, read_bytes
from ..limits import MOST_CELLS

DELIMITERS = ",;\t|"
SAMPLE_LINES = 200  # That choose the delimiter.
PARQUET, WORKBOOKS = b"PAR1", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How such files start.
SPACES = str.maketrans({"\xa0": " ", "\u202f": " ", "\u2009": " ", "\u200b": None})
DAMAGED_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
CELL_PLACE = re.compile(rb'c r="([A-Z]{1,7})([0-9]{1,10})"')  # In the XML of an .xlsx sheet.
Row = tuple[int, list[str]]  # Its number, and its cells.


class Cells(NamedTuple):
    name: str  # Of the file, and of the sheet if there are several.
    unit: str  # What its rows are called.
    rows: list[Row]  # Those that are not blank.


def read_cells(path: Path) -> list[Cells]:
    """Each sheet that holds anything. There is at least one."""
    data = read_bytes(path)
    if data.startswith(PARQUET):
        found = [Cells(str(path), "row", _parquet_rows(path, data))]
    elif data.startswith(WORKBOOKS):
        sheets = _workbook_rows(path, data)
        names = {name: f"{path}, sheet {name}" if len(sheets) > 1 else path for name in sheets}
        found = [Cells(str(names[name]), "row", rows) for name, rows in sheets.items()]
    else:
        text = decode(data, str(path))
        sample = "\n".join(text.split("\n", SAMPLE_LINES)[:SAMPLE_LINES])
        delimiter = max(DELIMITERS, key=lambda each: _regularity(_text_rows(path, sample, each)))
        rows = _text_rows(path, text, delimiter)
        _check_extent(path, len(rows), max((len(cells) for _, cells in rows), default=0))
        found = [Cells(str(path), "line", rows)]
    if not any(each.rows for each in found):
        raise InputError(f"{path} is empty")
    return [each for each in found if each.rows]


def _check_extent(path: Path, rows: int, columns: int) -> None:
    if rows * columns > MOST_CELLS:
        extent = f"{rows:,} rows and {columns:,} columns"
        raise InputError(f"{path} spans {extent}, and the limit is {MOST_CELLS:,} cells")


def _text_rows(path: Path, text: str, delimiter: str) -> list[Row]:
    lines = io.StringIO(_tidy(text))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        rows = [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}") from None
    return [(line, cells) for line, cells in rows if any(cells) and not _is_hint(line, cells)]


def _is_hint(line: int, cells: list[str]) -> bool:
    """Excel may start with `sep=;`."""
    return line == 1 and cells[0].lower().startswith("sep=")


def _regularity(rows: list[Row]) -> tuple[int, int]:
    """How many rows share one width above 1, and that width."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    return max(((times, width) for width, times in widths.items()), default=(0, 0))


def _workbook_rows(path: Path, data: bytes) -> dict[str, list[Row]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if data.startswith(WORKBOOKS[0]):
            _check_archive(path, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {k: book.get_sheet_by_name(k).to_python(skip_empty_area=False) for k in shown}
    except (CalamineError, *DAMAGED_ARCHIVE) as error:
        raise InputError(f"{path} cannot be read as a workbook: {error}") from None
    return {name: _written(rows, 1) for name, rows in sheets.items()}


def _check_archive(path: Path, data: bytes) -> None:
    """A sheet is laid out in full, so one stray cell far from the rest would take all memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(f"{path}, unpacked,", sum(each.file_size for each in archive.infolist()))
        for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
            rows, letters = 0, set()
            for place in CELL_PLACE.finditer(archive.read(name)):
                rows = max(rows, int(place[2]))
                letters.add(place[1])
            _check_extent(path, rows, max(map(_column_number, letters), default=0))


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


def _parquet_rows(path: Path, data: bytes) -> list[Row]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(io.BytesIO(data))
        _check_extent(path, file.metadata.num_rows, file.metadata.num_columns)
        table = file.read()
        columns = [column.to_pylist() for column in table.columns]
    except InputError:
        raise
    except (OSError, ValueError, OverflowError, pa.ArrowException) as error:
        raise InputError(f"{path} cannot be read as a table: {error}") from None
    return _written([table.column_names, *zip(*columns, strict=True)], 0)


def _written(rows: Iterable[Iterable[Any]], first: int) -> list[Row]:
    texts = enumerate(([*map(_text, row)] for row in rows), first)
    return [(number, cells) for number, cells in texts if any(cells)]


def _text(value: Any) -> str:
    if value is None or value != value:
        return ""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return _tidy(value.decode(errors="replace") if isinstance(value, bytes) else str(value)).strip()


def _tidy(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", text).translate(SPACES)
