"""Find the table among a sheet's cells: its header, and the titles above it."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ..errors import InputError
from .cells import BLANK, Cells
from .columns import TRUTHS, Column, is_number
from .sheets import Sheet, in_all, plain
from .totals import without_totals

TITLE_ROWS = 50  # The header is among so many.
HEADS = {"name", "card", "cardname", "id"}  # Words that show a row to be the header.


def sheet_of(
    cells: Cells, wanted: Sequence[str] = (), header: int | None = None, keep: Sequence[str] = ()
) -> Sheet:
    """`header` is the line of the headings. Without it, the names in `wanted` help to find them.

    A row that starts with a name in `keep` is no total.
    """
    if header is not None and header not in cells.lines:
        raise InputError(f"{cells.name} has no {cells.unit} {header} with headings in it")
    at = _header(cells, wanted) if header is None else cells.lines.tolist().index(header)
    width, body = cells.widths[at], cells.select(slice(at + 1, None))
    if (too_long := body.codes[:, width:].any(axis=1)).any():
        row = int(too_long.argmax())
        raise InputError(f"{body.place(row)}: {body.widths[row]} cells, but the header has {width}")
    notes, warnings = _titles(cells, at, is_sure=header is not None)
    if width > 1 and (repeats := (body.codes == cells.codes[at]).all(axis=1)).any():
        first = body.lines[repeats.argmax()]
        notes.append(f"{cells.unit} {first} repeats the header{in_all(repeats.sum())}")
        body = body.select(~repeats)
    written = cells.row(at)
    places = [i for i, name in enumerate(written) if name or body.codes[:, i].any()]
    headings = [written[i] or f"column {i + 1}" for i in places]
    sheet = Sheet(
        cells.name,
        cells.unit,
        headings,
        body.lines,
        partial(_column, body, places),
        header=int(cells.lines[at]),
        unnamed=[name for name, i in zip(headings, places, strict=True) if not written[i]],
        tab=cells.tab,
        is_hidden=cells.is_hidden,
        notes=notes,
        warnings=[*cells.warnings, *warnings],
    )
    return without_totals(sheet, body, keep)


def _column(body: Cells, places: list[int], sheet: Sheet, index: int) -> Column:
    kept = body.codes[np.searchsorted(body.lines, sheet.lines), places[index]]
    is_used = np.bincount(kept, minlength=1) > 0
    distinct = [body.distinct[code] for code in np.flatnonzero(is_used).tolist()]
    codes = (np.cumsum(is_used, dtype=np.int32) - 1)[kept]
    return Column(sheet.headings[index], distinct, codes, sheet.place, lambda: body.usual_mark)


def _header(cells: Cells, wanted: Sequence[str]) -> int:
    """The row with the most wanted names. One alone may be a cell's value, and is not enough."""
    rows = [cells.row(number) for number in range(min(TITLE_ROWS, len(cells.lines)))]
    names = {*map(plain, wanted)}
    found = [len(names & {*map(plain, row)}) for row in rows]
    return found.index(max(found)) if max(found) > 1 else _header_by_shape(cells, rows)


def _header_by_shape(cells: Cells, rows: list[list[str]]) -> int:
    """A title is narrower than the table, and a header is words above the first values."""
    filled = cells.codes[: len(rows)] != BLANK
    corner = filled.any(axis=0).argmax()  # The heading over the names may be left out.
    widths = filled[:, corner + 1 :].sum(axis=1)
    usual = np.quantile(widths[widths > 0], 0.5, method="lower") if widths.any() else 0
    has_values = [any(is_number(x) or x.lower() in TRUTHS for x in row) for row in rows]
    first = int(np.argmax(widths >= usual))
    end = has_values.index(True, first) if any(has_values[first:]) else len(rows)
    headed = [
        number
        for number, row in enumerate(rows[: end + 1])
        if HEADS & {*map(plain, row)}
        # Below a row that is as wide, `Card` may be a cell of a column of types.
        and (widths[number] > widths[:number].max(initial=0) or "name" in map(plain, row))
    ]
    if headed:
        return max(headed, key=lambda row: widths[row])
    if has_values[first]:  # It lies below a header with gaps, or else has numbers for headings.
        is_below = first > 0 and not has_values[first - 1] and widths[first - 1] > 0
        return first - 1 if is_below else first
    return first + int(widths[first:end].argmax()) if end < len(rows) else first


def _titles(cells: Cells, header: int, is_sure: bool) -> tuple[list[str], list[str]]:
    """Notes on the rows above the header, and a warning if one is wide enough to be a row."""
    counts = (cells.codes[: header + 1] != BLANK).sum(axis=1)
    notes = [
        f"{cells.unit} {cells.lines[row]} is a title: {next(filter(None, cells.row(row))):.60}"
        for row in range(header)
    ]
    wide = np.flatnonzero(2 * counts[:header] > counts[header])
    if is_sure or not len(wide):
        return notes, []
    cause = f"the header is taken to be {cells.unit} {cells.lines[header]}"
    advice = "delete what is above the header, or give read_rows its line as header="
    return notes, [f"{cells.place(wide[0])} is left out, since {cause}; {advice}"]
