"""Which column of a log plays which role, and the cells of each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...errors import InputError, unknown
from ..columns import LARGEST_NUMBER, Column
from ..sheets import Sheet, in_all, listed, plain

NAMES = {
    "game": ("game_id", "game_no", "game_number", "game"),
    "player": ("player", "player_name", "player_id", "seat"),
    "action": ("action", "kind", "move"),
    "turn": ("turn", "turn_no", "turn_number"),
    "result": ("winner", "result", "outcome", "won", "win"),
} | {name: (name,) for name in ("round", "subject", "target", "score", "options")}
NEEDED = ("game", "player", "action")
JOINED = ("game", "player", "action", "subject", "target")  # These may be made of several columns.


@dataclass(frozen=True)
class Legend:
    """What the user says of a log."""

    by: Sequence[str] = ()  # The columns that group its games or players.
    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)  # Each role's, or none.
    results: Mapping[str, str] = field(default_factory=dict)  # What its own results mean.

    def __post_init__(self) -> None:
        for role, headings in self.columns.items():
            if role not in NAMES:
                raise InputError(
                    f"--column: there is no role {role!r}; choose from {listed([*NAMES])}"
                )
            if len(headings) > 1 and role not in JOINED:
                raise InputError(f"--column: {role} is one column, not {listed(headings)}")

    @property
    def wanted(self) -> list[str]:
        """Names that show which row is the header."""
        given = [heading for headings in self.columns.values() for heading in headings]
        return [*given, *(name for role in NEEDED for name in NAMES[role])]


class Roles:
    def __init__(self, sheet: Sheet, legend: Legend) -> None:
        self.sheet, self.warnings, self._given = sheet, list[str](), legend.columns
        taken = {plain(name) for names in legend.columns.values() for name in names}
        self.headings: dict[str, list[str]] = {}  # Of the roles that the sheet has.
        for role, usual in NAMES.items():
            found = [name for name in usual if sheet.has(name) and plain(name) not in taken]
            names = legend.columns.get(role, found[:1])
            if found and (absent := [name for name in names if not sheet.has(name)]):
                cause = f"there is no column {absent[0]!r}, so {found[0]} is read as the {role}"
                self.warnings.append(f"{sheet.header_place}: {cause}")
                names = found[:1]
            if names and all(map(sheet.has, names)):
                self.headings[role] = [*map(sheet.heading, names)]
            if role in ("game", "result") and role not in legend.columns:
                self.warnings += [
                    f"{sheet.header_place}: {found[0]} is read, and not {other}; "
                    f"for that, give --column {role}={other}"
                    for other in found[1:]
                ]
        self.used = [heading for headings in self.headings.values() for heading in headings]
        asked = [role for role, names in legend.columns.items() if names]
        self.lacking = [role for role in (*NEEDED, *asked) if role not in self.headings]
        try:
            sheet.refuse_slips([*{"turn", "result"} - {*self.headings, *legend.columns}])
        except InputError as slip:
            self.warnings.append(str(slip))

    def refusal(self) -> InputError:
        """For a sheet that lacks a column."""
        sheet, lacking = self.sheet, [*dict.fromkeys(self.lacking)]
        columns = f"the columns are {listed(sheet.headings)}"
        for name in (name for role in lacking for name in self._given.get(role, ())):
            if not sheet.has(name):
                return InputError(f"{sheet.header_place}: there is no column {name!r}; {columns}")
        options = " ".join(f"--column {role}=HEADING" for role in lacking)
        return InputError(
            f"{sheet.header_place}: no column is called {' or '.join(lacking)}; {columns}; "
            f"say which is meant with {options}"
        )

    def name(self, role: str) -> str:
        return " and ".join(self.headings.get(role, ()))

    def texts(self, role: str) -> pd.Categorical:
        """A blank is missing."""
        if role not in self.headings:
            return pd.Categorical.from_codes(np.full(len(self.sheet.lines), -1, np.int8), [])
        return _joined([_categorical(self.sheet.column(name)) for name in self.headings[role]])

    def words(self, role: str) -> pd.Categorical:
        """As `texts`, but those that differ only in case or spacing are one."""
        if role not in self.headings:
            return self.texts(role)
        parts = [self._respelt(self.sheet.column(name)) for name in self.headings[role]]
        return _joined(
            [part.ffill() for part in map(pd.Series, parts)] if role == "game" else parts
        )

    def groups(self, name: str) -> pd.Categorical:
        """The words under a heading, or else those of a role."""
        if not self.sheet.has(name) and name.lower() in self.headings:
            return self.words(name.lower())
        if not self.sheet.has(name):
            cause = unknown("column", name, self.sheet.headings)
            raise InputError(f"{self.sheet.header_place}: --by: {cause}")
        self.used.append(name)
        return self._respelt(self.sheet.column(name))

    def numbers(self, role: str) -> np.ndarray:
        if role not in self.headings:
            return np.broadcast_to(np.nan, len(self.sheet.lines))
        column = self.sheet.column(self.headings[role][0], may_lack=True)
        numbers = column.numbers()
        if role == "options":
            is_count = (numbers == numbers.round()) & (numbers >= 0) & (numbers < 2**31)
            column.require(is_count | column.is_missing, "a count of moves")
        is_sound = (np.abs(numbers) < LARGEST_NUMBER) | column.is_missing
        column.require(is_sound, "a number", f"; to do without it, give --column {role}=")
        return numbers[column.codes]

    def warn(self, row: int, text: str) -> None:
        if (warning := f"{self.sheet.place(row)}: {text}") not in self.warnings:
            self.warnings.append(warning)

    def _respelt(self, column: Column) -> pd.Categorical:
        """Each word gets its commonest spelling."""
        spelt, times = [" ".join(text.split()) for text in column.texts], np.bincount(column.codes)
        usual: dict[str, str] = {}
        for code in np.argsort(-times, kind="stable").tolist():
            usual.setdefault(spelt[code].casefold(), spelt[code])
        alike = [usual[word.casefold()] for word in spelt]
        if any(odd := [a != b for a, b in zip(spelt, alike, strict=True)]):
            row, text = column.first(odd)
            read_as = alike[column.codes[row]]
            self.warn(row, f"{text} is read as {read_as}{in_all(times[odd].sum())}")
        return _categorical(column, alike)


def _categorical(column: Column, texts: list[str] | None = None) -> pd.Categorical:
    distinct = pd.Series([text or None for text in texts or column.texts], dtype=object)
    codes, names = pd.factorize(distinct)
    return pd.Categorical.from_codes(codes[column.codes], names)


def _joined(parts: Sequence[pd.Categorical]) -> pd.Categorical:
    """Each row's cells with spaces between, and without those that are blank."""
    if len(parts) == 1:
        return pd.Categorical(parts[0])
    cells = zip(*(pd.Series(part).astype(object).fillna("") for part in parts), strict=True)
    return pd.Categorical([" ".join(filter(None, row)) or None for row in cells])
