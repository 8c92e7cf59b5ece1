"""Turn a log's rows into records of its games."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...errors import InputError
from ...limits import MOST_PLAYERS
from ..reading import read_sheets
from ..recorded import MOVES, NAME, Recorded
from ..records import Record
from ..sheets import listed
from . import doubts
from .results import Game, Results, Said
from .roles import NAMES, Legend, Roles
from .rows import TIME, rows_in_play

NO_GROUP = "(none)"
MOST_SLIPS = 5  # That get a warning.


@dataclass(frozen=True)
class Log:
    recorded: Recorded
    warnings: list[str]
    accounts: list[str]  # For each sheet: how it was read.


def read_log(path: Path, legend: Legend | None = None) -> Log:
    """The games of every sheet that has the columns."""
    legend, parts, warnings, accounts = legend or Legend(), [], [], []
    found = [Roles(sheet, legend) for sheet in read_sheets(path, legend.wanted)]
    nearest = min(found, key=lambda roles: (roles.sheet.is_hidden, len(roles.lacking)))
    if nearest.lacking:
        raise nearest.refusal()
    for roles in found:
        sheet = roles.sheet
        if roles.lacking:
            warnings.append(f"{sheet.name} has no {roles.lacking[0]}, and is left out")
        elif sheet.is_hidden and roles is not nearest:
            warnings.append(f"{sheet.name} is hidden, and is left out")
        else:
            rows, notes = rows_in_play(roles)
            parts += [_recorded(roles, rows, legend)] if len(rows) else []
            warnings.extend([*sheet.warnings, *roles.warnings])
            accounts.append(_account(roles, len(rows), notes))
    if not parts:
        raise InputError(f"{path} has no move")
    return Log(Recorded.together(parts), warnings, accounts)


def _account(roles: Roles, count: int, notes: list[str]) -> str:
    sheet = roles.sheet
    read = [
        name if name.lower() == role else f"{name} as the {role}"
        for role in NAMES
        if (name := roles.name(role))
    ]
    parts = [f"{count:,} rows are read, with {', '.join(read)}"]
    if unused := sheet.unused(roles.used):
        parts.append(f"not used: {listed(unused)}")
    return f"{sheet.name}: {'; '.join([*parts, *sheet.notes, *notes])}"


def _recorded(roles: Roles, rows: pd.DataFrame, legend: Legend) -> Recorded:
    if all(action.isdigit() for action in rows.action.dropna().unique()):
        roles.warn(0, f"the column {roles.name('action')} holds numbers, read as the actions")
    merged = doubts.merged_games(roles, rows)
    try:
        played = _played(roles, rows)
        records = [*played.records]
        rewards = _rewards(roles, rows, records, legend)
    except InputError as error:
        raise InputError(f"{error}; {merged[1]}") if merged else error from None
    signs = [merged] if merged else [*doubts.late_players(rows)]
    for row, doubt in [*signs, *islice(doubts.misspelt_players(rows, records), MOST_SLIPS)]:
        roles.warn(row, doubt)
    groups = [_groups(roles, rows, name) for name in legend.by]
    for number, record in enumerate(records):
        keys = [(number, player) for player in record.players]
        own = [" / ".join(each.get(key, NO_GROUP) for each in groups) for key in keys]
        records[number] = replace(record, rewards=rewards[number], groups=own if groups else None)
    return Recorded(records, played.moves)


def _played(roles: Roles, rows: pd.DataFrame) -> Recorded:
    """Each game's players, moves and scores. A turn is a run of one player and one number."""
    is_move = rows.action.notna()
    moves, named = rows[is_move], rows[["number", "player"]]
    seats = pd.concat([named[is_move], named[~is_move].dropna()]).drop_duplicates()
    seats["seat"] = seats.groupby("number").cumcount()
    if (is_extra := seats.seat >= MOST_PLAYERS).any():
        row = is_extra.idxmax()
        count = (seats.number == seats.number[row]).sum()
        raise InputError(
            f"{roles.sheet.place(row)}: game {rows.game[row]} has {count} players, "
            f"and the most is {MOST_PLAYERS}; give each game its own name"
        )
    keys = moves[["number", *TIME]].assign(player=moves.player.cat.codes)
    made = moves[["number", "score", "options"]].assign(
        player=named[is_move].merge(seats, "left").seat.to_numpy(),
        turn=keys.ne(keys.shift()).any(axis=1).groupby(moves.number).cumsum(),
        **{
            name: moves[role].cat.add_categories("").fillna("")
            for name, role in zip(NAME, ("action", "subject", "target"), strict=True)
        },
    )
    scores = rows.groupby(["number", "player"]).score.last()
    seats = seats.join(scores, on=["number", "player"])
    names = _cells(moves.game[~moves.number.duplicated()], "")
    players, last = (
        _by_game(seats, _cells(seats[k], None), len(names)) for k in ("player", "score")
    )
    records = [
        Record(own, (), None, score, facts={"game": name})
        for own, score, name in zip(players, last, names, strict=True)
    ]
    return Recorded(records, made[[*MOVES]].astype(MOVES).reset_index(drop=True))


def _by_game(rows: pd.DataFrame, values: Iterable[Any], games: int) -> list[list[Any]]:
    found: list[list[Any]] = [[] for _ in range(games)]
    for number, value in zip(rows.number.tolist(), values, strict=True):
        found[number].append(value)
    return found


def _cells(column: pd.Series, blank: Any) -> list[Any]:
    codes, distinct = pd.factorize(column)
    return np.array([*distinct.tolist(), blank], object)[codes].tolist()


def _rewards(
    roles: Roles, rows: pd.DataFrame, records: list[Record], legend: Legend
) -> list[list[float] | None]:
    told = rows[rows.result.notna()].drop_duplicates(["number", "player", "result"])
    cells = map(Said, told.index.tolist(), _cells(told.player, ""), _cells(told.result, ""))
    said = _by_game(told, cells, len(records))
    games = [Game(record.players, own) for record, own in zip(records, said, strict=True)]
    heading = roles.name("result")
    rewards, warnings = Results(heading, games, legend.results, roles.sheet.place).rewards()
    roles.warnings += warnings
    return rewards


def _groups(roles: Roles, rows: pd.DataFrame, name: str) -> dict[tuple[int, str], str]:
    """By game and player. A column that never changes within a game is about all its players."""
    rows = rows[["number", "game", "player"]].assign(group=roles.groups(name)[rows.index])
    given = rows.dropna(subset="group")
    if not given.drop_duplicates(["number", "group"]).number.duplicated().any():
        seats = rows[["number", "player"]].dropna().drop_duplicates()
        given = seats.merge(given[["number", "group"]].drop_duplicates())
    given = given.dropna(subset="player").drop_duplicates(["number", "player", "group"])
    if (again := given.duplicated(["number", "player"])).any():
        row = given.loc[again.idxmax()]
        first = given[(given.number == row.number) & (given.player == row.player)].group.iloc[0]
        raise InputError(
            f"{roles.sheet.place(row.name)}: {name} is {row.group}, "
            f"but {first} elsewhere for {row.player} in game {row.game}"
        )
    keys = zip(given.number.tolist(), _cells(given.player, ""), strict=True)
    return dict(zip(keys, _cells(given.group, ""), strict=True))
