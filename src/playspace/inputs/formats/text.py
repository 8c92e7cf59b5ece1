"""Split a CSV file into cells, and find the quotes that would swallow rows."""

import csv
import io
from collections.abc import Iterator
from dataclasses import replace

from ...errors import InputError
from ..cells import Cells, Row, cells_of, tidy

SEPARATORS = ",;\t|"
SAMPLE = 20_000  # Characters that choose the separator.
OPEN_QUOTE = 'a quote (") opens a cell and does not close it; close it, or delete it'


def text_cells(name: str, text: str) -> Cells:
    text = tidy(text) + "\n\n"  # So that even a quote in the last row runs on to another line.
    separator, spans = _separator(text[:SAMPLE]), list[range]()
    cells = cells_of(name, "line", _rows(name, text, separator, spans))
    lines = text.split("\n") if spans else []
    doubts = [
        f"{name}, line {span.start + 1}: a pair of quotes makes one row of this line and the next "
        f"{len(span) - 1}, though each looks like a row"
        for span in spans
        if _joins_rows(f"{name}, line {span.start + 1}", lines[span.start : span.stop], separator)
    ]
    return replace(cells, separator=separator, warnings=doubts[:1])


def _separator(sample: str) -> str:
    present = [each for each in SEPARATORS if each in sample]
    if len(present) < 2:  # There is nothing to choose, and the import takes a sixth of a second.
        return "".join(present) or ","
    from clevercsv import Detector

    dialect = Detector().detect(sample, present, method="consistency")
    return (dialect and dialect.delimiter) or present[0]


def _rows(name: str, text: str, separator: str, spans: list[range]) -> Iterator[Row]:
    """`spans` gets the lines of each row that has several, counted from 0."""
    lines = map(bytes.decode, io.BytesIO(text.encode()))  # A StringIO takes four times the memory.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
    start = 0
    try:
        for cells in reader:
            yield start + 1, cells
            if reader.line_num > start + 1:
                spans.append(range(start, reader.line_num))
            start = reader.line_num
    except csv.Error as error:
        cause = OPEN_QUOTE if reader.line_num > start + 1 else error
        raise InputError(f"{name}, line {start + 1}: {cause}") from None


def _joins_rows(place: str, lines: list[str], separator: str) -> bool:
    """A cell may hold line breaks, but only between quotes that pair up exactly."""
    try:
        (cells, *_) = csv.reader(
            (line.rstrip(" ") for line in lines),
            delimiter=separator,
            skipinitialspace=separator != "\t",
            strict=True,
        )
    except csv.Error:
        raise InputError(f"{place}: {OPEN_QUOTE}") from None
    return len(cells) > 1 and all(line.count(separator) == len(cells) - 1 for line in lines)
