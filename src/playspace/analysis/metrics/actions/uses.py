"""For each action of a design, how often each player could take it in a game, and did."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, hstack

from ...statistics.estimates import pooled
from .decisions import Decisions, summed

ANY = "(any)"  # As a subject: all those of a kind together.
MOST_ACTIONS = 200  # Of a design: those that are available most often.
MOST_ROWS = 250_000  # That are given at once.
SEAT = ["design", "game", "seat"]


def uses(decisions: Decisions, games: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """`games` has a row for each seat, and here each is repeated for every action of its design.

    `available` and `used` count turns. `taken` counts moves, as does `expected` for random play,
    and `made` counts all the seat's moves. An agent is `blind` if only its own moves are known.
    """
    seats, owners = _seats(decisions, games)
    by_luck = (decisions.options / decisions.options.sum(axis=1)[:, None]).tocsr()
    expected, taken = (
        hstack([each, decisions.by_kind(each)], "csr")
        for each in map(decisions.by_turn, (by_luck, decisions.taken))
    )
    by_turn = {"available": expected > 0, "used": taken > 0, "taken": taken, "expected": expected}
    by_seat = {name: summed(each, owners, len(seats)) for name, each in by_turn.items()}
    names = [*decisions.actions, *((kind, ANY) for kind in decisions.kinds)]
    kinds, subjects = (pd.Categorical(part) for part in zip(*names, strict=True))

    for rows, columns in _batches(seats, _chosen(decisions, expected > 0, names)):
        counts = {name: each[rows, columns] for name, each in by_seat.items()}
        found = seats.iloc[rows].reset_index(drop=True)
        yield found.assign(kind=kinds[columns], subject=subjects[columns], **counts)


def _batches(
    seats: pd.DataFrame, chosen: Iterable[tuple[int, int]]
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The seat and the action of each row. No action of a design is cut in two."""
    of_design, (designs, actions) = seats.groupby("number").indices, np.transpose([*chosen])
    sizes = np.bincount(seats.number)[designs]
    batches = sizes.cumsum() // MOST_ROWS
    for batch in np.unique(batches):
        is_in = batches == batch
        rows = np.concatenate([of_design[design] for design in designs[is_in]])
        yield rows, np.repeat(actions[is_in], sizes[is_in])


def _seats(decisions: Decisions, games: pd.DataFrame) -> tuple[pd.DataFrame, np.ndarray]:
    """The seats, each with its design's `number`, and the row of each turn's player."""
    turns, seats = decisions.turns, pooled(games)
    seats = seats.assign(number=decisions.designs.get_indexer(seats.design))
    seats = seats[seats.number >= 0].reset_index(drop=True)
    owners = _index(seats, SEAT).get_indexer(_index(turns, SEAT))
    blind = _index(turns[turns.blind], ["design", "agent"])
    seats = seats[["number", "design", "agent", "game", "deal", "reward"]].assign(
        place=seats.groupby(["match", "seat"], observed=True).ngroup(),
        made=np.bincount(owners[decisions.turn], minlength=len(seats)),
        blind=_index(seats, ["design", "agent"]).isin(blind),
        finished=seats.ending.notna() & (seats.ending != "unfinished"),
    )
    return seats, owners


def _index(rows: pd.DataFrame, columns: list[str]) -> pd.MultiIndex:
    return pd.MultiIndex.from_frame(rows[columns])


def _chosen(
    decisions: Decisions, is_offered: csr_array, names: list[tuple[str, str]]
) -> Iterator[tuple[int, int]]:
    """Each design's number, with the columns of its actions. Those of people count apart."""
    blind = decisions.turns.blind.to_numpy()
    tallies = [decisions.by_design(is_offered, rows).tolil() for rows in (blind, ~blind)]
    for design in range(len(decisions.designs)):
        counts = [dict(zip(x.rows[design], x.data[design], strict=True)) for x in tallies]
        offered = [names[column] for often in counts for column in often if often[column]]
        varied = {kind for kind, subject in offered if subject not in ("", ANY)}
        chosen: set[int] = set()
        for often in counts:
            own = [i for i in often if often[i] and (names[i][1] != ANY or names[i][0] in varied)]
            chosen.update(sorted(own, key=often.__getitem__, reverse=True)[:MOST_ACTIONS])
        yield from ((design, column) for column in sorted(chosen, key=names.__getitem__))
