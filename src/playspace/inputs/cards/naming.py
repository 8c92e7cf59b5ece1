"""Which column names a table's rows."""

import re
from collections.abc import Sequence

import numpy as np

from ...errors import InputError
from ..columns import TRUTHS, Column
from ..sheets import Sheet, plain

TITLES = ("name", "title", "card", "cardname", "cardtitle")
KEYS = ("id", "key", "code", "slug", "no", "no.", "nr", "#", "index", "cardid", "cardno")
STATS = ("cost", "price", "points", "vp", "attack", "power", "health", "strength", "damage")
COPIES = re.compile(r".*copies.*|count|quantity|qty")
PROSE = re.compile(r".*text|(effect|rule|note|comment)s?|ability|description|flavou?r")


def naming_column(sheet: Sheet, headings: Sequence[str]) -> str:
    """The one of `headings` that names the rows. If none does, they are numbered."""
    columns = [sheet.as_written(heading) for heading in headings]
    columns = [column for column in columns if not is_row_count(sheet, column)]
    if not columns:
        return ""
    first = columns[0]
    worded = [column for column in columns if _words(column) > 0.5 and not _is_prose(column)]
    may_be_first = _is_key(first) and not COPIES.fullmatch(plain(first.heading))
    is_rank = _counts_up(first) and plain(first.heading) not in STATS
    if may_be_first and (first in worded or is_rank or plain(first.heading) in KEYS):
        return first.heading
    titled = (column for column in columns if plain(column.heading) in TITLES)
    found = [column for column in titled if _filled(column) > 0.5]
    found += [column for column in columns if plain(column.heading) in KEYS and _is_key(column)]
    full = (column for column in worded if column is first or _filled(column) >= 0.9)
    found += [column for column in full if _variety(column) > 0.75]
    found += [first] if may_be_first else []
    return found[0].heading if found else ""


def with_names(sheet: Sheet, heading: str) -> Sheet:
    """Without the rows that have no name."""
    nameless = np.array([not name for name in sheet.cells(heading)], bool)
    advice = "to keep it, name it or give read_rows another names="
    return sheet.without(nameless, f"a row with no {heading} is left out", advice)


def names_of(sheets: Sequence[Sheet], heading: str) -> list[str]:
    if not heading:
        return [str(i + 1) for i in range(sum(len(sheet.lines) for sheet in sheets))]
    places: dict[str, str] = {}
    for sheet in sheets:
        for row, name in enumerate(sheet.cells(heading)):
            if name in places:
                raise InputError(
                    f"{sheet.place(row)}: each row needs a name of its own, but {heading} is "
                    f"{name!r} here and at {places[name]}; rename one, or give read_rows "
                    "another column as names=, or names=False to number the rows"
                )
            places[name] = sheet.place(row)
    return [*places]


def is_row_count(sheet: Sheet, column: Column) -> bool:
    """As pandas and R write before the first column."""
    is_corner = column.heading == sheet.headings[0] and column.heading in sheet.unnamed
    return is_corner and _counts_up(column)


def _counts_up(column: Column) -> bool:
    cells = column.values(str)
    return any(cells == [*map(str, range(start, start + len(cells)))] for start in (0, 1))


def _is_key(column: Column) -> bool:
    """Words may leave a few rows out. Numbers that do are data."""
    if _words(column) > 0.5:
        return _variety(column) == 1
    return len({*column.texts} - {""}) == len(column.codes) and not _truths(column).any()


def _is_prose(column: Column) -> bool:
    return bool(PROSE.fullmatch(plain(column.heading)))


def _truths(column: Column) -> np.ndarray:
    is_truth = np.array([text.lower() in TRUTHS or not text for text in column.texts], bool)
    return is_truth & is_truth.all()


def _words(column: Column) -> float:
    """The share of rows that hold a word."""
    is_word = ~column.is_number & ~_truths(column) & column.is_filled
    return float(is_word[column.codes].mean())


def _filled(column: Column) -> float:
    return float(column.is_filled[column.codes].mean())


def _variety(column: Column) -> float:
    """Different cells, over cells that are filled."""
    filled = [text for text in column.values(str) if text]
    return len({*filled}) / len(filled)
