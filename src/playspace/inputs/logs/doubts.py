"""Signs that a log does not say what its keeper meant."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import permutations

import pandas as pd

from ..records import Record
from .roles import Roles

SESSION = re.compile(r"\b(date|day|night|session|table|venue|tournament|match)\b", re.I)
ALIKE = 0.65  # Of two names, as `Bob` and `Bbo` are.


def merged_games(roles: Roles, rows: pd.DataFrame) -> tuple[int, str] | None:
    """A row where the date, or the like, changes within a game, and what to do about it."""
    sheet, game = roles.sheet, roles.headings["game"]
    for index, heading in enumerate(sheet.headings):
        if heading in roles.used or not SESSION.search(heading.replace("_", " ")):
            continue
        column = sheet.column_at(index)
        cells = pd.Series(column.values(str), dtype=object)[rows.index]
        cells = cells[cells != ""]
        first = cells.groupby(rows.number).transform("first")
        is_a_clock = 2 * cells.nunique() > len(rows)
        if not is_a_clock and (changed := cells != first).any():
            row = changed.idxmax()
            options = " ".join(f'--column "game={name}"' for name in [heading, *game])
            return row, (
                f"game {rows.game[row]} may be two games, since {heading} is {cells[row]} here "
                f"and {first[row]} before; to tell them apart, give {options}"
            )
    return None


def late_players(rows: pd.DataFrame) -> Iterator[tuple[int, str]]:
    """A player's first move comes after the first of the game's few results."""
    said = rows.result.notna().groupby(rows.number)
    is_late = said.cumsum().gt(rows.result.notna()) & ~rows.duplicated(["number", "player"])
    is_late &= rows.action.notna() & rows.result.isna() & said.transform("sum").gt(1)
    if is_late.any():
        row = is_late.idxmax()
        cause = f"{rows.player[row]} joins game {rows.game[row]} after its result"
        yield row, f"{cause}; if two games have that name, rename one"


def misspelt_players(rows: pd.DataFrame, records: Sequence[Record]) -> Iterator[tuple[int, str]]:
    """In a game with more players than another, a name seen nowhere else is nearly another."""
    times = rows.player.value_counts().to_dict()
    games = Counter(player for record in records for player in record.players)
    fewest = min(len(record.players) for record in records) if len(records) > 1 else 2
    for number, record in enumerate(records):
        for rare, usual in permutations(record.players, 2) if len(record.players) > fewest else ():
            if games[rare] > 1 or 2 * times[rare] > times[usual]:
                continue
            if _are_alike(rare, usual):
                row = ((rows.number == number) & (rows.player == rare)).idxmax()
                size = f"game {record.facts['game']} has {len(record.players)} players"
                yield row, f"{rare} may be a slip for {usual}, but is read as another, so {size}"


def _are_alike(one: str, other: str) -> bool:
    """`Player 3` is no slip for `Player 1`, nor `Sam B` for `Sam K`."""
    stems = {re.sub(r"\d+|[ _]\w\.?$", "", name) for name in (one, other)}
    one, other = one.lower(), other.lower()
    is_near = one[0] == other[0] and SequenceMatcher(None, one, other).ratio() >= ALIKE
    return len(stems) > 1 and is_near
