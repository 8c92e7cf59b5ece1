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


@dataclass(frozen=True)
class Recorded:
    """The moves are kept apart from the records, in columns, since there may be millions."""

    records: Sequence[Record]  # With no moves.
    moves: pd.DataFrame  # In the order of play: the `number` of a record, and fields of a `Made`.

    @staticmethod
    def of(record: Record) -> "Recorded":
        moves = pd.DataFrame([*record.moves], columns=Made._fields).assign(number=0)
        return Recorded([replace(record, moves=())], moves[[*MOVES]].astype(MOVES))

    @staticmethod
    def together(parts: Sequence["Recorded"]) -> "Recorded":
        starts = accumulate((len(part.records) for part in parts), initial=0)
        moves = [
            part.moves.assign(number=part.moves.number + start)
            for part, start in zip(parts, starts, strict=False)
        ]
        records = [record for part in parts for record in part.records]
        return Recorded(records, pd.concat(moves, ignore_index=True).astype(MOVES))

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
    # What else could have been chosen is not known.
    blind = {"options": unknown, "taken": pa.repeat(True, len(made))}
    choices = make_table("choices", {name: made[name] for name in made.column_names} | blind)
    return {"games": games, "moves": made, "choices": choices}


def games_of(recorded: Recorded, design: str) -> pa.Table:
    return _games(recorded, _seats(recorded), design)


def _seats(recorded: Recorded) -> pd.DataFrame:
    """Each game's `number` and `player`s, in the order that they first move."""
    everyone = [(i, p) for i, each in enumerate(recorded.records) for p in range(len(each.players))]
    movers = recorded.moves[["number", "player"]].drop_duplicates()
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
