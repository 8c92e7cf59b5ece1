"""Find a log's columns by any of their usual names, and read their cells."""

from collections import Counter

from ..errors import InputError
from .sheets import MISSING, Sheet

NAMES = {
    "game": ("game_id", "game_no", "game_number", "game"),
    "player": ("player", "player_name", "player_id", "seat"),
    "action": ("action", "kind", "move"),
    "turn": ("turn", "turn_no", "turn_number"),
    "result": ("winner", "result", "outcome", "won", "win"),
} | {name: (name,) for name in ("round", "subject", "target", "score", "options")}
NEEDED = ("game", "player", "action")
HEADINGS = [name for role in NEEDED for name in NAMES[role]]


def lacking(sheet: Sheet) -> list[str]:
    return [role for role in NEEDED if not any(map(sheet.has, NAMES[role]))]


class Columns:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.warnings = sheet, list[str]()
        found = {role: [*filter(sheet.has, names)] for role, names in NAMES.items()}
        # A needed column that is missing keeps its name, so that reading it says what is wrong.
        self.names = {role: role if role in NEEDED else "" for role in NAMES}
        self.names |= {role: names[0] for role, names in found.items() if names}
        for role in ("game", "result"):
            for other in found[role][1:]:
                self.warnings.append(f"{sheet.name}: {found[role][0]} is read, and not {other}")
        try:
            sheet.refuse_slips([role for role in ("turn", "result") if not found[role]])
        except InputError as slip:
            self.warnings.append(str(slip))

    def cells(self, role: str, by_name: bool = False) -> list[str]:
        """`by_name` takes `role` for a heading, unless only a role has that name."""
        is_heading = by_name and (self.sheet.has(role) or not self.names.get(role.lower()))
        name = role if is_heading else self.names[role.lower()]
        return self.sheet.cells(name) if name else [""] * len(self.sheet.lines)

    def words(self, role: str, by_name: bool = False) -> list[str]:
        """Cells that differ only in case or spacing get their commonest spelling."""
        cells = [" ".join(cell.split()) for cell in self.cells(role, by_name)]
        usual: dict[str, str] = {}
        for cell, _ in Counter(cells).most_common():
            usual.setdefault(cell.casefold(), cell)
        alike = [usual[cell.casefold()] for cell in cells]
        if odd := [row for row, cell in enumerate(cells) if cell != alike[row]]:
            self.warn(odd[0], f"{cells[odd[0]]} is read as {alike[odd[0]]} ({len(odd):,} in all)")
        return alike

    def numbers(self, role: str) -> list[float | None]:
        if not (name := self.names[role]):
            return [None] * len(self.sheet.lines)
        cells, numbers = self.sheet.cells(name), self.sheet.numbers(self.sheet.column(name))
        for row, (cell, number) in enumerate(zip(cells, numbers, strict=True)):
            is_count = number is not None and number.is_integer() and 0 <= number < 2**31
            is_sound = is_count if role == "options" else number is not None and abs(number) < 2**53
            if not is_sound and cell.lower() not in MISSING:
                noun = "a count of moves" if role == "options" else "a number"
                raise InputError(f"{self.sheet.place(row)}: {name} must be {noun}, not {cell!r}")
        return numbers

    def warn(self, row: int, text: str) -> None:
        self.warnings.append(f"{self.sheet.place(row)}: {text}")
