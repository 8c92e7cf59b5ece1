"""Many games that people played, and their shared tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from ..tables.schemas import SCHEMAS, make_table
from .records import Made, Record

PEOPLE = "people"
RECORDED = ("games", "moves", "choices")
SEAT = ("design", "match", "game", "deal", "seat", "agent")
NAME = ["kind", "subject", "target"]
MOVES = {"number": "int32", "player": "int8", "turn": "int32"} | dict.fromkeys(NAME, "category")
MOVES |= {"score": "float64", "options": "Int32"}
OFFERED = {"row": "int64", "kind": "str", "subject": "str", "options": "Int32", "taken": "bool"}


@dataclass(frozen=True)
class Recorded:
    """The moves are kept apart from the records, in columns, since there may be millions."""

    records: Sequence[Record]  # With no moves.
    moves: pd.DataFrame  # In the order of play: the `number` of a record, and fields of a `Made`.
    offered: pd.DataFrame | None = None  # The actions that were open, for some `row`s of `moves`.

    @staticmethod
    def of(record: Record, offered: pd.DataFrame | None = None) -> "Recorded":
        moves = pd.DataFrame([*record.moves], columns=Made._fields).assign(number=0)
        return Recorded([replace(record, moves=())], moves[[*MOVES]].astype(MOVES), offered)

    @staticmethod
    def together(parts: Sequence["Recorded"]) -> "Recorded":
        starts = accumulate((len(part.records) for part in parts), initial=0)
        moves = [
            part.moves.assign(number=part.moves.number + start)
            for part, start in zip(parts, starts, strict=False)
        ]
        records = [record for part in parts for record in part.records]
        rows = accumulate((len(part.moves) for part in parts), initial=0)
        offered = [
            part.offered.assign(row=part.offered.row + first)
            for part, first in zip(parts, rows, strict=False)
            if part.offered is not None
        ]
        known = pd.concat(offered, ignore_index=True) if offered else None
        return Recorded(records, pd.concat(moves, ignore_index=True).astype(MOVES), known)

    @property
    def lengths(self) -> np.ndarray:
        """The moves of each game."""
        return np.bincount(self.moves.number, minlength=len(self.records))


def tables_of(recorded: Recorded, design: str, chosen: Any = None) -> dict[str, pa.Table]:
    """Of the games that `chosen` marks, or of all."""
    seats, moves = _seats(recorded), recorded.moves
    games = _games(recorded, seats, design)
    if chosen is not None:
        games, seats = games.filter(chosen[seats.number]), seats[chosen[seats.number]]
        moves = moves[chosen[moves.number]]
    rows = pd.MultiIndex.from_frame(seats).get_indexer(pd.MultiIndex.from_frame(moves[[*seats]]))
    unknown = pa.nulls(len(moves))
    columns = {name: games[name].take(rows) for name in SEAT}
    columns |= {name: pa.array(moves[name]) for name in ("turn", *NAME, "score", "options")}
    columns |= {"move": moves.groupby("number").cumcount() + 1}
    made = make_table("moves", columns | {"choice": unknown, "leader": unknown})
    return {"games": games, "moves": made, "choices": _choices(made, moves, recorded.offered)}


def _choices(made: pa.Table, moves: pd.DataFrame, offered: pd.DataFrame | None) -> pa.Table:
    """Where it is not known what else could have been chosen, a move has one row."""
    blind = {"options": pa.nulls(len(made)), "taken": pa.repeat(True, len(made))}
    choices = make_table("choices", {name: made[name] for name in made.column_names} | blind)
    if offered is None:
        return choices
    offered = offered[offered.row.isin(moves.index)]
    places = moves.index.get_indexer(offered.row)
    columns = {name: choices[name].take(places) for name in choices.column_names}
    known = make_table("choices", columns | {k: pa.array(offered[k]) for k in [*OFFERED][1:]})
    others = np.setdiff1d(np.arange(len(made)), places)
    order = np.argsort(np.concatenate([places, others]), kind="stable")
    return pa.concat_tables([known, choices.take(others)]).take(order)


def record_numbers(recorded: Recorded, chosen: np.ndarray) -> dict[str, np.ndarray]:
    """For each row of the `moves` and `choices` of the chosen games, the number of its record."""
    numbers = recorded.moves.number.to_numpy()
    of_choices = numbers
    if recorded.offered is not None:
        rows = np.bincount(recorded.offered.row, minlength=len(numbers))
        of_choices = np.repeat(numbers, np.maximum(rows, 1))
    return {"moves": numbers[chosen[numbers]], "choices": of_choices[chosen[of_choices]]}


def games_of(recorded: Recorded, design: str) -> pa.Table:
    return _games(recorded, _seats(recorded), design)


def _seats(recorded: Recorded) -> pd.DataFrame:
    """Each game's `number` and `player`s, by seat or else in the order that they first move."""
    everyone = [(i, p) for i, each in enumerate(recorded.records) for p in range(len(each.players))]
    movers = recorded.moves[["number", "player"]].drop_duplicates()
    movers = movers[~np.array([each.is_seated for each in recorded.records], bool)[movers.number]]
    seats = pd.concat([movers, pd.DataFrame(everyone, columns=movers.columns)]).drop_duplicates()
    return seats.sort_values("number", kind="stable", ignore_index=True)


def _games(recorded: Recorded, seats: pd.DataFrame, design: str) -> pa.Table:
    """Each game is a deal. If each has players of one group only, each group is a match."""
    records, numbers = recorded.records, seats.number.to_numpy()
    groups = [record.groups or [PEOPLE] * len(record.players) for record in records]
    apart = all(len({*each}) == 1 for each in groups)
    matches = pd.Series([each[0] if apart else PEOPLE for each in groups])
    last = recorded.moves.groupby("number").turn.last().reindex(range(len(records)), fill_value=0)
    any_result = any(record.rewards for record in records)
    endings = [ending_of(record.rewards) if any_result else None for record in records]
    whole = {"match": matches, "turns": last, "moves": recorded.lengths, "ending": endings}
    whole |= dict.fromkeys(("game", "deal"), matches.groupby(matches).cumcount())
    columns = {name: pa.array(values).take(numbers) for name, values in whole.items()}
    own: dict[str, list[Any]] = {
        "agent": groups,
        "reward": [each.rewards for each in records],
        "score": [each.scores for each in records],
    }
    pairs = [*zip(numbers.tolist(), seats.player.tolist(), strict=True)]
    for name, values in own.items():
        cells = [values[number][player] if values[number] else None for number, player in pairs]
        columns[name] = pa.array(cells, SCHEMAS["games"].field(name).type)
    columns |= {"seat": seats.groupby("number").cumcount(), "entrant": np.zeros(len(seats), int)}
    return make_table("games", columns | {"design": design, "out": pa.nulls(len(seats))})


def ending_of(rewards: Sequence[float] | None) -> str:
    """As the `games` table has it. A game with no rewards is not over."""
    if not rewards:
        return "unfinished"
    if not max(rewards):
        return "loss"
    return "draw" if {*rewards} == {1 / max(2, len(rewards))} else "win"
