"""A parameter that is a table of named rows, whose cells are set as `cards.boar.cost=4`."""

import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ...errors import Advice, InputError, unknown
from ...inputs.cards.kinds import KINDS
from ...inputs.cards.naming import COPIES
from ...inputs.cards.reading import Account, CardTable, Choices, read_cards
from ...inputs.sheets import column_called, plain, spellings
from ...limits import MOST_CARDS

OWN = "default"  # As a parameter's value: the table that the game comes with.


def _forgetting(change: Callable[..., Any]) -> Any:
    """A method that changes a Row's cells, and so must drop the answers that it has kept."""

    def method(row: "Row", /, *arguments: Any, **named: Any) -> Any:
        result = change(row, *arguments, **named)
        for name in vars(row).get("_kept", ()):  # A copy gets its cells before its attributes.
            vars(row).pop(name, None)
        row._kept = []
        return result

    return method


class Row(dict[str, Any]):
    """A card: its cells by their headings, which may be asked for in any case and spacing.

    `card.cost` is `card["cost"]`. Cards sort in the order of their table.
    """

    def __init__(self, cells: Mapping[str, Any], sheet: str, name: str, place: int) -> None:
        super().__init__(cells)
        self._sheet, self._name, self._place = sheet, name, place
        self._kept: list[str] = []

    def __getattr__(self, name: str) -> Any:
        """The answer is kept as an attribute, since Python finds that ten times as fast."""
        if name.startswith("_"):
            raise AttributeError(name)
        if name not in self and name not in ("name", "sheet"):
            raise AttributeError(str(unknown("column", name, ["name", *self])))
        vars(self)[name] = self[name] if name in self else getattr(self, f"_{name}")
        self._kept.append(name)
        return vars(self)[name]

    __setitem__ = _forgetting(dict.__setitem__)
    __delitem__ = _forgetting(dict.__delitem__)
    __ior__ = _forgetting(dict.__ior__)
    clear = _forgetting(dict.clear)
    pop = _forgetting(dict.pop)
    popitem = _forgetting(dict.popitem)
    setdefault = _forgetting(dict.setdefault)
    update = _forgetting(dict.update)

    def __str__(self) -> str:
        return self._name

    def __repr__(self) -> str:
        return self._name

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(self._name)

    def __eq__(self, other: object) -> bool:
        is_another = isinstance(other, Row) and other._name != self._name
        return self is other or (not is_another and super().__eq__(other) is True)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: "Row") -> bool:
        return self._place < other._place

    def __deepcopy__(self, memo: Any) -> "Row":
        return self

    def __missing__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(str(unknown("column", name, self)))
        return self[spellings(name, self)[0]]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or len(spellings(str(name), self)) == 1

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401


