"""A parameter that is a table of named rows, whose cells are set as `cards.boar.cost=4`."""

from pathlib import Path
from typing import Any

from ...errors import InputError, located, unknown
from ...inputs.sheets import Sheet, read_sheet

OWN = "default"  # As a parameter's value: the table that the game comes with.


class Rows(dict[str, dict[str, Any]]):
    """Cells by the name in the first column, and then by column."""

    source = OWN
    key = ""  # The heading of the names.

    def column(self, name: str) -> list[Any]:
        for row in self.values():
            if name not in row:
                raise unknown("column", name, row)
        return [row[name] for row in self.values()]

    def __missing__(self, name: object) -> Any:
        message = f"there is no row {name!r}"
        if isinstance(name, int):
            message += "; rules read lists that prepare returns, such as self.cards.column('cost')"
        raise KeyError(message)

    def replaced(self, source: str) -> "Rows":
        """A copy, or the rows of another file, which must have the same columns of numbers."""
        rows = Rows({name: dict(row) for name, row in self.items()})
        if source != OWN:
            kinds = {column: type(cell) for column, cell in next(iter(self.values())).items()}
            rows = _rows(read_sheet(Path(source), [self.key, *kinds]), self.key, kinds)
        rows.source, rows.key = source, self.key
        return rows

    def cell(self, path: str) -> tuple[dict[str, Any], str]:
        """The row and the column that `boar.cost` names."""
        name, _, column = path.rpartition(".")
        if not name:
            raise InputError(f"expected ROW.COLUMN, not {path!r}")
        if name not in self:
            raise unknown("row", name, self)
        if column not in self[name]:
            raise unknown("column", column, self[name])
        return self[name], column


def read_rows(path: str | Path) -> Rows:
    """Read a CSV file. A column holds whole numbers, numbers or text, as its cells do."""
    sheet = read_sheet(Path(path))
    key, *columns = sheet.columns
    return _rows(sheet, key, {name: _kind(sheet.numbers(name)) for name in columns})


def _kind(numbers: list[Any]) -> type:
    return str if None in numbers else int if all(x.is_integer() for x in numbers) else float


def _rows(sheet: Sheet, key: str, kinds: dict[str, type]) -> Rows:
    """The names are under `key`, or else in the first column that is not needed for numbers."""
    with located(sheet.name):
        numeric = [sheet.column(name) for name, kind in kinds.items() if kind is not str]
        others = [name for name in sheet.columns if name not in numeric]
        if not others or not sheet.lines:
            raise InputError(f"expected rows with a {key} and its {', '.join(numeric)}")
    rows, cells = Rows(), {name: _cells(sheet, name, kind) for name, kind in kinds.items()}
    rows.key = next((name for name in others if name.lower() == key.lower()), others[0])
    for i, name in enumerate(sheet.columns[rows.key]):
        if not name or name in rows:
            raise InputError(f"{sheet.place(i)}: each row needs a name of its own, not {name!r}")
        rows[name] = {column: values[i] for column, values in cells.items()}
    return rows


def _cells(sheet: Sheet, column: str, kind: type) -> list[Any]:
    if kind is not str:
        return sheet.values(column, kind)
    return sheet.cells(column) if sheet.has(column) else [""] * len(sheet.lines)
