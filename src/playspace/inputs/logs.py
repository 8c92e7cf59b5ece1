"""Read a playtest log of any game: a row for each move. docs/records.md lists the columns."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..limits import MOST_PLAYERS
from .cells import read_cells
from .log_columns import HEADINGS, Columns, lacking
from .log_results import Said, names_winners, rewards_of
from .records import Made, Record
from .sheets import Sheet, header_of, sheet_of

NOBODY = ("-", "—", "–")  # As a player: a row such as the set-up.
NO_GROUP = "(none)"


def read_log(path: Path, by: Sequence[str] = ()) -> tuple[list[Record], list[str]]:
    """The games of every sheet that has the columns, and warnings."""
    found = {cells.name: cells for cells in read_cells(path)}
    fits = {name: header_of(cells, HEADINGS)[1] for name, cells in found.items()}
    sheets = {k: sheet_of(found[k], HEADINGS) for k in found if fits[k] > 1}
    usable = [sheet for sheet in sheets.values() if not lacking(sheet)]
    nearest = max(fits, key=fits.__getitem__)
    logs = [Log(sheet, by) for sheet in usable or [sheet_of(found[nearest], HEADINGS)]]
    left = [f"{k} has no {name}, and is left out" for k, v in sheets.items() for name in lacking(v)]
    if not (records := [record for log in logs for record in log.records()]):
        raise InputError(f"{path} has no move")
    return records, left + [warning for log in logs for warning in log.warnings]


class Log:
    def __init__(self, sheet: Sheet, by: Sequence[str]) -> None:
        columns = Columns(sheet)
        self.sheet, self.names, self.warnings = sheet, columns.names, columns.warnings
        self.warn = columns.warn
        self.game, self.player, self.action, self.subject = map(
            columns.words, ("game", "player", "action", "subject")
        )
        self.target, self.result = map(columns.cells, ("target", "result"))
        self.score, self.options = map(columns.numbers, ("score", "options"))
        self.turn: list[Any] = [
            *zip(columns.numbers("round"), columns.numbers("turn"), strict=True)
        ]
        self.by = {name: columns.words(name, True) for name in by}
        if all(action.isdigit() for action in self.action if action) and any(self.action):
            self.warn(0, f"the column {self.names['action']} holds numbers, read as the actions")
        self.tables: set[int] = set()  # Rows that give the result of all the players.
        self.games = self._rows_by_game()
        self.of_games = {
            name: all(len({cells[row] for row in rows} - {""}) < 2 for rows in self.games.values())
            for name, cells in self.by.items()
        }

    def records(self) -> list[Record]:
        games = [(self._players(rows), self._said(rows)) for rows in self.games.values()]
        named = names_winners(self.names["result"], games)
        records = [
            self._record(rows, players, rewards_of(players, said, named))
            for rows, (players, said) in zip(self.games.values(), games, strict=True)
        ]
        ends = [{*each.rewards} for each in records if each.rewards and len(each.players) > 1]
        if {1.0} in ends and all(len(end) == 1 for end in ends) and not self.tables:
            self.warnings.append(
                f"{self.sheet.name}: {self.names['result']} is read as the result of each row's "
                "own player, so the players of each game all win or all lose together"
            )
        return records

    def _record(self, rows: list[int], players: list[str], rewards: list[float] | None) -> Record:
        moves: list[Made] = []
        played = (row for row in rows if self.action[row])
        turns = groupby(played, lambda row: (self.player[row], self.turn[row]))
        for turn, ((player, _), run) in enumerate(turns, 1):
            for row in run:
                name = self.action[row], self.subject[row], self.target[row]
                options = None if (count := self.options[row]) is None else int(count)
                moves.append(
                    Made(players.index(player), turn, *name, self.score[row], None, options)
                )
        last = {self.player[row]: self.score[row] for row in rows if self.score[row] is not None}
        groups = [self._group(rows, player) for player in players] if self.by else None
        facts = {"game": self.game[rows[0]]}
        return Record(
            players, moves, rewards, [*map(last.get, players)], groups=groups, facts=facts
        )

    def _rows_by_game(self) -> dict[str, list[int]]:
        """In the order of play. A blank game, player or turn is that of the row above."""
        games: dict[str, list[int]] = defaultdict(list)
        filled: list[int] = []
        for row, game in enumerate(self.game):
            self.game[row] = game or self.game[max(row - 1, 0)]
            is_nobody = self.player[row] in NOBODY
            if is_nobody:
                self.action[row] = ""
            if not (self.action[row] or self.result[row] or self._is_scored(row)):
                continue  # A heading or a footnote.
            if not self.game[row]:
                raise InputError(f"{self.sheet.place(row)}: the game is blank")
            above = games[self.game[row]][-1:]
            if is_nobody or not (self.player[row] or self.action[row]):
                self.tables.add(row)
            elif not self.player[row]:
                if not above or above[0] in self.tables:
                    raise InputError(f"{self.sheet.place(row)}: the player is blank")
                filled.append(row)
                self.player[row] = self.player[above[0]]
            last = self.turn[above[0]] if above else (0, 0)
            self.turn[row] = tuple(
                y if x is None else x for x, y in zip(self.turn[row], last, strict=True)
            )
            games[self.game[row]].append(row)
        if filled:
            self.warn(filled[0], f"a blank player is the one above ({len(filled):,} in all)")
        games = {game: rows for game, rows in games.items() if any(self.action[i] for i in rows)}
        self._check_order(sorted(i for rows in games.values() for i in rows if self.action[i]))
        return {game: sorted(rows, key=self.turn.__getitem__) for game, rows in games.items()}

    def _is_scored(self, row: int) -> bool:
        return self.player[row] not in ("", *NOBODY) and self.score[row] is not None

    def _check_order(self, rows: list[int]) -> None:
        """Two games with one name are read as one, and a count that restarts reorders a game."""
        reached: dict[str, Any] = {}
        is_numbered = self.names["turn"] or self.names["round"]
        for before, row in pairwise([*rows[:1], *rows]):
            game = self.game[row]
            is_back = game in reached and game != self.game[before]
            if is_back and (not is_numbered or self.turn[row] < reached[game]):
                return self.warn(row, f"game {game} comes back, and is read as one game")
            if game in reached and self.turn[row] < reached[game]:
                return self.warn(row, f"the turns of game {game} go back, so its rows are sorted")
            reached[game] = self.turn[row]
        return None

    def _players(self, rows: list[int]) -> list[str]:
        players = list(dict.fromkeys(self.player[row] for row in rows if row not in self.tables))
        if len(players) > MOST_PLAYERS:
            raise InputError(
                f"{self.sheet.place(rows[0])}: game {self.game[rows[0]]} has {len(players)} "
                f"players, and the most is {MOST_PLAYERS}; give each game its own name"
            )
        return players

    def _said(self, rows: list[int]) -> list[Said]:
        whose = {i: "" if i in self.tables else self.player[i] for i in rows if self.result[i]}
        return [Said(self.sheet.place(i), player, self.result[i]) for i, player in whose.items()]

    def _group(self, rows: list[int], player: str) -> str:
        values = []
        for name, cells in self.by.items():
            own = [
                i for i in rows if cells[i] and (self.of_games[name] or self.player[i] == player)
            ]
            if others := [row for row in own if cells[row] != cells[own[0]]]:
                row = others[0]
                raise InputError(
                    f"{self.sheet.place(row)}: {name} is {cells[row]}, "
                    f"but {cells[own[0]]} elsewhere for {player} in game {self.game[row]}"
                )
            values.append(cells[own[0]] if own else NO_GROUP)
        return " / ".join(values)