class Rows(dict[str, Row]):
    """Rows by their names."""

    source = OWN
    choices: Choices
    account: Account

    def column(self, name: str) -> list[Any]:
        if spellings(name, [self.account.names]) and not spellings(name, self.account.types):
            are_whole = all(re.fullmatch(r"-?[0-9]{1,15}", each) for each in self)
            return [*map(int, self)] if are_whole else [*self]
        heading = column_called(name, [*self.account.types])
        return [row[heading] for row in self.values()]

    def deck(self, copies: str | None = None) -> list[Row]:
        """A new list that has each card as many times as it has copies."""
        heading = self._copies_heading(copies)
        return [row for row in self.values() for _ in range(row[heading])]

    def _copies_heading(self, copies: str | None) -> str:
        found = [name for name in self.account.types if COPIES.fullmatch(plain(name))]
        if not copies and len(found) != 1:
            columns = ", ".join(found or self.account.types)
            raise InputError(f"which column has the copies? Give deck one of {columns}")
        heading = copies or found[0]
        counts = self.column(heading)
        for name, count in zip(self, counts, strict=True):
            if not isinstance(count, int) or count < 0:
                raise InputError(f"{heading} of {name} must be a count of copies, not {count!r}")
        if sum(counts) > MOST_CARDS:
            raise InputError(f"{heading} makes {sum(counts):,} cards; the limit is {MOST_CARDS:,}")
        return heading

    def __missing__(self, name: object) -> Any:
        message = f"there is no row {name!r}"
        if isinstance(name, int):
            message += "; rows go by their names, and list(self.cards.values()) has them in order"
        elif not self.account.names:
            message += "; the rows are numbered, unless read_rows is given a column as names="
        raise KeyError(message)

    def replaced(self, source: str) -> "Rows":
        """A copy, or the rows of another file, which must have the same columns."""
        if source == OWN:
            rows = Rows(
                {name: Row(row, row._sheet, name, row._place) for name, row in self.items()}
            )
            rows.choices, rows.account = self.choices, self.account
        else:
            rows = _rows(read_cards(Path(source), self.choices, self.account), self.choices)
        rows.source = source
        return rows

    def cell(self, path: str) -> tuple[dict[str, Any], str]:
        """The row and the column that `boar.cost` names."""
        dots = [at for at, letter in enumerate(path) if letter == "." and at]
        if not dots:
            raise InputError(f"expected ROW.COLUMN, not {path!r}")
        # Either name may hold dots.
        for at in reversed(dots):
            if len(names := spellings(path[:at], self)) == 1:
                row = self[names[0]]
                return row, column_called(path[at + 1 :], [*row])
        raise unknown("row", path[: dots[-1]], self)


def read_rows(
    path: str | Path,
    *,
    names: str | bool = True,
    sheets: str | Sequence[str] = (),
    header: int | None = None,
    types: Mapping[str, type] | None = None,
    blank: float | Mapping[str, float] | None = None,
    decimal: str = "",
    keep: str | Sequence[str] = (),
) -> Rows:
    """Read a table of cards from a CSV file, a workbook or a Parquet file.

    The other arguments settle what the file leaves in doubt. `names` is the heading of the column
    that names the rows, or False to number them. `sheets` are those of a workbook to read, and
    `header` is the line of the headings. `types` gives columns `int`, `float`, `bool` or `str`.
    `blank` is the number that an empty cell stands for, or that of each of some columns.
    `decimal` is the decimal mark. `keep` names cards that look like totals or captions.
    """
    if decimal not in ("", ".", ","):
        raise InputError(f'decimal must be "." or ",", not {decimal!r}')
    if not isinstance(names, str | bool):
        raise InputError(f"names must be a column's heading, or False, not {names!r}")
    for number in blank.values() if isinstance(blank, Mapping) else [blank or 0]:
        if not isinstance(number, int | float):
            raise InputError(f"blank must be a number, or numbers by column, not {blank!r}")
    if not isinstance(types, Mapping | None):
        raise InputError(f"types must be like {{'cost': int}}, not {types!r}")
    for name, kind in (types or {}).items():
        if kind not in [*KINDS]:
            raise InputError(f"the type of {name} must be int, float, bool or str, not {kind!r}")
    tabs, kept = _names("sheets", sheets), _names("keep", keep)
    choices = Choices(names, tabs, header, dict(types or {}), blank, decimal, kept)
    return _rows(read_cards(Path(path), choices), choices)


def _names(argument: str, given: Any) -> list[str]:
    names = [*given] if isinstance(given, list | tuple | set) else [given]
    if not all(isinstance(name, str) for name in names):
        raise InputError(f"{argument} must be a name or a list of names, not {given!r}")
    return names


def _rows(table: CardTable, choices: Choices) -> Rows:
    for warning in table.warnings:
        warnings.warn(warning, Advice, 1)
    cells = enumerate(zip(table.rows.items(), table.tabs, strict=True))
    rows = Rows({name: Row(row, tab, name, place) for place, ((name, row), tab) in cells})
    rows.choices, rows.account = choices, table.account
    return rows
