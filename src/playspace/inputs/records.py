"""A game that people played, and the shared tables of many."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, NamedTuple

import pyarrow as pa

from ..tables.schemas import SCHEMAS, make_table

PEOPLE = "people"
RECORDED = ("games", "moves", "choices")


class Made(NamedTuple):
    player: int  # A place in the record's `players`.
    turn: int  # From 1.
    kind: str
    subject: str = ""
    target: str = ""
    score: float | None = None  # The player's, after the move.
    position: Any = None  # The state before the move, if the record shows enough of it.
    options: int | None = None  # How many moves were legal. The engine counts them in `position`.


@dataclass(frozen=True)
class Record:
    players: Sequence[str]
    moves: Sequence[Made]
    rewards: Sequence[float] | None = None  # From 0 to 1, if the result is known.
    scores: Sequence[float | None] | None = None
    _: KW_ONLY
    groups: Sequence[str] | None = None  # Of each player. They take the place of agents.
    facts: Mapping[str, Any] = field(default_factory=dict)
    warnings: Sequence[str] = ()  # Each names its line.


def tables_of(records: Sequence[Record], design: str) -> dict[str, pa.Table]:
    """Seats go by who moved first, and each game is a deal.

    If each game has players of one group only, each group is a match.
    """
    rows: dict[str, list[dict[str, Any]]] = {"games": [], "moves": []}
    apart = all(len({*(record.groups or [PEOPLE])}) == 1 for record in records)
    any_result, counts = any(record.rewards for record in records), dict[str, int]()
    for record in records:
        groups = record.groups or [PEOPLE] * len(record.players)
        match = groups[0] if apart else PEOPLE
        number = counts[match] = counts.get(match, -1) + 1
        game = {"design": design, "match": match, "game": number, "deal": number}
        order = dict.fromkeys([*(move.player for move in record.moves), *range(len(groups))])
        seats = {p: game | {"seat": seat, "agent": groups[p]} for seat, p in enumerate(order)}
        whole = {"turns": record.moves[-1].turn if record.moves else 0, "moves": len(record.moves)}
        whole |= {"entrant": 0}
        ending = {"ending": ending_of(record.rewards) if any_result else None}
        for player, seat in seats.items():
            reward = record.rewards[player] if record.rewards else None
            score = record.scores[player] if record.scores else None
            rows["games"].append(seat | whole | ending | {"reward": reward, "score": score})
        for place, move in enumerate(record.moves, 1):
            rows["moves"].append(seats[move.player] | move._asdict() | {"move": place})
    made = {name: pa.Table.from_pylist(each, SCHEMAS[name]) for name, each in rows.items()}
    count = len(made["moves"])  # What else could have been chosen is not known.
    blind = {"options": pa.nulls(count), "taken": pa.repeat(True, count)}
    columns = dict(zip(made["moves"].column_names, made["moves"].columns, strict=True))
    return made | {"choices": make_table("choices", columns | blind)}


def ending_of(rewards: Sequence[float] | None) -> str:
    """As the `games` table has it. A game with no rewards is not over."""
    if not rewards:
        return "unfinished"
    if not max(rewards):
        return "loss"
    return "draw" if {*rewards} == {1 / max(2, len(rewards))} else "win"
