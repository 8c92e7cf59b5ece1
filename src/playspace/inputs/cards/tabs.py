"""Which sheets of a workbook hold the cards."""

import re
from collections.abc import Sequence

from ...errors import unknown
from ..sheets import Sheet, listed, plain, spellings
from .naming import naming_column

NOTES = re.compile(r"\b(notes?|read ?me|about|changelog)\b")
# Sheets of cards that are not in the game. The name must be all this, since `Old World` is.
DISCARDS = re.compile(
    r"(cards? )?\(?(old|cut|ideas|drafts?|unused|archived?|backup|backlog|removed|retired|rejected"
    r"|scrapped|graveyard|info|changes|history|versions?|v\d+)\)?( cards)?"
)
ALIKE = 0.75  # The share of their columns that two sheets of one table have in common.


def named_sheets(sheets: Sequence[Sheet], tabs: Sequence[str]) -> list[Sheet]:
    by_tab = {sheet.tab: sheet for sheet in sheets if sheet.tab}
    for tab in tabs:
        if not spellings(tab, by_tab):
            raise unknown("sheet", tab, by_tab)
    return [by_tab[tab] for tab in dict.fromkeys(spellings(tab, by_tab)[0] for tab in tabs)]


def sheets_of_cards(
    sheets: Sequence[Sheet], wanted: Sequence[str], has_names: bool
) -> tuple[list[Sheet], list[str]]:
    """The first that looks like cards and all with its columns, and a warning about the others."""
    if len(sheets) == 1:
        return [*sheets], []
    groups: list[list[Sheet]] = []
    for sheet in sheets:
        if group := next((group for group in groups if _belong_together(group[0], sheet)), None):
            group.append(sheet)
        else:
            groups.append([sheet])
    best = max(groups, key=lambda group: _likeness(group, wanted))
    chosen = [sheet for sheet in best if len(sheet.lines)] or best
    chosen = _without_copies(chosen) if has_names else chosen
    others = [sheet.tab for sheet in sheets if sheet not in chosen]
    tabs = [sheet.tab for sheet in chosen]
    advice = f"to choose, give read_rows some of sheets={[sheet.tab for sheet in sheets]!r}"
    file = chosen[0].name.removesuffix(f", sheet {tabs[0]}")
    warning = f"{file}: the cards are read from {listed(tabs)}, and not {listed(others)}; {advice}"
    return chosen, [warning] if others else []


def _belong_together(one: Sheet, other: Sheet) -> bool:
    if one.is_hidden != other.is_hidden or _is_aside(one) or _is_aside(other):
        return False
    ours, theirs = ({*map(plain, sheet.unused(sheet.unnamed))} for sheet in (one, other))
    starts_alike = plain(one.headings[0]) == plain(other.headings[0])
    return ours == theirs or (starts_alike and len(ours & theirs) >= ALIKE * len(ours | theirs))


def _is_aside(sheet: Sheet) -> bool:
    tab = sheet.tab.lower().replace("_", " ").strip()
    return bool(NOTES.search(tab) or DISCARDS.fullmatch(tab))


def _likeness(group: list[Sheet], wanted: Sequence[str]) -> tuple[int, ...]:
    first, rows = group[0], sum(len(sheet.lines) for sheet in group)
    return (
        not first.is_hidden,
        sum(map(first.has, wanted)),
        not _is_aside(first),
        min(rows, 2),
        plain(first.tab) in ("cards", "deck"),
        any(column.is_number.any() for column in first.columns()),
    )


def _without_copies(group: list[Sheet]) -> list[Sheet]:
    """A sheet that has the names of those before it is another version of them."""
    heading = naming_column(group[0], group[0].headings) if len(group) > 1 else ""
    if not heading or group[0].as_written(heading).is_number.all():  # Numbers may start again.
        return group
    kept, seen = [], set[str]()
    for sheet in group:
        names = {*sheet.cells(heading)} - {""} if sheet.has(heading) else set()
        if 2 * len(names & seen) <= len(names) or not seen:
            kept.append(sheet)
            seen |= names
    return kept
